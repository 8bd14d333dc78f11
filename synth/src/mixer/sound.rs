use std::cell::Cell;

use wirework::Description;
use wirework::prelude::*;

use crate::{AudioFrame, Stereo};

/// Four numbers that a game can change while a sound plays.
pub type Knobs = [f32; 4];

thread_local! {
    /// The knobs of the voice that is being stepped. They go this way round, and not as its
    /// input, so that they reach processors' parameters and a pattern's notes too.
    static KNOBS: Cell<Knobs> = const { Cell::new([0.0; 4]) };
}

pub(super) fn with_knobs<T>(knobs: Knobs, run: impl FnOnce() -> T) -> T {
    let outer = KNOBS.replace(knobs);
    let result = run();
    KNOBS.set(outer);
    result
}

/// One of the [`Knobs`] of the voice that plays this sound. Past the fourth, or outside a mixer,
/// it is 0.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::{prelude::*, mixer::*}};
/// let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 1);
/// let levels = Levels::default().with_knobs([0.1, 0.2, 0.3, 0.4]);
/// mixer.play(&Sound::new(constant(1.0) >> clip::<f32>(knob(1))), Time::ZERO, levels, 0);
/// let mut frames = [Stereo::default()];
/// engine.fill(&mut frames);
/// assert_eq!(frames[0].left, 0.2);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn knob<A: 'static>(index: usize) -> Wire![A => f32] {
    constant(()) >> Wire::new(Knob(index))
}

#[derive(Clone)]
struct Knob(usize);

impl Node for Knob {
    type In = ();
    type Out = f32;

    fn step(&mut self, _: Time, (): ()) -> Option<f32> {
        Some(KNOBS.get().get(self.0).copied().unwrap_or(0.0))
    }

    fn block(&mut self, dt: Time, input: &mut wirework::Block<()>, out: &mut wirework::Block<f32>) {
        out.fill(input.steps(), self.step(dt, ()).unwrap_or(0.0));
    }

    fn describe(&self) -> Description {
        Description::new("knob").parameter("index", self.0)
    }
}

/// A wire that a mixer can play, mono or stereo.
#[derive(Clone, Debug)]
pub struct Sound(pub(crate) BoxWire<(), Stereo>);

impl Sound {
    /// The sound of a wire, which may use [`knob`].
    pub fn new<F: AudioFrame>(wire: Wire![() => F]) -> Self {
        Self(wire.map(F::to_stereo).boxed())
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
    /// What the sound's [`knob`] wires give.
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
