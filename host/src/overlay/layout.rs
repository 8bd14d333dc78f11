//! The overlay's own units, and what its parts share.

use wirework::camera::Camera;
use wirework::glam::Vec2;

use crate::{Align, Color, Frame, rgb};

pub const LINE: f32 = 14.0;
pub const MARGIN: f32 = 6.0;
/// The middle of the first line under the heading.
pub const BODY: f32 = 3.25 * LINE;
/// The height of the timeline.
const FOOT: f32 = 62.0;

pub const DIM: Color = rgb(0x9a9a9a);
pub const GOLD: Color = rgb(0xffd35c);

#[derive(Clone, Copy)]
pub struct Layout {
    /// In the overlay's units.
    pub size: Vec2,
    /// The game's units for each of those.
    pub scale: f32,
}

impl Layout {
    /// A game of few units is pixel art, which is shown enlarged.
    pub fn new(game: Vec2) -> Self {
        let scale = if game.x < 640.0 { game.x / 960.0 } else { 1.0 };
        Self {
            size: game / scale,
            scale,
        }
    }

    pub fn camera(self) -> Camera {
        Camera::new(self.size * self.scale)
            .looking_at(self.size / 2.0)
            .zoomed(self.scale)
    }

    pub fn body_bottom(self) -> f32 {
        self.size.y - FOOT
    }
}

pub fn write(frame: &mut Frame, text: String, at: Vec2, color: Color) {
    frame.text(text, at, LINE, Align::Left, color);
}
