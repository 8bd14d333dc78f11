//! Functions that vectorise, and give the same bits on every machine.
//!
//! They use only the basic operations, without fused multiply-add, and let NaN through so that
//! a render can report it.
//!
//! A processor looks only so far ahead, so it cannot overlap the turns of a long loop. The longer
//! functions therefore come in parts too, and a block is quicker with a loop for each part.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_10, LOG10_E};

/// A whole cycle of a wrapping 32-bit phase.
pub const CYCLE: f32 = (1_u64 << 32) as f32;
/// A quarter of a cycle.
pub const QUARTER: u32 = 1 << 30;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + coefficients[index];
    }
    sum
}

/// A triangle wave that rises from 0 to 1 in the first quarter of a cycle.
#[inline(always)]
pub fn triangle(phase: u32) -> f32 {
    let from_peak = (phase.wrapping_sub(QUARTER) as i32).unsigned_abs();
    QUARTER.wrapping_sub(from_peak) as i32 as f32 * (4.0 / CYCLE)
}

/// The sine of a phase, to within 4e-7, and never beyond ±1.
#[inline(always)]
pub fn sine(phase: u32) -> f32 {
    rounded_off(triangle(phase))
}

/// The second part of [`sine`], from the [`triangle`] of its phase.
#[inline(always)]
pub fn rounded_off(x: f32) -> f32 {
    // A least-squares fit of sin(πx/2), at Chebyshev points.
    const FIT: [f32; 5] = [
        FRAC_PI_2.next_down(),
        -0.645_963_4,
        0.079_688_475,
        -0.004_672_22,
        0.000_150_816_95,
    ];
    polynomial(x * x, FIT) * x
}

/// 2 to the power of `x`. Below -80 it is 0, which keeps fading sounds clear of denormals.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    with_whole(x, series(past_whole(x)))
}

/// Adding this leaves the nearest whole number in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// The natural logarithm of what is left of 2ˣ after the nearest whole power.
#[inline(always)]
fn past_whole(x: f32) -> f32 {
    let limited = clamp(x, -81.0, 127.0);
    (limited - ((limited + ROUNDER) - ROUNDER)) * LN_2
}

/// That of eˣ.
#[inline(always)]
fn series(x: f32) -> f32 {
    const TERMS: [f32; 8] = [
        1.0,
        1.0,
        1.0 / 2.0,
        1.0 / 6.0,
        1.0 / 24.0,
        1.0 / 120.0,
        1.0 / 720.0,
        1.0 / 5040.0,
    ];
    polynomial(x, TERMS)
}

#[inline(always)]
fn with_whole(x: f32, rest: f32) -> f32 {
    let rounded = clamp(x, -81.0, 127.0) + ROUNDER;
    let power = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    if x < -80.0 { 0.0 } else { rest * power }
}

/// Replaces each of up to `MAX` values by its [`exp2`].
#[inline(always)]
pub fn exp2_each<const MAX: usize>(values: &mut [f32]) {
    let rests = &mut [0.0; MAX][..values.len()];
    for (rest, &x) in rests.iter_mut().zip(&*values) {
        *rest = past_whole(x);
    }
    for rest in &mut *rests {
        *rest = series(*rest);
    }
    for (x, &rest) in values.iter_mut().zip(&*rests) {
        *x = with_whole(*x, rest);
    }
}

/// The hyperbolic tangent.
#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let mut one = [x];
    tanh_each::<1>(&mut one);
    one[0]
}

/// Replaces each of up to `MAX` values by its [`tanh`].
#[inline(always)]
pub fn tanh_each<const MAX: usize>(values: &mut [f32]) {
    let fallen = &mut [0.0; MAX][..values.len()];
    for (fallen, x) in fallen.iter_mut().zip(&*values) {
        *fallen = -2.0 * std::f32::consts::LOG2_E * x.abs();
    }
    exp2_each::<MAX>(fallen);
    for (x, fallen) in values.iter_mut().zip(&*fallen) {
        *x = ((1.0 - fallen) / (1.0 + fallen)).copysign(*x);
    }
}

/// What decibels are multiplied by to give a power of 2.
pub const OCTAVES_PER_DECIBEL: f32 = LOG2_10 / 20.0;

/// The gain of so many decibels.
#[inline(always)]
pub fn gain(decibels: f32) -> f32 {
    exp2(decibels * OCTAVES_PER_DECIBEL)
}

/// The decibels of a gain, to within 1e-4. Those of zero are finite: about -765.
#[inline(always)]
pub fn decibels(gain: f32) -> f32 {
    // Whole octaves come from the exponent, and leave a ratio between 1/√2 and √2.
    let octaves = (gain.to_bits() as i32).wrapping_sub(FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let ratio = f32::from_bits(gain.to_bits().wrapping_sub((octaves as u32) << 23));
    let x = (ratio - 1.0) / (ratio + 1.0);
    let logarithm = polynomial(x * x, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0]) * x;
    (octaves as f32 * LN_2 + logarithm) * (20.0 * LOG10_E)
}

/// The share of the gap to its input that a one-pole low-pass closes in a step.
#[inline]
pub fn follow(hz: f64, dt: wirework::Time) -> f32 {
    1.0 - exp2((-std::f64::consts::TAU * std::f64::consts::LOG2_E * hz * dt.as_secs()) as f32)
}

/// Added to a filter's input, this keeps it clear of denormals, at less cost than [`settled`].
pub const FLOOR: f32 = 1e-25;

/// Zero for a value that has died away, before it reaches the slow denormal numbers.
#[inline(always)]
pub fn settled(x: f32) -> f32 {
    if x.abs() < 1e-20 { 0.0 } else { x }
}

/// The nearest whole number, modulo 2³². Unlike `as`, this vectorises.
#[inline(always)]
pub fn wrap(value: f64) -> u32 {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (value + ROUNDER).to_bits() as u32
}

/// As `f32::clamp`, without its check of the bounds.
#[inline(always)]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    let x = at_least(x, low);
    if x > high { high } else { x }
}

/// As `f32::max`, except that a NaN `x` stays NaN.
#[inline(always)]
pub fn at_least(x: f32, low: f32) -> f32 {
    if x < low { low } else { x }
}

#[cfg(test)]
#[allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_accurate_and_never_clips() {
        let near_peak = (QUARTER - (1 << 22)..QUARTER).step_by(32);
        for phase in (0..=u32::MAX).step_by(4099).chain(near_peak) {
            let exact = (f64::from(phase) / f64::from(CYCLE) * std::f64::consts::TAU).sin();
            assert!((f64::from(sine(phase)) - exact).abs() < 4e-7, "{phase}");
            assert!(sine(phase).abs() <= 1.0, "{phase}");
        }
    }

    #[test]
    fn decibels_are_accurate() {
        for hundredths in -20_000..=20_000 {
            let exact = f64::from(hundredths) / 100.0;
            let found = decibels(10_f64.powf(exact / 20.0) as f32);
            assert!((f64::from(found) - exact).abs() < 1e-4, "{exact}");
        }
        assert!((-800.0..-700.0).contains(&decibels(0.0)));
    }

    #[test]
    fn exp2_is_accurate_and_exact_on_whole_numbers() {
        for thousandths in -80_000..=127_000 {
            let x = thousandths as f32 / 1000.0;
            let error = f64::from(exp2(x)) / f64::from(x).exp2() - 1.0;
            assert!(
                error.abs() <= if x.fract() == 0.0 { 0.0 } else { 2e-7 },
                "{x}"
            );
        }
        assert_eq!(exp2(f32::NEG_INFINITY), 0.0);
        assert!(exp2(f32::NAN).is_nan());
    }
}
