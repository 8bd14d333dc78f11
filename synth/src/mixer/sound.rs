use wirework::Convert;
use wirework::prelude::*;

use crate::Stereo;

/// Four numbers that a game can change while a sound plays.
pub type Knobs = [f32; 4];

/// One of a live sound's [`Knobs`], as a wire. Past the fourth, it is 0.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::{prelude::*, mixer::*}};
/// let engine_hum = Sound::live(saw(knob(0) * 100.0 + 50.0) * 0.2);
/// assert_eq!(knob(1).trace(1.0, [[0.1, 0.2, 0.3, 0.4]]), [Some(0.2)]);
/// ```
pub fn knob(index: usize) -> Wire![Knobs => f32] {
    on(move |knobs: &Knobs| knobs.get(index).copied().unwrap_or(0.0))
}

/// A wire that a mixer can play, mono or stereo.
#[derive(Clone, Debug)]
pub struct Sound(pub(super) BoxWire<Knobs, Stereo>);

impl Sound {
    /// A sound that takes no input.
    pub fn new<F: 'static>(wire: Wire![() => F]) -> Self
    where
        Stereo: Convert<F>,
    {
        Self::live(constant(()) >> wire)
    }

    /// A sound whose input is its voice's knobs; see [`knob`].
    pub fn live<F: 'static>(wire: Wire![Knobs => F]) -> Self
    where
        Stereo: Convert<F>,
    {
        Self(wire.map(Stereo::convert).boxed())
    }
}

/// How a voice is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// Multiplies the sound. The default is 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right), at constant power. At 0, both sides are unchanged.
    pub pan: f32,
    /// The input of a [live](Sound::live) sound.
    pub knobs: Knobs,
}

impl Default for Levels {
    fn default() -> Self {
        Self {
            gain: 1.0,
            pan: 0.0,
            knobs: [0.0; 4],
        }
    }
}
