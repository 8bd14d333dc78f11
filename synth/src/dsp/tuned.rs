use std::slice;

use fearless_simd::Simd;
use wirework::{Setup, Time};

use super::simd::same_bits;
use super::{Kernel, Lane, Nature, Setting};
use crate::AudioFrame;

/// A kernel that works something out from its parameters, and need do so only when they change.
pub trait Tuned<const N: usize>: Clone + Send + Sync + 'static {
    /// What it works on.
    type Frame: AudioFrame;
    /// What it works out from its parameters.
    type Tuning;
    /// As [`Kernel::VECTORISES`].
    const VECTORISES: bool = false;
    /// As [`Kernel::RINGS`].
    const RINGS: bool = false;
    /// As [`Kernel::NATURE`].
    const NATURE: Nature = Nature::Unknown;
    /// As [`Kernel::has_lane`].
    const HAS_LANE: bool = false;

    /// As [`Kernel::has_lane_now`].
    fn has_lane_now(&self, _dt: Time, _settings: [Setting<'_>; N], _len: usize) -> bool {
        true
    }

    /// As [`Kernel::lane`].
    fn lane<'a>(
        &'a mut self,
        _dt: Time,
        _settings: [Setting<'a>; N],
        _samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        None
    }

    /// As [`Kernel::memory`].
    fn memory(&self) -> f64 {
        0.0
    }

    /// As [`Kernel::start`].
    fn start(&mut self, _setup: &mut Setup) {}

    /// Called at least once for each change of the parameters, none of which is NaN.
    fn tune(&mut self, dt: Time, values: [f64; N]) -> Self::Tuning;

    /// As [`Kernel::run`]. To leave some frames out ends it for good, unless it rings.
    fn run<const MAX: usize>(&mut self, tuning: &Self::Tuning, frames: &mut [Self::Frame])
    -> usize;

    /// As [`Kernel::tail_left`].
    fn tail_left(&self) -> usize {
        0
    }
}

/// Replaces each frame by what `next` makes of it, until that is `None`. Says how many it did.
#[inline(always)]
pub fn in_turn<F: Copy>(frames: &mut [F], mut next: impl FnMut(F) -> Option<F>) -> usize {
    for (index, frame) in frames.iter_mut().enumerate() {
        let Some(made) = next(*frame) else {
            return index;
        };
        *frame = made;
    }
    frames.len()
}

/// The kernel that runs a [`Tuned`].
pub struct Tuner<R> {
    inner: R,
    ended: bool,
}

wirework::clone_in_place!([R: Clone] Tuner<R> { inner, ended });

impl<R> Tuner<R> {
    pub(crate) fn new(inner: R) -> Self {
        Self {
            inner,
            ended: false,
        }
    }
}

impl<R: Tuned<N>, const N: usize> Kernel<N> for Tuner<R> {
    type Frame = R::Frame;
    const VECTORISES: bool = R::VECTORISES;
    const RINGS: bool = R::RINGS;
    const NATURE: Nature = R::NATURE;

    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    fn has_lane(_: [Option<f64>; N]) -> bool {
        R::HAS_LANE
    }

    fn has_lane_now(&self, dt: Time, settings: [Setting<'_>; N], len: usize) -> bool {
        !self.ended && self.inner.has_lane_now(dt, settings, len)
    }

    fn lane<'a>(
        &'a mut self,
        dt: Time,
        settings: [Setting<'a>; N],
        samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        self.inner.lane(dt, settings, samples)
    }

    fn core(&mut self) -> &mut dyn std::any::Any {
        &mut self.inner
    }

    fn memory(&self) -> f64 {
        self.inner.memory()
    }

    fn tail_left(&self) -> usize {
        self.inner.tail_left()
    }

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [R::Frame],
    ) -> usize {
        if self.ended {
            return 0;
        }
        let mut steady = frames.len() > 1;
        for setting in settings {
            steady = steady && !setting.at(0).is_nan();
            if let Setting::Moving(values) = setting {
                steady = steady && same_bits(&values[1..], &values[..values.len() - 1]);
            }
        }
        let done = if steady {
            let tuning = self.inner.tune(dt, settings.map(|setting| setting.at(0)));
            self.inner.run::<MAX>(&tuning, frames)
        } else {
            self.run_singly(dt, settings, frames)
        };
        self.ended = !R::RINGS && done < frames.len();
        done
    }
}

impl<R> Tuner<R> {
    fn run_singly<const N: usize>(
        &mut self,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [R::Frame],
    ) -> usize
    where
        R: Tuned<N>,
    {
        let mut last = None;
        for (index, frame) in frames.iter_mut().enumerate() {
            let values = settings.map(|setting| setting.at(index));
            if values.iter().any(|value| value.is_nan()) {
                *frame = frame.amplified(f32::NAN);
                continue;
            }
            let bits = values.map(f64::to_bits);
            last.take_if(|(tuned_for, _)| *tuned_for != bits);
            let (_, tuning) = last.get_or_insert_with(|| (bits, self.inner.tune(dt, values)));
            if self.inner.run::<1>(tuning, slice::from_mut(frame)) == 0 {
                return index;
            }
        }
        frames.len()
    }
}
