use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use wirework::Time;

use crate::dsp::Setting;
use crate::dsp::math::{CYCLE, wrap};

/// An oscillator's place in its cycle, as a wrapping integer. Sums of those are exact, so the
/// phase does not depend on how samples are grouped.
#[derive(Clone, Default)]
pub struct Phase(pub u32);

impl Phase {
    /// Advances by a sample for each item, and calls `apply` on it with the phase after that.
    #[inline(always)]
    pub fn advance<S: Simd, T, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        hz: Setting<'_>,
        items: &mut [T],
        apply: impl Fn(&mut T, u32),
    ) {
        match hz {
            Setting::Fixed(hz) => {
                let (increment, mut now) = (increment(dt, hz), self.0);
                for item in items {
                    now = now.wrapping_add(increment);
                    apply(item, now);
                }
                self.0 = now;
            }
            Setting::Moving(hz) => {
                let phases = &mut [0; MAX][..items.len()];
                for (phase, &hz) in phases.iter_mut().zip(hz) {
                    *phase = increment(dt, hz.into());
                }
                self.accumulate(simd, phases);
                for (item, &phase) in items.iter_mut().zip(&*phases) {
                    apply(item, phase);
                }
            }
        }
    }

    /// Turns increments into phases.
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, simd: S, increments: &mut [u32]) {
        let (groups, rest) = increments.as_chunks_mut::<8>();
        let mut now = u32x8::splat(simd, self.0);
        for group in groups {
            let mut sums = u32x8::load_array(simd, *group);
            sums += sums.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            (sums + now).store_array(group);
            now += sums[7];
        }
        self.0 = now[0];
        for increment in rest {
            self.0 = self.0.wrapping_add(*increment);
            *increment = self.0;
        }
    }
}

/// How far the phase goes in a step.
#[inline(always)]
pub fn increment(dt: Time, hz: f64) -> u32 {
    wrap(hz * (dt.ticks() as f64 * (f64::from(CYCLE) / Time::TICKS_PER_SECOND as f64)))
}

/// An integer phase cannot hold NaN, so this puts one wherever the frequency was not finite.
#[inline(always)]
pub fn mark_faults(hz: Setting<'_>, samples: &mut [f32]) {
    if !matches!(hz, Setting::Fixed(hz) if hz.is_finite()) {
        hz.zip(samples, |sample, hz| *sample += hz * 0.0);
    }
}
