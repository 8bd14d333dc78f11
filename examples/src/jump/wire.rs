//! The jump as a wire.

use wirework::prelude::*;

use super::{BUFFER, COYOTE, GRAVITY, LEAP, Pad};

/// From the pad to the upward speed.
pub fn jump() -> Wire![Pad => f32] {
    let grounded = when(|pad: &Pad| pad.grounded);
    let asked = when(|pad: &Pad| pad.pressed).hold_for(BUFFER);
    let jumped = multicast((asked, grounded.clone().hold_for(COYOTE))).rearm();
    let launched = merge(jumped >> constant(LEAP), grounded >> constant(0.0));
    let flight = |speed| constant(-GRAVITY) >> integral(speed);
    flight(0.0).switch(launched.map(flight))
}
