use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{increment, mark_faults};
use crate::Param;
use crate::dsp::{Kernel, Nature, Setting, Source, math};

/// An FM operator: [`phase_mod`](super::phase_mod), pushed further by `feedback` radians times its own
/// output. Up to about 1.3, feedback turns the sine towards a saw; beyond 2, into noise.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let render = Render::new().seconds(0.1);
/// let plain = render.samples(operator(220.0, 0.0, 0.0)).unwrap();
/// assert_eq!(plain, render.samples(sine(220.0)).unwrap());
/// assert_ne!(plain, render.samples(operator(220.0, 0.0, 1.0)).unwrap());
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn operator<I: Clone + 'static>(
    hz: impl Param<I>,
    radians: impl Param<I>,
    feedback: impl Param<I>,
) -> Wire<Source<Operator, I, 3>> {
    Source::wire(
        &("operator", ["hz", "radians", "feedback"]),
        Operator::default(),
        [
            hz.into_control(),
            radians.into_control(),
            feedback.into_control(),
        ],
    )
}

/// The kernel of [`operator`].
#[derive(Clone, Default)]
pub struct Operator {
    phase: u32,
    last: [f32; 2],
}

impl Kernel<3> for Operator {
    type Frame = f32;
    const VECTORISES: bool = false;
    const NATURE: Nature = Nature::Pure;

    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        settings @ [hz, radians, feedback]: [Setting<'_>; 3],
        samples: &mut [f32],
    ) -> usize {
        let per_radian = f64::from(math::CYCLE) / std::f64::consts::TAU;
        for (index, sample) in samples.iter_mut().enumerate() {
            self.phase = self.phase.wrapping_add(increment(dt, hz.at(index)));
            // The mean of two outputs, since one alone would ring at half the sample rate.
            let own = f64::from(self.last[0] + self.last[1]) / 2.0;
            let push = radians.at(index) + feedback.at(index) * own;
            *sample = math::sine(self.phase.wrapping_add(math::wrap(push * per_radian)));
            self.last = [*sample, self.last[0]];
        }
        for setting in settings {
            mark_faults(setting, samples);
        }
        samples.len()
    }
}
