//! A plain look for a board. A game may as well draw its own.

use unicode_width::UnicodeWidthChar;
use wirework::Rect;
use wirework::glam::vec2;

use super::{Lines, Standing};
use crate::{Align, Frame, MenuStyle};

/// A line's height, and about a letter's width, in sizes of the text.
const LINE: f32 = 1.2;
const LETTER: f32 = 0.56;

impl Frame {
    /// Draws a board from the top of `area`, and under it any message. Its cursor and the player's
    /// own line are in the style's `focus`. It needs room for eight lines, and three for a message.
    pub fn board(&mut self, standing: &Standing, area: Rect, style: MenuStyle) {
        let MenuStyle { size, color, focus } = style;
        let (width, height) = (area.size().x, LINE * size);
        let letters = (width / (LETTER * size)) as usize;
        let mut y = area.min.y + height / 2.0;

        let (lines, remark) = match &standing.board {
            Some(Ok(lines)) if lines.entries.is_empty() => (None, Some("No one is ranked yet.")),
            Some(Ok(lines)) => (Some(lines), None),
            Some(Err(cause)) => (None, Some(&**cause)),
            None => (None, Some("...")),
        };
        for (index, entry) in lines.iter().flat_map(|lines| &lines.entries).enumerate() {
            if index == standing.cursor {
                let corner = vec2(area.min.x, y - height / 2.0);
                self.rect(corner, vec2(width, height), focus.with_w(0.15));
            }
            let color = if entry.is_own { focus } else { color };
            let score = lines
                .map(|lines| lines.shown(entry.score))
                .unwrap_or_default();
            let label = format!("{}. {}", entry.rank, entry.name);
            let label = cut(&label, letters.saturating_sub(score.len() + 3));
            let [left, right] = [size / 3.0, width - size / 3.0].map(|x| vec2(area.min.x + x, y));
            self.text(label, left, size, Align::Left, color);
            self.text(score, right, size, Align::Right, color);
            y += height;
        }
        // Why a run is waiting is also why there is no board.
        let remark = remark.filter(|_| standing.message.is_none());
        let (text, color) = match (remark, &standing.message) {
            (_, Some(message)) => (&**message, focus),
            (remark, None) => (remark.unwrap_or_default(), color),
        };
        for line in textwrap::wrap(text, letters.max(1)) {
            let at = vec2(area.center().x, y + height / 4.0);
            self.text(line.into_owned(), at, size, Align::Center, color);
            y += height;
        }
    }
}

impl Lines {
    /// A score as a player reads it: `12500`, or `1:05.250`.
    pub fn shown(&self, score: i64) -> String {
        let (minutes, rest) = (score / 60_000, score % 60_000);
        match &*self.unit {
            "milliseconds" => format!("{minutes}:{:02}.{:03}", rest / 1000, rest % 1000),
            _ => score.to_string(),
        }
    }
}

/// One line, at most so many letters wide.
fn cut(text: &str, mut room: usize) -> String {
    let fits = |letter: &char| {
        let left = letter.width().and_then(|width| room.checked_sub(width));
        left.inspect(|left| room = *left).is_some()
    };
    text.chars().take_while(fits).collect()
}
