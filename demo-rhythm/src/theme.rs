//! The size of the picture, and its colours.

use wirework::prelude::*;
use wirework_host::prelude::*;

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
