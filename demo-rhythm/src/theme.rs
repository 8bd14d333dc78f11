//! The size of the picture, its colours and its font.

use std::sync::LazyLock;

use wirework::prelude::*;
use wirework_host::Font;
use wirework_host::prelude::*;

/// The size of the picture, in the game's units, in a window that is wider than it is high.
pub const SIZE: Vec2 = vec2(960.0, 600.0);

pub const BACK: Color = rgb(0x0b0d1a);
pub const PANEL: Color = rgb(0x1e2442);
pub const TEXT: Color = rgb(0xeef1ff);
pub const DIM: Color = rgb(0xaab2d5);
pub const ACCENT: Color = rgb(0x4fd8ff);
pub const GOLD: Color = rgb(0xffd75e);
pub const RED: Color = rgb(0xff7a90);

/// The word and colour for a perfect, great and good hit.
pub const JUDGEMENTS: [(&str, Color); 3] = [
    ("PERFECT", GOLD),
    ("GREAT", rgb(0x6ef29a)),
    ("GOOD", ACCENT),
];

pub static FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::from_bytes(include_bytes!("../font/open-sans.ttf")).expect("it is built in")
});
