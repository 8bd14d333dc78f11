//! Screens of rows.

use wirework::Rect;
use wirework::menu::{Listing, Row, Rows};
use wirework::prelude::*;
use wirework_host::prelude::*;

use super::widgets::name;
use crate::model::Display;
use crate::theme::{ACCENT, DIM, PANEL, TEXT};

/// What a row says.
pub struct Item {
    name: String,
    value: Option<String>,
    /// Whether left and right change its value.
    turns: bool,
}

impl Item {
    pub fn plain(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: None,
            turns: false,
        }
    }

    pub fn showing(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            value: Some(value.into()),
            ..Self::plain(name)
        }
    }

    pub fn turning(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            turns: true,
            ..Self::showing(name, value)
        }
    }
}

pub fn menu_listing(display: Display, count: usize) -> Listing {
    let upright = display.band(60.0, display.bar().min.y - 48.0);
    let area = display.either(Rect::new(vec2(100.0, 90.0), vec2(760.0, 400.0)), upright);
    Listing::new(area, display.either(44.0, 54.0), count)
}

/// Marks the row that has the focus, and gives the colour of its text.
pub fn row_color(frame: &mut Frame, row: &Row) -> Color {
    if !row.focused {
        return DIM;
    }
    frame.rect(row.area.min, row.area.size(), PANEL);
    frame.rect(row.area.min, vec2(4.0, row.area.size().y), ACCENT);
    TEXT
}

pub fn items(frame: &mut Frame, rows: &Rows, item: impl Fn(usize) -> Item) {
    frame.rows(rows, DIM, |frame, row| {
        let (item, color, track) = (item(row.number), row_color(frame, row), row.value_area());
        let right = if item.value.is_some() {
            track.min.x
        } else {
            row.area.max.x
        };
        let area = Rect {
            min: row.area.min + vec2(14.0, 2.0),
            max: vec2(right - 4.0, row.area.max.y - 2.0),
        };
        name(frame, &item.name, area, 21.0, color);
        if let Some(value) = item.value {
            let inside = Rect::around(track.center(), track.size() - vec2(64.0, 4.0));
            frame.text_in(
                &value,
                inside,
                21.0,
                Align::Center,
                if row.focused { ACCENT } else { TEXT },
            );
        }
        for side in [-1.0, 1.0].into_iter().filter(|_| item.turns) {
            let tip = track.center() + vec2(side * (track.size().x / 2.0 - 12.0), 0.0);
            let corners = [
                vec2(0.0, 0.0),
                vec2(-12.0 * side, -9.0),
                vec2(-12.0 * side, 9.0),
            ];
            frame.polygon(corners.map(|corner| tip + corner), color);
        }
    });
}
