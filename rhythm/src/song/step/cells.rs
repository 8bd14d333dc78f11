//! What a row has for each lane.

use crate::lanes::LaneKind;
use crate::song::Edition;

#[derive(Clone, Copy)]
pub struct Cell {
    /// In upper case.
    mark: char,
    pub is_fake: bool,
    pub has_keysound: bool,
}

impl Cell {
    /// The note that starts here. A lift is a tap.
    pub fn kind(self) -> Option<LaneKind> {
        match self.mark {
            '1' | '2' | 'L' => Some(LaneKind::Tap),
            '4' => Some(LaneKind::Roll),
            'M' => Some(LaneKind::Mine),
            'F' => Some(LaneKind::Fake),
            _ => None,
        }
    }

    pub fn starts_hold(self) -> bool {
        matches!(self.mark, '2' | '4')
    }

    pub fn ends_hold(self) -> bool {
        self.mark == '3'
    }

    pub fn is_known(self) -> bool {
        self.kind().is_some() || matches!(self.mark, '0' | '3' | 'K')
    }
}

/// A cell is one mark, or StepF2's `{mark|look|fake|offset}`. A `[keysound]` or an `{attack}` after
/// it takes no lane.
pub fn cells<'r>(mut rest: &'r str, edition: &'r Edition) -> impl Iterator<Item = Cell> + 'r {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let is_bracket = matches!(first, '[' | '{');
            let len = if is_bracket {
                rest.find([']', '}']).map_or(rest.len(), |close| close + 1)
            } else {
                first.len_utf8()
            };
            let piece;
            (piece, rest) = rest.split_at(len);

            let (mark, is_fake) = if !is_bracket {
                (first, false)
            } else if edition.choose(first == '{' && piece.contains('|'), false) {
                let mut fields = piece[1..].trim_end_matches('}').split('|').map(str::trim);
                let mark = fields.next().and_then(|mark| mark.chars().next());
                (mark.unwrap_or('0'), fields.nth(1) == Some("1"))
            } else {
                continue;
            };
            let mark = mark.to_ascii_uppercase();
            return Some(Cell {
                mark,
                is_fake,
                has_keysound: mark == 'K' || rest.starts_with('['),
            });
        }
    })
}
