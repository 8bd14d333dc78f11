use std::f32::consts::TAU;

use wirework::Time;

use crate::{Frame, Stereo};

/// Below this, sound is taken for an offset and removed.
const DC_HZ: f32 = 10.0;
/// The highest sample that goes out. Just under 1, which integer formats cannot hold.
const CEILING: f32 = 0.98;
/// The limiter holds its gain for this long after a peak, so that it does not ride low notes.
const HOLD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 40);
/// The limiter's recovery time, in seconds.
const RELEASE: f32 = 0.1;

/// What the sum of the voices goes through: a DC blocker and a limiter, with no delay.
#[derive(Default)]
pub struct Master {
    offset: Stereo,
    /// How far the recent peak is above the ceiling.
    excess: f32,
    holding: Time,
}

impl Master {
    pub fn process(&mut self, dt: Time, frames: &mut [Stereo]) {
        let seconds = dt.as_secs() as f32;
        let (follow, release) = (
            (TAU * DC_HZ * seconds).min(1.0),
            (1.0 - seconds / RELEASE).max(0.0),
        );
        let settled = |value: f32| if value.abs() < 1e-20 { 0.0 } else { value };
        for frame in frames {
            let blocked = *frame - self.offset;
            self.offset = (self.offset + blocked.amplified(follow)).map(settled);

            let excess = blocked.left.abs().max(blocked.right.abs()) - CEILING;
            self.holding -= dt;
            if self.holding <= Time::ZERO {
                self.excess = settled(self.excess * release);
            }
            if excess >= self.excess {
                (self.excess, self.holding) = (excess, HOLD);
            }
            *frame = blocked.amplified(CEILING / (CEILING + self.excess));
        }
    }
}
