//! One instruction of a program.

use std::any::Any;

use wirework::{Block, Setup, Time};

use super::slots::{Inputs, Slot, Slots, Value};
use crate::dsp::Lane;

/// Makes one block from others. Those of one operation all have the same number of steps, except
/// that a kernel's parameters have one for each value of its input.
pub trait Operation: Clone + Send + Sync + 'static {
    type Out: Value;
    /// Whether `out` arrives holding its first input, which it must not then ask for. If not, `out`
    /// holds anything.
    const IN_PLACE: bool = false;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<Self::Out>);

    /// Whether it may have work to do beside other voices'.
    fn has_lane(&self) -> bool {
        false
    }

    /// If so, this runs in place of [`run`](Self::run), and may leave that work undone.
    fn run_up_to_lane<'a>(
        &'a mut self,
        _dt: Time,
        _inputs: &Inputs<'a>,
        _out: &'a mut Block<Self::Out>,
    ) -> Option<Lane<'a>> {
        None
    }

    /// As [`wirework::Node::start`].
    fn start(&mut self, _setup: &mut Setup) {}

    /// Whether it will never produce again, given which of its inputs are so.
    fn has_ended(&self, inputs: Ended) -> bool {
        inputs.any()
    }
}

/// Which of an operation's inputs will never produce again.
#[derive(Clone, Copy)]
pub struct Ended {
    pub first: bool,
    /// Any of the others.
    pub later: bool,
}

impl Ended {
    pub fn any(self) -> bool {
        self.first || self.later
    }
}

/// An [`Operation`] of any type.
pub trait AnyOperation: Any + Send + Sync {
    /// Says whether the result has gaps.
    fn run(&mut self, dt: Time, slots: &mut Slots<'_>, inputs: &[Slot], out: u32) -> bool;
    fn has_lane(&self) -> bool;
    fn run_up_to_lane<'a>(
        &'a mut self,
        dt: Time,
        slots: Slots<'a>,
        inputs: &'a [Slot],
        out: u32,
    ) -> Option<Lane<'a>>;
    fn start(&mut self, setup: &mut Setup);
    fn has_ended(&self, inputs: Ended) -> bool;
    fn is_in_place(&self) -> bool;
    fn copy(&self) -> Box<dyn AnyOperation>;
    /// As `clone_from`, if `source` is of the same type.
    fn copy_from(&mut self, source: &dyn Any) -> bool;
}

#[inline(always)]
fn operands<'a, O: Operation>(
    slots: Slots<'a>,
    inputs: &'a [Slot],
    out: u32,
) -> (&'a mut Block<O::Out>, Inputs<'a>) {
    let needs_copy = O::IN_PLACE && inputs[0].index != out;
    let (out, inputs) = O::Out::split(slots, out, inputs);
    if needs_copy {
        let first = inputs.get(0);
        out.fill_from(first.steps(), first.values());
    }
    (out, inputs)
}

impl<O: Operation> AnyOperation for O {
    fn run(&mut self, dt: Time, slots: &mut Slots<'_>, inputs: &[Slot], out: u32) -> bool {
        let (out, inputs) = operands::<O>(slots.reborrow(), inputs, out);
        Operation::run(self, dt, &inputs, out);
        out.steps().has_gaps()
    }

    fn has_lane(&self) -> bool {
        Operation::has_lane(self)
    }

    fn run_up_to_lane<'a>(
        &'a mut self,
        dt: Time,
        slots: Slots<'a>,
        inputs: &'a [Slot],
        out: u32,
    ) -> Option<Lane<'a>> {
        let (out, inputs) = operands::<O>(slots, inputs, out);
        Operation::run_up_to_lane(self, dt, &inputs, out)
    }

    fn start(&mut self, setup: &mut Setup) {
        Operation::start(self, setup);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        Operation::has_ended(self, inputs)
    }

    fn is_in_place(&self) -> bool {
        O::IN_PLACE
    }

    fn copy(&self) -> Box<dyn AnyOperation> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, source: &dyn Any) -> bool {
        let source = source.downcast_ref();
        source.map(|source| self.clone_from(source)).is_some()
    }
}

/// An [`Operation`] in a box, which a restart copies in place.
pub struct Boxed(pub Box<dyn AnyOperation>);

impl Clone for Boxed {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.0.copy_from(&*source.0) {
            *self = source.clone();
        }
    }
}
