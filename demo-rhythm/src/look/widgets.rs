//! What several screens draw.

use wirework::Rect;
use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::model::Display;
use crate::songs::Loaded;
use crate::theme::{ACCENT, BACK, FONT, GOLD, PANEL, SIZE, TEXT};

/// So faint that text of any of the theme's colours can be read over white.
const PICTURE_OPACITY: f32 = 0.16;

pub fn backdrop(frame: &mut Frame, display: Display, loaded: Option<&Loaded>) {
    if let Some(picture) = loaded.and_then(|loaded| loaded.picture.as_ref()) {
        let covering = SIZE * (display.size / SIZE).max_element();
        frame.image(picture, display.size / 2.0, covering, 0.0, PICTURE_OPACITY);
    }
}

/// The panel that notes move on, between two walls that light up on the beat.
pub fn field(frame: &mut Frame, display: Display, left: f32, width: f32, pulse: f32) {
    let height = display.size.y;
    frame.rect(vec2(left, 0.0), vec2(width, height), BACK.lerp(PANEL, 0.35));
    for wall in [left - 4.0, left + width] {
        frame.rect(
            vec2(wall, 0.0),
            vec2(4.0, height),
            PANEL.lerp(ACCENT, pulse),
        );
    }
}

/// A name from a file, which may hold anything, written whole in an area.
pub fn name(frame: &mut Frame, name: &str, area: Rect, size: f32, color: Color) {
    frame.text_in(
        &name.replace(char::is_control, " "),
        area,
        size,
        Align::Left,
        color,
    );
}

pub fn heading(frame: &mut Frame, display: Display, title: &str) {
    let area = display.either(display.band(16.0, 72.0), display.band(4.0, 56.0));
    name(frame, title, area, display.either(32.0, 26.0), TEXT);
}

/// What a screen with nothing else to show says.
pub fn message(frame: &mut Frame, display: Display, text: &str) {
    let area = display.band(120.0, display.size.y - 160.0);
    frame.text_in(text, area, 24.0, Align::Center, TEXT);
}

/// Messages, stacked upward from above the buttons.
pub fn notices(frame: &mut Frame, display: Display, notices: impl Iterator<Item = String>) {
    const MOST: usize = 4;
    const LINE: f32 = 17.0;
    let (room, mut foot) = (display.bar().size().x - 12.0, display.bar().min.y - 4.0);
    for notice in notices.take(MOST) {
        let first = notice.lines().next().unwrap_or_default();
        let text = FONT.wrap(&format!("{first:.300}"), LINE, room);
        let size = FONT.measure(&text, LINE) + vec2(12.0, 4.0);
        let size = display.either(size, size.with_x(display.size.x));
        let corner = vec2((display.size.x - size.x) / 2.0, foot - size.y);
        frame.rect(corner, size, BACK);
        let at = vec2(display.size.x / 2.0, corner.y + 2.0 + LINE / 2.0);
        frame.text(text, at, LINE, Align::Center, GOLD);
        foot = corner.y;
    }
}

/// As `1:05`.
pub fn clock(time: Time) -> String {
    let seconds = time.as_secs().max(0.0) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
