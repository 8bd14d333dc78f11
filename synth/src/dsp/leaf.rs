//! A source or a processor, as the optimiser sees it.

use std::any::{Any, TypeId};

use wirework::outline::{Child, Outline};
use wirework::{Block, Setup, Time};

use super::{Lane, Nature};

/// The node around a kernel.
pub trait Leaf {
    /// What does not change as it runs.
    fn facts(&self) -> Facts;
    /// The wires of its parameters that move.
    fn controls(&mut self) -> Vec<Child<'_>>;
    /// As [`Kernel::core`](super::Kernel::core).
    fn core(&mut self) -> &mut dyn Any;
    /// Whether its kernel draws a seed.
    fn is_random(&self) -> bool;
    /// A copy of it as a `Box<dyn Stage<F>>`, where `F` is its frame.
    fn stage(&self) -> Box<dyn Any>;
}

pub struct Facts {
    pub name: &'static str,
    pub kernel: TypeId,
    /// Those of its input and its output.
    pub types: [TypeId; 2],
    pub is_source: bool,
    pub rings: bool,
    pub nature: Nature,
    pub has_lane: bool,
    /// As [`Kernel::memory`](super::Kernel::memory).
    pub memory: f64,
    /// The parameters that are numbers.
    pub fixed: Vec<Option<f64>>,
    /// It has not been stepped.
    pub is_fresh: bool,
}

/// A kernel whose parameters are worked out elsewhere. One that rings keeps its own, since only
/// it knows when to step them.
pub trait Stage<F>: Any + Send + Sync {
    /// As [`wirework::Node::start`].
    fn start(&mut self, setup: &mut Setup);
    /// Processes frames in place. `controls` gives the block of each parameter that moves, by its
    /// number among those, with a step for each frame.
    fn run<'a>(
        &mut self,
        dt: Time,
        controls: &dyn Fn(usize) -> &'a Block<f32>,
        frames: &mut Block<F>,
    );
    /// The same, but it may leave work to be done beside other voices'.
    fn run_up_to_lane<'a>(
        &'a mut self,
        dt: Time,
        controls: &dyn Fn(usize) -> &'a Block<f32>,
        frames: &'a mut Block<F>,
    ) -> Option<Lane<'a>> {
        self.run(dt, controls, frames);
        None
    }
    /// Whether it will never produce again, given whether its input or a parameter is so.
    fn has_ended(&self, input_has_ended: bool) -> bool;
    /// As `clone`.
    fn copy(&self) -> Box<dyn Stage<F>>;
    /// As `clone_from`, if `source` is of the same type.
    fn copy_from(&mut self, source: &dyn Any) -> bool;
}

/// The view of a node that always gives a number that is set outside the sound.
pub struct Ambient;

/// Turns a node back into what it is.
type View = for<'a> fn(&'a mut dyn Any) -> Option<&'a mut dyn Leaf>;

pub(super) fn outline_of<L: Leaf + 'static>(leaf: &mut L) -> Outline<'_> {
    let view: &'static View = const { &((|node| Some(node.downcast_mut::<L>()?)) as View) };
    Outline::Foreign(leaf, view)
}

/// The leaf that the two halves of an [`Outline::Foreign`] stand for, if they do.
pub fn as_leaf<'a>(node: &'a mut dyn Any, view: &dyn Any) -> Option<&'a mut dyn Leaf> {
    view.downcast_ref::<View>()?(node)
}
