//! A plain look for a board. A game may as well draw its own.

use wirework::Rect;
use wirework::glam::vec2;
use wirework::menu::Listing;

use super::{Leaderboard, Standing};
use crate::{Align, Frame, MenuStyle};

/// A line's height, in sizes of the text.
const LINE: f32 = 1.2;

impl Frame {
    /// Draws a board from the top of `area`, and under it any message. Its cursor and the player's
    /// own line are in the style's `focus`. It needs room for eight lines, and three for a message.
    pub fn board(&mut self, standing: &Standing, area: Rect, style: MenuStyle) {
        let MenuStyle { size, color, focus } = style;
        let (width, height) = (area.size().x, LINE * size);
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
            // A long name is written smaller.
            let room = width - self.font.width(&score, size) - 1.5 * size;
            let fitting = size.min(room / self.font.width(&label, 1.0));
            let [left, right] = [size / 3.0, width - size / 3.0].map(|x| vec2(area.min.x + x, y));
            self.text(label, left, fitting, Align::Left, color);
            self.text(score, right, size, Align::Right, color);
            y += height;
        }
        // Why a run is waiting is also why there is no board.
        let remark = remark.filter(|_| standing.message.is_none());
        let (text, color) = match (remark, &standing.message) {
            (_, Some(message)) => (&**message, focus),
            (remark, None) => (remark.unwrap_or_default(), color),
        };
        for line in self.font.wrap(text, size, width).lines() {
            let at = vec2(area.center().x, y + height / 4.0);
            self.text(line.to_owned(), at, size, Align::Center, color);
            y += height;
        }
    }
}

impl Standing {
    /// Where [`Frame::board`] puts its entries, as a list, so that a pointer can move its cursor.
    pub fn listing(&self, area: Rect, style: MenuStyle) -> Listing {
        let lines = self.board.iter().flatten();
        let count = lines.map(|lines| lines.entries.len()).sum();
        Listing::new(area, LINE * style.size, count)
            .with_focus(self.cursor)
            .without_hover()
    }
}

impl Leaderboard {
    /// A score as a player reads it: `12500`, or `1:05.250`.
    pub fn shown(&self, score: i64) -> String {
        let (minutes, rest) = (score / 60_000, score % 60_000);
        match &*self.unit {
            "milliseconds" => format!("{minutes}:{:02}.{:03}", rest / 1000, rest % 1000),
            _ => score.to_string(),
        }
    }
}
