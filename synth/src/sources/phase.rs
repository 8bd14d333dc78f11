use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use wirework::Time;

use crate::dsp::Setting;
use crate::dsp::math::{CYCLE, wrap};

/// An oscillator's place in its cycle, as a wrapping integer. Sums of those are exact, so the
/// phase does not depend on how samples are grouped.
#[derive(Clone, Default)]
pub struct Phase(pub u32);

impl Phase {
    /// Advances by a sample for each item, which becomes what `make` makes of the phase after that.
    #[inline(always)]
    pub fn advance<S: Simd, T>(
        &mut self,
        simd: S,
        dt: Time,
        hz: Setting<'_>,
        items: &mut [T],
        make: impl Fn(u32) -> T,
    ) {
        let mut now = self.0;
        match hz {
            Setting::Fixed(hz) => {
                let increment = increment(dt, hz);
                for item in items {
                    now = now.wrapping_add(increment);
                    *item = make(now);
                }
            }
            Setting::Moving(hz) => {
                let ((groups, rest), (group_hz, rest_hz)) = (items.as_chunks_mut(), hz.as_chunks());
                now = accumulate(simd, dt, now, group_hz, groups, &make);
                for (item, &hz) in rest.iter_mut().zip(rest_hz) {
                    now = now.wrapping_add(increment(dt, hz.into()));
                    *item = make(now);
                }
            }
        }
        self.0 = now;
    }
}

/// Four samples at a time: each lane adds the last four increments to its phase of four samples ago.
#[inline(always)]
fn accumulate<S: Simd, T>(
    simd: S,
    dt: Time,
    phase: u32,
    hz: &[[f32; 4]],
    items: &mut [[T; 4]],
    make: impl Fn(u32) -> T,
) -> u32 {
    let mut phases = u32x4::splat(simd, phase);
    let [mut last_ones, mut last_twos] = [u32x4::splat(simd, 0); 2];
    for (items, &[a, b, c, d]) in items.iter_mut().zip(hz) {
        let step = |hz: f32| increment(dt, hz.into());
        let ones = u32x4::load_array(simd, [step(a), step(b), step(c), step(d)]);
        let twos = ones + last_ones.slide::<3>(ones);
        phases += twos + last_twos.slide::<2>(twos);
        (last_ones, last_twos) = (ones, twos);
        let [a, b, c, d] = phases.to_array();
        *items = [make(a), make(b), make(c), make(d)];
    }
    phases[3]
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
