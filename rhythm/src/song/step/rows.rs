//! The rows of a chart.

use wirework::Time;

use crate::lanes::{LaneKind, LaneNote};
use crate::song::{Budget, Fault};
use crate::{Beat, Note, Place};

/// A row's marks, one for each lane, without the `[keysounds]` and `{attacks}` after them.
fn marks(row: &str) -> impl Iterator<Item = char> {
    let mut inside = false;
    row.chars().filter(move |mark| {
        let shown = !inside && !matches!(mark, '[' | '{') && !mark.is_whitespace();
        inside = (inside || matches!(mark, '[' | '{')) && !matches!(mark, ']' | '}');
        shown
    })
}

/// The median width of the first rows or, if there are none, what the chart's type has.
pub fn lanes(rows: &str, style: &str) -> usize {
    let widths = rows.split([',', '&', '\n']).map(|row| marks(row).count());
    let mut widths: Vec<_> = widths.filter(|width| *width > 0).take(64).collect();
    widths.sort_unstable();
    widths
        .get(widths.len() / 2)
        .copied()
        .unwrap_or(match style.to_ascii_lowercase().as_str() {
            "pump-single" => 5,
            "dance-solo" | "pump-halfdouble" => 6,
            "dance-double" | "dance-couple" | "dance-routine" => 8,
            "pump-double" | "pump-couple" | "pump-routine" => 10,
            _ => 4,
        })
}

/// `line` is the one on which `text` begins.
pub fn notes(
    text: &str,
    count: usize,
    mut line: usize,
    budget: &mut Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Note<LaneNote>>, Fault> {
    let mut notes = Vec::<Note<LaneNote>>::new();
    for player in text.split('&') {
        let (mut open, mut endless) = (vec![None::<usize>; count], Vec::new());
        for (measure, rows) in (0..).zip(player.split(',')) {
            let filled = || {
                (line..)
                    .zip(rows.split('\n'))
                    .filter(|(_, row)| !row.trim().is_empty())
            };
            let (len, mut odd_row) = (filled().count() as i64, None);
            for (index, (number, row)) in (0..).zip(filled()) {
                let at = Place::Beat(
                    Beat::whole(4 * measure)
                        + Beat(Time::from_ticks(4 * Time::TICKS_PER_SECOND * index / len)),
                );
                for ((lane, mark), open) in (0..).zip(marks(row)).zip(&mut open) {
                    let kind = match mark.to_ascii_uppercase() {
                        '0' | 'K' => continue,
                        '3' => {
                            open.take()
                                .into_iter()
                                .for_each(|head| notes[head].end = Some(at));
                            continue;
                        }
                        '1' | '2' | 'L' => LaneKind::Tap,
                        '4' => LaneKind::Roll,
                        'M' => LaneKind::Mine,
                        'F' => LaneKind::Fake,
                        _ => {
                            odd_row = odd_row.or(Some(number));
                            continue;
                        }
                    };
                    if matches!(mark, '2' | '4') {
                        endless.extend(open.replace(notes.len()));
                    }
                    budget.notes(1)?;
                    notes.push(Note::short(at, LaneNote { lane, kind }));
                }
                odd_row = odd_row.or((marks(row).count() != count).then_some(number));
            }
            warnings.extend(odd_row.map(|number| {
                Fault::new(format!("this row is not {count} known marks")).on_line(number)
            }));
            line += rows.matches('\n').count();
        }
        for head in endless.into_iter().chain(open.into_iter().flatten()) {
            notes[head].kind.kind = LaneKind::Tap;
            warnings.push(Fault::new(format!(
                "the hold at {} has no end, so it is a tap",
                notes[head].at
            )));
        }
    }
    Ok(notes)
}
