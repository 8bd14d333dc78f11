//! The online board, and a rival's pace.

use wirework::Rect;
use wirework::prelude::*;
use wirework_host::MenuStyle;
use wirework_host::prelude::*;
use wirework_host::ranking::Standing;

use super::widgets::{clipped, heading, help};
use crate::model::Pick;
use crate::theme::{ACCENT, DIM, GOLD, RED, TEXT};

fn style(size: f32) -> MenuStyle {
    MenuStyle {
        size,
        color: TEXT,
        focus: GOLD,
    }
}

pub fn ranking(frame: &mut Frame, pick: &Pick, standing: &Standing) {
    heading(
        frame,
        &format!("{} [{}]", pick.entry.title, pick.chart.name),
    );
    if let Some(Ok(lines)) = &standing.board {
        let count = format!("Players: {}", lines.total);
        frame.text(count, vec2(40.0, 88.0), 18.0, Align::Left, DIM);
    }
    let area = Rect::new(vec2(130.0, 124.0), vec2(700.0, 420.0));
    frame.board(standing, area, style(28.0));
    help(frame, "↑↓ player   Enter watch   Space race   Esc back");
}

/// Beside a song or a result, from `corner` down.
pub fn small_board(frame: &mut Frame, standing: &Standing, corner: Vec2, title: &'static str) {
    frame.text(title, corner + vec2(6.0, 0.0), 16.0, Align::Left, ACCENT);
    let area = Rect::new(corner + vec2(0.0, 14.0), vec2(928.0 - corner.x, 200.0));
    frame.board(standing, area, style(15.0));
}

pub fn race(frame: &mut Frame, name: &str, theirs: u32, ours: u32) {
    let lead = i64::from(ours) - i64::from(theirs);
    let pace = format!("{} {theirs:07}", clipped(name, 12));
    frame.text(pace, vec2(944.0, 90.0), 18.0, Align::Right, DIM);
    let color = if lead < 0 { RED } else { GOLD };
    frame.text(
        format!("{lead:+}"),
        vec2(944.0, 116.0),
        24.0,
        Align::Right,
        color,
    );
}
