use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};
use wirework::Time;

use crate::dsp::Setting;
use crate::dsp::math::{CYCLE, wrap};

/// An oscillator's place in its cycle, as a wrapping integer. Sums of those are exact, so the
/// phase does not depend on how samples are grouped.
#[derive(Clone, Default)]
pub struct Phase(pub u32);

impl Phase {
    /// Advances by a sample for each sample, which becomes what `make` makes of the phase after that.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        dt: Time,
        hz: Setting<'_>,
        samples: &mut [f32],
        make: impl Fn(u32) -> f32,
    ) {
        match hz {
            Setting::Fixed(hz) => {
                let (increment, mut now) = (increment(dt, hz), self.0);
                for sample in samples {
                    now = now.wrapping_add(increment);
                    *sample = make(now);
                }
                self.0 = now;
            }
            Setting::Moving(hz) => {
                // A sample holds the bits of its increment, and then those of its phase.
                for (sample, &hz) in samples.iter_mut().zip(hz) {
                    *sample = f32::from_bits(increment(dt, hz.into()));
                }
                self.accumulate(simd, samples);
                for sample in samples {
                    *sample = make(sample.to_bits());
                }
            }
        }
    }

    /// Four at a time: each lane adds the last four increments to its phase of four samples ago.
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, simd: S, increments: &mut [f32]) {
        let (groups, rest) = increments.as_chunks_mut::<4>();
        let mut phases = u32x4::splat(simd, self.0);
        let [mut last_ones, mut last_twos] = [u32x4::splat(simd, 0); 2];
        for group in groups {
            let ones = f32x4::load_array(simd, *group).to_bits();
            let twos = ones + last_ones.slide::<3>(ones);
            phases += twos + last_twos.slide::<2>(twos);
            (last_ones, last_twos) = (ones, twos);
            f32x4::from_bits(phases).store_array(group);
        }
        self.0 = phases[3];
        for increment in rest {
            self.0 = self.0.wrapping_add(increment.to_bits());
            *increment = f32::from_bits(self.0);
        }
    }
}

/// How far the phase goes in a step.
#[inline(always)]
pub fn increment(dt: Time, hz: f64) -> u32 {
    wrap(hz * (dt.ticks() as f64 * (f64::from(CYCLE) / Time::TICKS_PER_SECOND as f64)))
}

/// A phase, so many radians further on.
#[inline(always)]
pub fn pushed(phase: u32, radians: f64) -> u32 {
    phase.wrapping_add(wrap(radians * (f64::from(CYCLE) / std::f64::consts::TAU)))
}

/// An integer phase cannot hold NaN, so this puts one wherever the frequency was not finite.
#[inline(always)]
pub fn mark_faults(hz: Setting<'_>, samples: &mut [f32]) {
    if !matches!(hz, Setting::Fixed(hz) if hz.is_finite()) {
        hz.zip(samples, |sample, hz| *sample += hz * 0.0);
    }
}
