use fearless_simd::Simd;
use wirework::{Time, Wire};

use super::phase::{Phase, increment, mark_faults, pushed};
use crate::Param;
use crate::dsp::{Kernel, Lane, Nature, Recurrence, Setting, Source, math};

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

/// The kernel of [`operator`]: the bits of its phase, its last two outputs, and one to spare.
#[derive(Clone, Default)]
pub struct Operator([f32; 4]);

impl Recurrence<3> for Operator {
    type Number = f64;

    #[inline(always)]
    fn tune(dt: Time, [hz, radians, feedback]: [f64; 3]) -> [f64; 3] {
        [increment(dt, hz).into(), radians, feedback]
    }

    #[inline(always)]
    fn step(
        [phase, last, before, _]: [f32; 4],
        [increment, radians, feedback]: [f64; 3],
        _: f32,
    ) -> ([f32; 4], f32) {
        let phase = phase.to_bits().wrapping_add(math::wrap(increment));
        // The mean of two outputs, since one alone would ring at half the sample rate.
        let own = f64::from(last + before) / 2.0;
        let sample = math::sine(pushed(phase, radians + feedback * own));
        ([f32::from_bits(phase), sample, last, 0.0], sample)
    }
}

impl Kernel<3> for Operator {
    type Frame = f32;
    const NATURE: Nature = Nature::Pure;

    fn has_lane([.., feedback]: [Option<f64>; 3]) -> bool {
        feedback != Some(0.0)
    }

    fn lane<'a>(
        &'a mut self,
        _: Time,
        settings: [Setting<'a>; 3],
        samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        Some(Lane::new::<Self, 3>(&mut self.0, settings, samples))
    }

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings @ [hz, radians, feedback]: [Setting<'_>; 3],
        samples: &mut [f32],
    ) -> usize {
        if matches!(feedback, Setting::Fixed(0.0)) {
            // No sample waits for the last.
            let mut phase = Phase(self.0[0].to_bits());
            phase.advance(simd, dt, hz, samples, f32::from_bits);
            self.0[0] = f32::from_bits(phase.0);
            let push = |sample: &mut f32, radians| {
                *sample = math::triangle(pushed(sample.to_bits(), radians))
            };
            match radians {
                Setting::Fixed(radians) => {
                    samples.iter_mut().for_each(|sample| push(sample, radians))
                }
                moving => moving.zip(samples, |sample, radians| push(sample, radians.into())),
            }
            for sample in &mut *samples {
                *sample = math::rounded_off(*sample);
            }
        } else {
            let mut state = self.0;
            for (index, sample) in samples.iter_mut().enumerate() {
                let values = [hz.at(index), radians.at(index), feedback.at(index)];
                (state, *sample) = Self::step(state, Self::tune(dt, values), 0.0);
            }
            self.0 = state;
        }
        for setting in settings {
            mark_faults(setting, samples);
        }
        samples.len()
    }
}
