use std::array;

use fearless_simd::Simd;
use wirework::{Setup, Time};

use super::{Kernel, Setting};
use crate::Frame;

/// A kernel in which each sample depends on the last, so that there is little to vectorise.
pub trait Recurrence<const N: usize>: Clone + Send + Sync + 'static {
    /// What it works on.
    type Frame: Frame;
    /// What it works out from its parameters.
    type Tuning;
    /// As [`Kernel::RINGS`].
    const RINGS: bool = false;

    /// As [`Kernel::start`].
    fn start(&mut self, _setup: &mut Setup) {}

    /// Called at least once for each change of the parameters, none of which is NaN.
    fn tune(&mut self, dt: Time, values: [f64; N]) -> Self::Tuning;

    /// Processes one frame. `None` ends it for good.
    fn next(&mut self, tuning: &Self::Tuning, frame: Self::Frame) -> Option<Self::Frame>;

    /// As [`Kernel::tail_left`].
    fn tail_left(&self) -> usize {
        0
    }
}

/// The kernel that runs a [`Recurrence`].
pub struct Serial<R> {
    inner: R,
    ended: bool,
}

wirework::clone_in_place!([R: Clone] Serial<R> { inner, ended });

impl<R> Serial<R> {
    pub(crate) fn new(inner: R) -> Self {
        Self {
            inner,
            ended: false,
        }
    }
}

impl<R: Recurrence<N>, const N: usize> Kernel<N> for Serial<R> {
    type Frame = R::Frame;
    const VECTORISES: bool = false;
    const RINGS: bool = R::RINGS;

    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    fn tail_left(&self) -> usize {
        self.inner.tail_left()
    }

    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [R::Frame],
    ) -> usize {
        let values_at = |index: usize| -> [f64; N] {
            array::from_fn(|parameter| settings[parameter].at(index))
        };
        let fixed = settings
            .iter()
            .all(|setting| matches!(setting, Setting::Fixed(_)));
        let mut done = 0;
        while done < frames.len() && !self.ended {
            let values = values_at(done);
            if values.iter().any(|value| value.is_nan()) {
                frames[done] = frames[done].amplified(f32::NAN);
                done += 1;
                continue;
            }
            let tuning = self.inner.tune(dt, values);
            while done < frames.len()
                && (fixed || values_at(done).map(f64::to_bits) == values.map(f64::to_bits))
            {
                let Some(frame) = self.inner.next(&tuning, frames[done]) else {
                    self.ended = true;
                    break;
                };
                frames[done] = frame;
                done += 1;
            }
        }
        done
    }
}
