//! Functions of numbers and mono wires, as patches have them.
//!
//! Their names are too common for the prelude. `%` works on any wire.
//!
//! ```
//! # use wirework::prelude::*;
//! use wirework_synth::math::{abs, max, min, pow};
//!
//! let shaped = min(pow(2.0, abs(identity::<f32>())), max(6.0, 1.0));
//! assert_eq!(shaped.trace(1.0, [-2.0, 0.0, 3.0]), [4.0, 1.0, 6.0].map(Some));
//! ```

use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::Param;
use crate::dsp::{Kernel, Nature, Setting, Source};

/// `base` to the power of `exponent`. `pow(2.0, semitones / 12.0)` is an interval's ratio.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pow<I: Clone + 'static>(base: impl Param<I>, exponent: impl Param<I>) -> Wire![I => f32] {
    let controls = [base.into_control(), exponent.into_control()];
    Source::wire(&("pow", ["base", "exponent"]), Function(POW), controls)
}

/// The value without its sign.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn abs<I: Clone + 'static>(value: impl Param<I>) -> Wire![I => f32] {
    Source::wire(&("abs", ["value"]), Function(ABS), [value.into_control()])
}

/// The lesser of two values.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn min<I: Clone + 'static>(a: impl Param<I>, b: impl Param<I>) -> Wire![I => f32] {
    Source::wire(
        &("min", ["a", "b"]),
        Function(MIN),
        [a.into_control(), b.into_control()],
    )
}

/// The greater of two values.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn max<I: Clone + 'static>(a: impl Param<I>, b: impl Param<I>) -> Wire![I => f32] {
    Source::wire(
        &("max", ["a", "b"]),
        Function(MAX),
        [a.into_control(), b.into_control()],
    )
}

pub(crate) type Plain<const N: usize> = fn([f64; N]) -> f64;

pub(crate) const POW: Plain<2> = |[base, exponent]| libm::pow(base, exponent);
pub(crate) const ABS: Plain<1> = |[value]| value.abs();
// Unlike `f64`'s own, these let NaN through, so that a render can report it.
pub(crate) const MIN: Plain<2> = |[a, b]| if a < b || a.is_nan() { a } else { b };
pub(crate) const MAX: Plain<2> = |[a, b]| if a > b || a.is_nan() { a } else { b };

#[derive(Clone)]
struct Function<const N: usize>(Plain<N>);

impl<const N: usize> Kernel<N> for Function<N> {
    type Frame = f32;
    const VECTORISES: bool = false;
    const NATURE: Nature = Nature::Pure;

    fn run<S: Simd, const MOST: usize>(
        &mut self,
        _: S,
        _: Time,
        settings: [Setting<'_>; N],
        samples: &mut [f32],
    ) -> usize {
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample = self.0(settings.map(|setting| setting.at(index))) as f32;
        }
        samples.len()
    }
}
