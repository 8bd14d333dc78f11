//! A platformer's jump. It still works just after running off a ledge (coyote time), and a press
//! just before landing is remembered (buffering). The arrows run, and Space jumps.

pub mod by_hand;
pub mod wire;

use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, SIZE};

/// For how many seconds after leaving the ground a jump still works.
pub const COYOTE: f64 = 0.1;
/// For how many seconds a press waits for the ground.
pub const BUFFER: f64 = 0.15;
/// The upward speed at the start of a jump.
pub const LEAP: f32 = 560.0;
/// How fast that speed falls.
pub const GRAVITY: f32 = 1400.0;

/// What the jump needs to know on each step. It gives the upward speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// The jump button has just gone down.
    pub pressed: bool,
    /// The last move ended on the ground.
    pub grounded: bool,
}

/// Each ledge's left end, right end and top.
const LEDGES: [[f32; 3]; 3] = [
    [0.0, 640.0, 440.0],
    [140.0, 280.0, 350.0],
    [400.0, 540.0, 290.0],
];

/// A runner among ledges.
pub fn game() -> Wire![Keys => Frame] {
    wire!(|dt, keys: Keys| {
        let (at, grounded) = (state!(vec2(60.0, 440.0)), state!(true));
        let pad = Pad {
            pressed: keys.pressed('!'),
            grounded: *grounded,
        };
        let rise = step!(wire::jump(), pad)?;
        let to = *at + vec2(keys.axis('<', '>') * 240.0, -rise) * dt.as_secs() as f32;
        let x = to.x.clamp(0.0, SIZE.x);
        let ledge = LEDGES
            .into_iter()
            .find(|&[left, right, top]| (left..=right).contains(&x) && at.y <= top && top <= to.y);
        (*at, *grounded) = (
            vec2(x, ledge.map_or(to.y, |[.., top]| top)),
            ledge.is_some(),
        );
        Some(Frame::drawn(rgb(0x10182c), |frame| {
            for [left, right, top] in LEDGES {
                frame.rect(vec2(left, top), vec2(right - left, 14.0), rgb(0x58a05c));
            }
            frame.rect(*at - vec2(10.0, 28.0), vec2(20.0, 28.0), WHITE);
        }))
    })
}
