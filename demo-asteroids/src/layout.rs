//! Where things are, on a wide screen and on an upright one.

use wirework::Rect;
use wirework::input::Control;
use wirework::menu::Listing;
use wirework::prelude::*;

use crate::rules::Action::{self, Fire, Hyperspace, Left, Pause, Rewind, Right, Thrust};
use crate::rules::{FIELD, Screen};

/// On an upright screen, the score is in a strip of this height above the field.
const STRIP: f32 = 130.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: Vec2,
}

impl Default for Layout {
    fn default() -> Self {
        Self { size: FIELD }
    }
}

impl Layout {
    /// For a room that is so many times as wide as it is high.
    pub fn new(shape: f32) -> Self {
        let upright = vec2(FIELD.x, (FIELD.x / shape).clamp(1240.0, 1700.0).round());
        Self {
            size: if shape < 0.85 { upright } else { FIELD },
        }
    }

    pub fn is_upright(self) -> bool {
        self.size != FIELD
    }

    /// One of two things: for a wide screen, and for an upright one.
    pub fn either<T>(self, wide: T, upright: T) -> T {
        if self.is_upright() { upright } else { wide }
    }

    /// How much larger small text is written. A phone shows the field at half its size.
    pub fn text_scale(self) -> f32 {
        self.either(1.0, 1.8)
    }

    pub fn field(self) -> Rect {
        Rect::new(vec2(0.0, self.either(0.0, STRIP)), FIELD)
    }

    pub fn menu(self, screen: Screen, rows: usize) -> Listing {
        let row = self.either(vec2(300.0, 44.0), vec2(560.0, 100.0));
        let top = match screen {
            // The ship is most often in the middle, and the player must see it to go on.
            Screen::Paused => self.either(440.0, 780.0),
            _ => self.either(186.0, 240.0),
        };
        let area = Rect::new(
            vec2((self.size.x - row.x) / 2.0, top),
            row * vec2(1.0, rows as f32),
        );
        Listing::new(area, row.y, rows)
    }

    /// The online board's lines.
    pub fn board(self) -> Rect {
        self.either(
            Rect::new(vec2(400.0, 280.0), vec2(370.0, 242.0)),
            Rect::new(vec2(20.0, 790.0), vec2(760.0, 440.0)),
        )
    }

    /// The buttons above it that watch and race a run.
    pub fn board_buttons(self) -> [Rect; 2] {
        let size = self.either(vec2(136.0, 30.0), vec2(280.0, 76.0));
        [2.05, 1.0]
            .map(|place| Rect::new(self.board().point(Vec2::X) - size * vec2(place, 1.1), size))
    }

    /// The left thumb turns, and the right one thrusts and fires.
    pub fn controls(self) -> [Control<Action>; 7] {
        let (side, Vec2 { x: right, y: foot }) = (self.either(130.0, 195.0), self.size);
        let foot = foot - self.either(0.0, 40.0);
        let control = |action, label, center: Vec2, side| {
            Control::new(Rect::around(center, Vec2::splat(side)), label, action)
        };
        let [low, high] = [0.5, 1.45].map(|rows| foot - rows * side);
        [
            control(Left, "◀", vec2(0.5 * side, low), side),
            control(Right, "▶", vec2(1.5 * side, low), side),
            control(Thrust, "thrust", vec2(right - 1.5 * side, low), side),
            control(Fire, "fire", vec2(right - 0.5 * side, low), side),
            control(Rewind, "rewind", vec2(0.5 * side, high), 0.85 * side),
            control(
                Hyperspace,
                "warp",
                vec2(right - 0.5 * side, high),
                0.85 * side,
            ),
            control(Pause, "||", vec2(right / 2.0, 0.33 * side), 0.6 * side),
        ]
    }
}
