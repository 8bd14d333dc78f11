//! How the game looks and sounds.

mod calibration;
mod catch;
mod lanes;
mod list;
mod play;
mod results;
mod sound;

use std::ops::Range;

pub use calibration::calibration;
pub use list::{about_folder, song_list};
pub use play::play;
pub use results::results;
pub use sound::{hit_sounds, sounds};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::{PlayState, Ruleset, Scroll};

use crate::effects::Effects;
use crate::screens::Take;
use crate::songs::Loaded;
use crate::store::Settings;

/// The size of the picture, in the game's units.
pub const SIZE: Vec2 = vec2(960.0, 600.0);

pub const BACK: Color = rgb(0x0b0d1a);
pub const PANEL: Color = rgb(0x1e2442);
pub const TEXT: Color = rgb(0xeef1ff);
pub const DIM: Color = rgb(0x9098bd);
pub const ACCENT: Color = rgb(0x4fd8ff);
pub const GOLD: Color = rgb(0xffd75e);
pub const RED: Color = rgb(0xff5470);

/// The word and colour for a perfect, great and good hit.
pub const JUDGEMENTS: [(&str, Color); 3] = [
    ("PERFECT", GOLD),
    ("GREAT", rgb(0x6ef29a)),
    ("GOOD", ACCENT),
];

/// What the game needs of a ruleset, besides its rules.
pub trait Skin: Ruleset {
    /// The same with only the notes that start in a span of time.
    fn part(&self, span: Range<Time>) -> Self;
    /// How much of the scroll fits on the screen.
    fn look_ahead(settings: &Settings) -> Scroll;
    /// Where a note is when it is hit.
    fn spot(&self, note: &Self::Note, settings: &Settings) -> Vec2;
    /// Draws the field.
    fn draw(frame: &mut Frame, take: &Take, play: &PlayState<Self>, effects: &Effects);
}

pub fn backdrop(frame: &mut Frame, loaded: Option<&Loaded>) {
    if let Some(picture) = loaded.and_then(|loaded| loaded.picture.as_ref()) {
        frame.image(picture, SIZE / 2.0, SIZE, 0.0, 0.28);
    }
}

/// The panel that notes move on, between two walls that light up on the beat.
fn field(frame: &mut Frame, left: f32, width: f32, pulse: f32) {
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
