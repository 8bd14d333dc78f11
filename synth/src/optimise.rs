//! Makes a sound quicker to play in blocks, without changing a bit of it.
//!
//! A tree of wires is lowered to a graph, in which constants are folded, equal parts are one, and
//! arithmetic is fused. Runs of filters are then joined, and the graph becomes flat code. A wire that
//! the graph has no form for stays as it is, and the boxes inside it become programs of their own.

mod arithmetic;
mod cascade;
mod code;
mod ensemble;
mod graph;
mod kernels;
mod lowering;
mod memory;
mod operation;
mod outlines;
mod plumbing;
mod program;
mod slots;
mod timeline;
mod wrapper;

use wirework::BoxWire;
use wirework::outline::{Child, Outline};
pub use wrapper::optimised;

use self::lowering::Lowering;
pub use self::outlines::{constant_of, notes_of, size_of_sound};
use self::outlines::{has_lane, is_repeatable, is_small, kind_of, kinds_of};
use self::slots::Kind;
use crate::dsp::{Leaf, as_leaf};

/// The most seconds of mono sound that one sound's patterns keep of their notes.
const MOST_KEPT: f64 = 60.0;
/// The most terms and tones that run side by side, for which each needs a few blocks of its own.
const MOST_IN_LANES: usize = 1024;
/// Notes that last for no more seconds than this in all would not repay optimising.
const BRIEF: f64 = 0.2;
/// How deep code may lie within code, since each level takes its blocks from the stack.
const MOST_NESTED: usize = 8;

/// Gives a quicker wire to use in place of `wire`, which is then spent. Failing that, it makes what
/// it can of `wire` quicker where it stands.
pub fn optimise<A: 'static, B: 'static>(wire: Child) -> Option<BoxWire<A, B>> {
    let mut optimiser = Optimiser {
        room: MOST_KEPT,
        lanes: MOST_IN_LANES,
        nesting: 0,
    };
    let (input, output) = (Kind::of::<A>(), Kind::of::<B>());
    let Some(input) = input
        .filter(|&input| output.is_some() && !is_small(wire) && kind_of(wire, input) == output)
    else {
        optimiser.rewrite(wire);
        return None;
    };
    let mut lowering = Lowering::new(&mut optimiser, input);
    lowering.is_whole = true;
    let (code, output) = lowering.finish(wire);
    let quick = code.into_wire(input, output).downcast().ok()?;
    Some(*quick)
}

struct Optimiser {
    /// What is left of [`MOST_KEPT`], and of [`MOST_IN_LANES`].
    room: f64,
    lanes: usize,
    /// How many graphs are being made.
    nesting: usize,
}

impl Optimiser {
    fn take_lane(&mut self) -> bool {
        let has_one = self.lanes > 0;
        self.lanes -= usize::from(has_one);
        has_one
    }

    /// Replaces the outermost boxes that can be programs.
    fn rewrite(&mut self, wire: Child) {
        if self.nesting >= MOST_NESTED {
            return;
        }
        match wire.outline() {
            Outline::Boxed(boxed) => match kinds_of(boxed.types()) {
                Some([input, _]) if !is_small(boxed) && kind_of(boxed, input).is_some() => {
                    let (code, output) = Lowering::new(self, input).finish(boxed);
                    boxed.swap(&mut *code.into_wire(input, output));
                }
                _ => self.rewrite(boxed),
            },
            Outline::Foreign(node, view) => {
                if let Some(leaf) = as_leaf(node, view) {
                    self.rewrite_notes(leaf);
                    self.rewrite_all(leaf.controls());
                }
            }
            Outline::Stepping(_) => {}
            other => self.rewrite_all(other.children()),
        }
    }

    fn rewrite_all(&mut self, wires: Vec<Child>) {
        for wire in wires {
            self.rewrite(wire);
        }
    }

    /// If the leaf is a pattern, optimises its notes, and has it keep those that will come again.
    fn rewrite_notes(&mut self, leaf: &mut dyn Leaf) {
        let Some(notes) = notes_of(leaf) else {
            return;
        };
        // A pattern inside a note has a copy for each voice, so it is given no room.
        let mut room = std::mem::take(&mut self.room);
        notes.rewrite(&mut |sound, played, seconds| {
            let is_kept = seconds <= room && is_repeatable(sound);
            if is_kept {
                room -= seconds;
            }
            // A voice with a lane may ring on for long after its note.
            if played > BRIEF || has_lane(sound) {
                self.rewrite(sound);
            }
            is_kept
        });
        self.room = room;
    }
}
