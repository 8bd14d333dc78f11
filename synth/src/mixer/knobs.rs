//! Numbers that a game changes while a sound plays.

use std::cell::Cell;

use wirework::outline::{Child, Outline};
use wirework::prelude::*;
use wirework::{Block, Description};

use super::glide::Glide;
use crate::dsp::{Ambient, as_leaf};
use crate::optimise::{constant_of, notes_of};

/// Four numbers that a game can change while a sound plays.
pub type Knobs = [f32; 4];

thread_local! {
    /// The knobs of the voice that is being stepped, as they were before its block. They go this way
    /// round, and not as its input, so that they reach processors' parameters and a pattern's notes too.
    static KNOBS: Cell<Glide<4>> = const { Cell::new(Glide::new([0.0; 4])) };
}

pub(super) fn with_knobs<T>(knobs: Glide<4>, run: impl FnOnce() -> T) -> T {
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
    constant(()) >> Wire::new(Knob(index)).boxed()
}

#[derive(Clone)]
struct Knob(usize);

impl Knob {
    fn glide(&self) -> Glide<1> {
        KNOBS.get().one(self.0).unwrap_or(Glide::new([0.0]))
    }
}

impl Node for Knob {
    type In = ();
    type Out = f32;

    fn step(&mut self, dt: Time, (): ()) -> Option<f32> {
        Some(self.glide().advance(dt)[0])
    }

    fn block(&mut self, dt: Time, input: &mut Block<()>, out: &mut Block<f32>) {
        let mut glide = self.glide();
        let values = out.fill(input.steps(), glide.target()[0]);
        if !glide.is_there() {
            values.fill_with(|| glide.advance(dt)[0]);
        }
    }

    fn describe(&self) -> Description {
        Description::new("knob").parameter("index", self.0)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Foreign(self, &Ambient)
    }
}

/// What stands in the way of gliding a sound's knobs in blocks.
///
/// A knob can follow a glide if it is *in step*: its steps are the first of its voice's block, with
/// none left out. After a switch, or in a pattern's note, it cannot tell where in the block it is.
#[derive(Default)]
pub(super) struct Obstacles {
    has_knob: bool,
    has_knob_out_of_step: bool,
    /// It has a part that cannot be seen into, where there might be a knob.
    has_hidden_part: bool,
}

impl Obstacles {
    pub fn of(sound: Child) -> Self {
        let mut found = Self::default();
        found.search(sound, true);
        found
    }

    pub fn allow_blocks(&self) -> bool {
        !self.has_knob_out_of_step && !self.has_hidden_part
    }

    /// Whether it has a knob that will need single steps.
    pub fn force_steps(&self) -> bool {
        self.has_knob && !self.allow_blocks()
    }

    /// Says whether the wire's output is in step.
    fn search(&mut self, wire: Child, in_step: bool) -> bool {
        match wire.outline() {
            Outline::Foreign(node, _) if node.is::<Knob>() => {
                self.has_knob = true;
                self.has_knob_out_of_step |= !in_step;
                in_step
            }
            Outline::Foreign(node, view) => {
                let Some(leaf) = as_leaf(node, view) else {
                    return in_step && view.is::<Ambient>();
                };
                if let Some(notes) = notes_of(leaf) {
                    self.search_all(notes.voices(), false);
                }
                // A tail steps its parameters a piece at a time.
                let rings = leaf.facts().rings;
                self.search_all(leaf.controls(), in_step && !rings) && in_step
            }
            Outline::Chain(first, second) => {
                let between = self.search(first, in_step);
                self.search(second, between)
            }
            Outline::Or(wire, fallback) => {
                self.search(wire, in_step);
                self.search(fallback, false);
                in_step && constant_of(fallback).is_some()
            }
            switching @ (Outline::Then(..) | Outline::Around(_) | Outline::Stepping(_)) => {
                self.search_all(switching.children(), false);
                false
            }
            Outline::Unknown => {
                self.has_hidden_part = true;
                false
            }
            other => self.search_all(other.children(), in_step) && in_step,
        }
    }

    fn search_all(&mut self, wires: Vec<Child>, in_step: bool) -> bool {
        let mut all = true;
        for wire in wires {
            all &= self.search(wire, in_step);
        }
        all
    }
}
