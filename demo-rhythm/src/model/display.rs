use wirework::Rect;
use wirework::input::Device;
use wirework::prelude::*;

use crate::keys::{KeyInput, struck};
use crate::theme::SIZE;

/// About a phone's width in its own pixels, so that text there has the size that it is given.
const UPRIGHT_WIDTH: f32 = 400.0;

/// What the screens are laid out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    pub size: Vec2,
    pub device: Device,
}

impl Display {
    pub fn is_upright(self) -> bool {
        self.size.x < self.size.y
    }

    /// One of two things: for a wide screen, and for an upright one.
    pub fn either<T>(self, wide: T, upright: T) -> T {
        if self.is_upright() { upright } else { wide }
    }

    /// The whole width but for the margins, between two heights.
    pub fn band(self, top: f32, bottom: f32) -> Rect {
        let margin = self.either(32.0, 12.0);
        Rect {
            min: vec2(margin, top),
            max: vec2(self.size.x - margin, bottom),
        }
    }

    /// Where the buttons are, along the foot.
    pub fn bar(self) -> Rect {
        self.band(self.size.y - self.either(44.0, 56.0), self.size.y - 8.0)
    }
}

/// Follows the room's shape, and the device that was last used. Until one is, an upright screen is
/// taken for a phone's.
pub fn display() -> Wire![KeyInput => Display] {
    wire!(|keys: KeyInput| {
        let (size, used) = (state!(SIZE), state!(None));
        *size = match keys.new_aspect() {
            Some(shape) if shape < 1.0 => vec2(
                UPRIGHT_WIDTH,
                (UPRIGHT_WIDTH / shape).clamp(580.0, 900.0).round(),
            ),
            Some(_) => SIZE,
            None => *size,
        };
        let typed = struck(&keys).next().map(|_| Device::Keyboard);
        *used = keys.new_device().or(*used).or(typed);
        let likely = if size.x < size.y {
            Device::Touch
        } else {
            Device::Keyboard
        };
        Some(Display {
            size: *size,
            device: used.unwrap_or(likely),
        })
    })
}
