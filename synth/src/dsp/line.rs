use wirework::{Setup, Time};

use super::math::settled;
use crate::Frame;

/// The longest line, in frames: a minute at 96 kHz, and some over.
const LONGEST: usize = 1 << 23;
/// Room for the neighbours that interpolation reads.
const MARGIN: usize = 3;
/// -100 dB. A line with nothing louder in it has rung out.
const QUIET: f32 = 1e-5;

/// A delay line.
#[derive(Default)]
pub struct Line<F> {
    slots: Vec<F>,
    next: usize,
    /// It was told its step, so it has its memory and never allocates again.
    sized: bool,
    /// How many more frames can be written before the last loud one is out of reach.
    loud_for: usize,
}

wirework::clone_in_place!([F: Clone] Line<F> { slots, next, sized, loud_for });

impl<F: Frame> Line<F> {
    /// Makes room for a delay of `seconds`, if the step is known.
    pub fn start(&mut self, setup: &Setup, seconds: f64) {
        if let Some(dt) = setup.step() {
            self.sized = false;
            self.fit(dt, seconds);
            self.sized = true;
        }
    }

    /// A delay in frames, from 1 up to as much as the line can have.
    #[inline]
    pub fn fit(&mut self, dt: Time, seconds: f64) -> f64 {
        let frames = if dt > Time::ZERO {
            (seconds / dt.as_secs()).clamp(1.0, LONGEST as f64)
        } else {
            1.0
        };
        if !self.sized && self.slots.len() < frames as usize + MARGIN {
            self.slots.rotate_left(self.next);
            self.next = self.slots.len();
            self.slots.resize(frames as usize + MARGIN, F::default());
        }
        frames.min((self.slots.len() + 1 - MARGIN) as f64)
    }

    /// The frame that was written so many frames ago, from 1.
    #[inline]
    pub fn read(&self, delay: usize) -> F {
        self.slots[if delay <= self.next {
            self.next - delay
        } else {
            self.next + self.slots.len() - delay
        }]
    }

    /// The same between frames, on a straight line.
    #[inline]
    pub fn read_between(&self, delay: f64) -> F {
        let whole = delay as usize;
        let (newer, older) = (self.read(whole), self.read(whole + 1));
        newer + (older - newer).amplified((delay - whole as f64) as f32)
    }

    /// Adds a frame, which will be read for up to `reach` frames.
    #[inline]
    pub fn write(&mut self, frame: F, reach: usize) {
        self.slots[self.next] = frame.map(settled);
        self.next = if self.next + 1 == self.slots.len() {
            0
        } else {
            self.next + 1
        };
        self.loud_for = self.loud_for.saturating_sub(1);
        if frame.peak() > QUIET {
            self.loud_for = self.loud_for.max(reach);
        }
    }

    /// For how many more frames it is sure to ring.
    pub fn loud_for(&self) -> usize {
        self.loud_for
    }
}
