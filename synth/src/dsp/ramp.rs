//! Values that go in straight lines through time.

use std::mem;
use std::ops::Range;

use wirework::Time;

/// Some frames, and a clock that each of them advances.
pub struct Timed<'a, F> {
    pub elapsed: &'a mut Time,
    pub dt: Time,
    /// Those that are left.
    pub frames: &'a mut [F],
}

impl<'a, F> Timed<'a, F> {
    /// Takes the frames that come before `end`.
    #[inline(always)]
    pub fn until(&mut self, end: Time) -> &'a mut [F] {
        let (left, all) = (end - *self.elapsed, self.frames.len());
        // Most blocks need no division.
        self.take(if left > self.dt * all as i64 {
            all
        } else {
            left.steps_of(self.dt).min(all as u64) as usize
        })
    }

    /// Takes all the frames.
    #[inline(always)]
    pub fn rest(&mut self) -> &'a mut [F] {
        self.take(self.frames.len())
    }

    /// Takes the frames that come before the end of `span`, and calls `apply` on each with how
    /// far it is through the span.
    #[inline(always)]
    pub fn ramp(&mut self, span: Range<Time>, apply: impl Fn(&mut F, f64)) -> &'a mut [F] {
        // Ticks are whole numbers, which `f64` adds exactly for over a hundred days.
        let (start, step) = (
            (*self.elapsed - span.start).ticks() as f64,
            self.dt.ticks() as f64,
        );
        let per_tick = 1.0 / (span.end - span.start).ticks() as f64;
        let frames = self.until(span.end);
        for (frame, index) in frames.iter_mut().zip(0_i32..i32::MAX) {
            apply(frame, (start + f64::from(index) * step) * per_tick);
        }
        frames
    }

    #[inline(always)]
    fn take(&mut self, len: usize) -> &'a mut [F] {
        let taken;
        (taken, self.frames) = mem::take(&mut self.frames).split_at_mut(len);
        *self.elapsed += self.dt * len as i64;
        taken
    }
}
