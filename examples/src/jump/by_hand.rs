//! The same jump without wires.

use wirework::Time;

use super::{BUFFER, COYOTE, GRAVITY, LEAP, Pad};

/// The jump's state.
#[derive(Clone, Debug, Default)]
pub struct Jump {
    speed: f32,
    buffer: Time,
    coyote: Time,
}

impl Jump {
    /// From the pad to the upward speed.
    pub fn step(&mut self, dt: Time, pad: Pad) -> f32 {
        (self.buffer, self.coyote) = (self.buffer - dt, self.coyote - dt);
        if pad.pressed {
            self.buffer = Time::from_secs(BUFFER);
        }
        if pad.grounded {
            (self.speed, self.coyote) = (0.0, Time::from_secs(COYOTE));
        }
        if self.buffer > Time::ZERO && self.coyote > Time::ZERO {
            (self.speed, self.buffer, self.coyote) = (LEAP, Time::ZERO, Time::ZERO);
        }
        self.speed -= GRAVITY * dt.as_secs() as f32;
        self.speed
    }
}
