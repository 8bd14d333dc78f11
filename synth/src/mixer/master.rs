use wirework::{MAX_BLOCK, Time};

use crate::Stereo;
use crate::dsp::Tuned;
use crate::processors::dynamics::{DcBlock, Limiter};

/// The highest sample that goes out. Just under 1, which integer formats cannot hold.
const CEILING: f64 = 0.98;

/// What the sum of the voices goes through.
#[derive(Default)]
pub struct Master {
    blocker: DcBlock<Stereo>,
    limiter: Limiter<Stereo>,
}

impl Master {
    pub fn process(&mut self, dt: Time, frames: &mut [Stereo]) {
        let (blocking, limiting) = (self.blocker.tune(dt, []), self.limiter.tune(dt, [CEILING]));
        self.blocker.run::<MAX_BLOCK>(&blocking, frames);
        self.limiter.run::<MAX_BLOCK>(&limiting, frames);
    }
}
