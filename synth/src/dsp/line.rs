use wirework::{Setup, Time};

use super::math::settled;
use crate::AudioFrame;

/// The longest line, in frames: a minute at 96 kHz, and some over.
const LONGEST: usize = 1 << 23;
/// Room for the neighbours that interpolation reads.
const MARGIN: usize = 3;
/// -100 dB. A line with nothing louder in it has rung out.
pub const QUIET: f32 = 1e-5;

/// A delay line.
#[derive(Default)]
pub struct Line<F> {
    slots: Vec<F>,
    /// How many slots are only there to round their number up.
    padding: usize,
    next: usize,
    /// It was told its step, so it has its memory and never allocates again.
    sized: bool,
    /// How many more frames can be written before the last loud one is out of reach.
    loud_for: usize,
}

wirework::clone_in_place!([F: Clone] Line<F> { slots, padding, next, sized, loud_for });

impl<F: AudioFrame> Line<F> {
    /// Makes room for a delay of `seconds`, if the step is known.
    pub fn start(&mut self, setup: &Setup, seconds: f64) {
        if let Some(dt) = setup.step() {
            let is_new = self.slots.is_empty();
            self.sized = false;
            self.fit(dt, seconds);
            if is_new {
                // Whole blocks are then written in whole vectors.
                let len = self.slots.len();
                self.slots.resize(len.next_multiple_of(32), F::default());
                self.padding = self.slots.len() - len;
            }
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
        if !self.sized && self.slots.len() - self.padding < frames as usize + MARGIN {
            self.slots.rotate_left(self.next);
            self.next = self.slots.len();
            self.slots
                .resize(frames as usize + MARGIN + self.padding, F::default());
        }
        frames.min((self.slots.len() - self.padding + 1 - MARGIN) as f64)
    }

    /// The frame that was written so many frames ago, from 1.
    #[inline]
    pub fn read(&self, delay: usize) -> F {
        self.slots[self.place(delay)]
    }

    /// What [`read`](Self::read) will give before each of the next `len` writes, up to `delay` of them.
    #[inline(always)]
    pub fn pieces(&self, delay: usize, len: usize) -> [&[F]; 2] {
        let newer = &self.slots[self.place(delay)..];
        let first = &newer[..len.min(newer.len())];
        [first, &self.slots[..len - first.len()]]
    }

    /// Copies those to `frames`.
    #[inline(always)]
    pub fn read_ahead(&self, delay: usize, frames: &mut [F]) {
        let [first, wrapped] = self.pieces(delay, frames.len());
        frames[..first.len()].copy_from_slice(first);
        if !wrapped.is_empty() {
            frames[first.len()..].copy_from_slice(wrapped);
        }
    }

    /// Those in one piece, for which they are copied only if they must be.
    #[inline(always)]
    pub fn ahead<'a, const MAX: usize>(
        &'a self,
        delay: usize,
        len: usize,
        spare: &'a mut Option<[F; MAX]>,
    ) -> &'a [F] {
        match self.slots[self.place(delay)..].get(..len) {
            Some(frames) => frames,
            None => {
                let frames = &mut spare.get_or_insert_with(|| [F::default(); MAX])[..len];
                self.read_ahead(delay, frames);
                frames
            }
        }
    }

    /// As [`read`](Self::read), between frames, on a straight line.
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

    /// Writes each frame in turn.
    #[inline(always)]
    pub fn write_all(&mut self, frames: &[F], reach: usize) {
        let (first, wrapped) = frames.split_at(frames.len().min(self.slots.len() - self.next));
        for (slot, frame) in self.slots[self.next..].iter_mut().zip(first) {
            *slot = frame.map(settled);
        }
        for (slot, frame) in self.slots.iter_mut().zip(wrapped) {
            *slot = frame.map(settled);
        }
        self.next += frames.len();
        if self.next >= self.slots.len() {
            self.next -= self.slots.len();
        }

        self.loud_for = self.loud_for.saturating_sub(frames.len());
        let is_loud = |frame: &F| frame.peak() > QUIET;
        // A fold vectorises, which a search does not.
        if frames.last().is_some_and(is_loud)
            || frames.iter().fold(false, |any, frame| any | is_loud(frame))
        {
            let since = frames.iter().rev().position(is_loud).unwrap_or(0);
            self.loud_for = self.loud_for.max(reach.saturating_sub(since));
        }
    }

    #[inline(always)]
    fn place(&self, delay: usize) -> usize {
        if delay <= self.next {
            self.next - delay
        } else {
            self.next + self.slots.len() - delay
        }
    }

    /// For how many more frames it is sure to ring.
    pub fn loud_for(&self) -> usize {
        self.loud_for
    }
}

/// How many frames can go round a loop of `delay` at once: up to `most`, in whole vectors if it can.
#[inline(always)]
pub fn stride(delay: usize, most: usize) -> usize {
    most.min(if delay < 32 { delay } else { delay / 32 * 32 })
}
