//! The online board, and a rival's pace.

use wirework::Rect;
use wirework::menu::Listing;
use wirework::prelude::*;
use wirework_host::MenuStyle;
use wirework_host::prelude::*;
use wirework_host::ranking::Standing;

use super::widgets::heading;
use crate::model::{Display, Pick};
use crate::theme::{ACCENT, DIM, GOLD, RED, TEXT};

fn style(size: f32) -> MenuStyle {
    MenuStyle::new(size, TEXT, GOLD)
}

fn board(display: Display) -> (Rect, MenuStyle) {
    let wide = Rect::new(vec2(130.0, 114.0), vec2(700.0, 420.0));
    (
        display.either(wide, display.band(96.0, display.bar().min.y)),
        style(30.0),
    )
}

pub fn board_listing(display: Display, standing: &Standing) -> Listing {
    let (area, style) = board(display);
    standing.listing(area, style)
}

pub fn ranking(frame: &mut Frame, display: Display, pick: &Pick, standing: &Standing) {
    heading(frame, display, &pick.title());
    if let Some(Ok(lines)) = &standing.board {
        let at = display.either(vec2(32.0, 88.0), vec2(12.0, 72.0));
        frame.text(
            format!("Players: {}", lines.total),
            at,
            18.0,
            Align::Left,
            DIM,
        );
    }
    let (area, style) = board(display);
    frame.board(standing, area, style);
}

/// Beside a song or a result on a wide screen, from `corner` down.
pub fn small_board(frame: &mut Frame, standing: &Standing, corner: Vec2, title: &'static str) {
    frame.text(title, corner + vec2(6.0, 0.0), 17.0, Align::Left, ACCENT);
    let area = Rect::new(corner + vec2(0.0, 14.0), vec2(928.0 - corner.x, 200.0));
    frame.board(standing, area, style(16.0));
}

pub fn race(frame: &mut Frame, display: Display, name: &str, theirs: u32, ours: u32) {
    let (lead, right) = (i64::from(ours) - i64::from(theirs), display.size.x - 16.0);
    let area = Rect::new(vec2(right - 156.0, 68.0), vec2(156.0, 36.0));
    frame.text_in(
        &format!("{name} {theirs:07}"),
        area,
        18.0,
        Align::Right,
        DIM,
    );
    let color = if lead < 0 { RED } else { GOLD };
    frame.text(
        format!("{lead:+}"),
        vec2(right, 118.0),
        24.0,
        Align::Right,
        color,
    );
}
