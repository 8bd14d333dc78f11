//! What several screens draw.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::songs::Loaded;
use crate::theme::{ACCENT, BACK, DIM, GOLD, PANEL, SIZE, TEXT};

pub fn backdrop(frame: &mut Frame, loaded: Option<&Loaded>) {
    if let Some(picture) = loaded.and_then(|loaded| loaded.picture.as_ref()) {
        frame.image(picture, SIZE / 2.0, SIZE, 0.0, 0.28);
    }
}

/// The panel that notes move on, between two walls that light up on the beat.
pub fn field(frame: &mut Frame, left: f32, width: f32, pulse: f32) {
    frame.rect(vec2(left, 0.0), vec2(width, SIZE.y), BACK.lerp(PANEL, 0.35));
    for wall in [left - 4.0, left + width] {
        frame.rect(
            vec2(wall, 0.0),
            vec2(4.0, SIZE.y),
            PANEL.lerp(ACCENT, pulse),
        );
    }
}

pub fn heading(frame: &mut Frame, title: &str) {
    frame.text(
        clipped(title, 54),
        vec2(40.0, 48.0),
        30.0,
        Align::Left,
        TEXT,
    );
}

pub fn help(frame: &mut Frame, keys: &'static str) {
    frame.text(
        keys,
        vec2(SIZE.x / 2.0, SIZE.y - 18.0),
        16.0,
        Align::Center,
        DIM,
    );
}

/// Messages, stacked upward from above the help.
pub fn notices(frame: &mut Frame, notices: impl Iterator<Item = String>) {
    let lines = notices.flat_map(|notice| {
        wrapped(notice.lines().next().unwrap_or_default(), 116)
            .into_iter()
            .take(3)
            .rev()
    });
    for (row, line) in lines.enumerate() {
        let at = vec2(SIZE.x / 2.0, SIZE.y - 44.0 - 20.0 * row as f32);
        let size = vec2(8.0 * line.width() as f32 + 12.0, 20.0);
        frame.rect(at - size / 2.0, size, BACK.with_w(0.85));
        frame.text(line, at, 15.0, Align::Center, GOLD);
    }
}

/// Text, broken into lines of at most so many letters.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width)
        .iter()
        .map(|line| clipped(line, width))
        .collect()
}

/// One line, at most so many letters wide. A Japanese, Korean or Chinese letter counts as two.
pub fn clipped(text: &str, most: usize) -> String {
    let line = text.replace(char::is_control, " ");
    if line.width() <= most {
        return line;
    }
    let mut width = 0;
    let fits = |letter: &char| {
        width += letter.width().unwrap_or(0).max(1);
        width < most
    };
    line.chars().take_while(fits).chain(['…']).collect()
}

/// As `1:05`.
pub fn clock(time: Time) -> String {
    let seconds = time.as_secs().max(0.0) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
