use fearless_simd::Simd;
use wirework::{Time, Wire};

use crate::dsp::math::{self, QUARTER};
use crate::dsp::{Kernel, Named, Nature, Processor, Setting, converted};
use crate::{AudioFrame, Param, Stereo};

/// Places a sound from -1 (left) to 1 (right), at constant power: in the middle, each side has
/// 0.707 of it.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let placed = pan(1.0).trace(1.0, [0.5])[0].unwrap();
/// assert!(placed.left == 0.0 && (placed.right - 0.5).abs() < 1e-6);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pan<F: AudioFrame>(position: impl Param<()>) -> Wire![F => Stereo] {
    widened()
        >> Processor::wire(
            &("pan", ["position"]),
            Field::Pan,
            [position.into_control()],
        )
}

/// Scales the difference between the sides: 0 is mono, 1 changes nothing, and more is wider.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let narrowed = width(0.5).trace(1.0, [Stereo { left: 1.0, right: 0.0 }]);
/// assert_eq!(narrowed, [Some(Stereo { left: 0.75, right: 0.25 })]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn width<F: AudioFrame>(amount: impl Param<()>) -> Wire![F => Stereo] {
    widened()
        >> Processor::wire(
            &("width", ["amount"]),
            Field::Width,
            [amount.into_control()],
        )
}

/// Makes a sound mono: the mean of its sides.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(mono().trace(1.0, [Stereo { left: 1.0, right: 0.5 }]), [Some(0.75)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn mono<F: AudioFrame>() -> Wire![F => f32] {
    Named::wire("mono", converted(widened(), f32::from_stereo))
}

/// Stands in front of a stereo processor, so that it takes mono too.
#[cfg_attr(feature = "inspect", track_caller)]
pub(super) fn widened<F: AudioFrame>() -> Wire![F => Stereo] {
    converted(wirework::prelude::identity(), F::to_stereo)
}

/// The first part of the sines that are a position's gains.
#[inline(always)]
fn triangles(position: f32) -> Stereo {
    let turn = (math::clamp(position, -1.0, 1.0) + 1.0) * (QUARTER / 2) as f32;
    // The triangle of a phase in the first quarter is in proportion to it.
    let turn = math::wrap(turn.trunc().into()) as i32;
    let side = |turn: i32| {
        if position.is_nan() {
            position
        } else {
            turn as f32 / QUARTER as f32
        }
    };
    Stereo {
        left: side((QUARTER as i32).wrapping_sub(turn)),
        right: side(turn),
    }
}

#[derive(Clone)]
enum Field {
    Pan,
    Width,
}

impl Kernel<1> for Field {
    type Frame = Stereo;
    const NATURE: Nature = Nature::Pure;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        _: Time,
        [setting]: [Setting<'_>; 1],
        frames: &mut [Stereo],
    ) -> usize {
        match self {
            Self::Pan if setting.is_fixed() => {
                let gains = triangles(setting.at(0) as f32).map(math::rounded_off);
                frames.iter_mut().for_each(|frame| *frame = *frame * gains);
            }
            Self::Pan => {
                let gains = &mut [Stereo::default(); MAX][..frames.len()];
                setting.zip(gains, |gains, position| *gains = triangles(position));
                for (frame, gains) in frames.iter_mut().zip(&*gains) {
                    *frame = *frame * gains.map(math::rounded_off);
                }
            }
            Self::Width => setting.zip(frames, |frame, amount| {
                let (middle, side) = (
                    (frame.left + frame.right) / 2.0,
                    (frame.left - frame.right) / 2.0 * amount,
                );
                *frame = Stereo {
                    left: middle + side,
                    right: middle - side,
                };
            }),
        }
        frames.len()
    }
}
