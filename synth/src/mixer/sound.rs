use wirework::prelude::*;

use super::Knobs;
use super::knobs::Obstacles;
use crate::dsp::converted;
use crate::optimise::{optimised, size_of_sound};
use crate::{AudioFrame, Stereo};

/// A wire that a mixer can play, mono or stereo.
#[derive(Clone, Debug)]
pub struct Sound {
    pub(super) wire: BoxWire<(), Stereo>,
    /// If not, it takes single steps while a knob glides.
    pub(super) glides_in_blocks: bool,
    /// About how many bytes a playing of it takes.
    pub(super) size: usize,
}

impl Sound {
    /// The sound of a wire, which may use [`knob`](super::knob).
    pub fn new<F: AudioFrame>(wire: Wire![() => F]) -> Self {
        Self::of(converted(wire, F::to_stereo).boxed())
    }

    pub(crate) fn of(mut wire: BoxWire<(), Stereo>) -> Self {
        let (obstacles, size) = (Obstacles::of(&mut wire), size_of_sound(&mut wire));
        // An optimised sound is slow in single steps.
        if !obstacles.force_steps() {
            wire = optimised(wire);
        }
        Self {
            wire,
            size,
            glides_in_blocks: obstacles.allow_blocks(),
        }
    }
}

/// How a voice is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Levels {
    /// Multiplies the sound. The default is 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right), at constant power. At 0, both sides are unchanged.
    pub pan: f32,
    /// What the sound's [`knob`](super::knob) wires give.
    pub knobs: Knobs,
}

impl Levels {
    /// The same, with another gain.
    #[must_use]
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// The same, with another pan.
    #[must_use]
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// The same, with other knobs.
    #[must_use]
    pub fn with_knobs(self, knobs: Knobs) -> Self {
        Self { knobs, ..self }
    }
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
