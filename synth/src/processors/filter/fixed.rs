//! Filters whose parameters are numbers, alone or one after another.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use wirework::Time;

use super::groups::{GROUP, Memory, Plan, by_channel, run_channel};
use super::response::{Coefficients, Design, Drifts};
use crate::AudioFrame;

/// One such filter, of any response.
#[derive(Clone)]
pub struct Section {
    design: Design,
    /// The step that the plan is for.
    dt: Time,
    plan: Fixed,
    memory: Memory,
}

impl Section {
    pub(super) fn new(design: Design) -> Self {
        Self {
            design,
            // No step is negative.
            dt: -Time::MAX,
            plan: Fixed::default(),
            memory: Memory::default(),
        }
    }

    #[inline(always)]
    fn tune(&mut self, dt: Time) {
        if self.dt != dt {
            self.plan = Fixed::new(Coefficients::new(self.design, dt.as_secs() as f32));
            self.dt = dt;
        }
    }

    #[inline(always)]
    pub(super) fn run_singly<F: AudioFrame>(&mut self, dt: Time, frames: &mut [F]) {
        self.tune(dt);
        for frame in frames {
            self.memory.step(self.plan.coefficients, frame);
        }
    }
}

/// Runs frames through each filter in turn. They must all have taken the same number of steps.
#[inline(never)]
pub fn run_sections<S: Simd, F: AudioFrame>(
    simd: S,
    dt: Time,
    sections: &mut [Section],
    frames: &mut [F],
) {
    let Some(first) = sections.first() else {
        return;
    };
    let [head, groups, tail] = first.memory.split(frames);
    for section in &mut *sections {
        section.run_singly(dt, head);
    }
    by_channel(simd, groups, |channel, samples| {
        let filters = sections
            .iter_mut()
            .map(|section| (&section.plan, section.memory.start_of(channel)));
        run_channel(simd, filters, samples);
    });
    for section in sections {
        section.run_singly(dt, tail);
    }
}

/// The plan of a filter whose parameters are numbers, which is the same for every group.
#[derive(Clone, Default)]
struct Fixed {
    coefficients: Coefficients,
    weights: [[f32; 2]; GROUP],
    drifts: Drifts,
}

impl Fixed {
    #[cold]
    fn new(coefficients: Coefficients) -> Self {
        let mut drifts = Drifts::default();
        let weights = std::array::from_fn(|_| coefficients.drift(&mut drifts, 0.0, -1.0));
        Self {
            coefficients,
            weights,
            drifts,
        }
    }
}

impl Plan for Fixed {
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, position: usize) -> (Coefficients<f32x16<S>>, [f32x16<S>; 2]) {
        let [band, low] = self.weights[position];
        let coefficients = Coefficients::from_fn(
            #[inline(always)]
            |index| f32x16::splat(simd, self.coefficients.0[index]),
        );
        (
            coefficients,
            [f32x16::splat(simd, band), f32x16::splat(simd, low)],
        )
    }

    #[inline(always)]
    fn drifts(&self, _: usize) -> Drifts {
        self.drifts
    }
}
