use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use wirework::Time;

use crate::dsp::Setting;
use crate::dsp::math::CYCLE;

/// An oscillator's place in its cycle, as a wrapping integer. Sums of those are exact, so the
/// phase does not depend on how samples are grouped.
#[derive(Clone, Default)]
pub struct Phase(u32);

impl Phase {
    /// Advances by `len` samples at `hz`, and gives the phase after each.
    #[inline(always)]
    pub fn advance<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        hz: Setting<'_>,
        len: usize,
    ) -> [u32; MAX] {
        let per_hz = dt.as_secs() * f64::from(CYCLE);
        let mut all = [0; MAX];
        let phases = &mut all[..len];
        match hz {
            Setting::Fixed(hz) => {
                let increment = wrap(hz * per_hz);
                let mut now = self.0;
                for phase in phases {
                    now = now.wrapping_add(increment);
                    *phase = now;
                }
                self.0 = now;
            }
            Setting::Moving(hz) => {
                for (increment, &hz) in phases.iter_mut().zip(hz) {
                    *increment = wrap(f64::from(hz) * per_hz);
                }
                self.accumulate(simd, phases);
            }
        }
        all
    }

    /// Turns increments into phases.
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, simd: S, increments: &mut [u32]) {
        let (groups, rest) = increments.as_chunks_mut::<8>();
        for group in groups {
            let mut sums = u32x8::load_array(simd, *group);
            sums += sums.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            (sums + self.0).store_array(group);
            self.0 = self.0.wrapping_add(sums[7]);
        }
        for increment in rest {
            self.0 = self.0.wrapping_add(*increment);
            *increment = self.0;
        }
    }
}

/// The nearest whole number, modulo 2³². Unlike `as`, this vectorises.
#[inline(always)]
pub fn wrap(value: f64) -> u32 {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (value + ROUNDER).to_bits() as u32
}

/// An integer phase cannot hold NaN, so this puts one wherever the frequency was not finite.
#[inline(always)]
pub fn mark_faults(hz: Setting<'_>, samples: &mut [f32]) {
    if !matches!(hz, Setting::Fixed(hz) if hz.is_finite()) {
        hz.zip(samples, |sample, hz| *sample += hz * 0.0);
    }
}
