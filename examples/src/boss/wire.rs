//! The boss as a wire.

use wirework::prelude::*;

use super::Act::{self, *};

/// From its health to its act. It inhibits once it is beaten.
pub fn boss() -> Wire![f32 => Act] {
    let above = |share| as_long_as(move |health: &f32| *health > share);
    let burst = lasting(0.3) >> (periodically(0.1) >> constant(Aim)).or(constant(Wait));
    let bursts = burst.then(lasting(1.0) >> constant(Wait)).forever();
    let rings = (periodically(0.8) >> constant(Ring)).or(constant(Wait));
    let spiral = (time() >> periodically(0.1).map(Spiral)).or(constant(Wait));
    (above(0.66) >> bursts)
        .then(lasting(1.5) >> constant(Roar))
        .then(above(0.33) >> rings)
        .then(above(0.0) >> spiral)
}
