//! Parts that deal in steps and gaps, whatever the values are.

use std::marker::PhantomData;

use wirework::outline::AnyBox;
use wirework::prelude::never;
use wirework::{Block, BoxWire, Setup, Steps, Time, clone_in_place};

use super::graph::{Graph, Id, Key};
use super::operation::{Ended, Operation};
use super::slots::{Inputs, Kind, Value, with_kind};

impl Graph {
    /// An event on each step where `value` produces. Parts that need no more than that read it, so
    /// that they are seen to be equal even if their inputs' values are not.
    pub fn ticks(&mut self, value: Id) -> Id {
        let clock = self.clock(value);
        if self.kind(clock) == Kind::Event {
            return clock;
        }
        self.share(Key::of::<Ticks>([]), vec![clock], |graph| {
            graph.add(Ticks, vec![value], Some(clock))
        })
    }

    /// `value` without its gaps, which is what a kernel's parameters are given.
    pub fn packed(&mut self, value: Id) -> Id {
        let packed = with_kind!(self.kind(value), T => {
            self.add_shared(Packed::<T>(PhantomData), [], vec![value], None)
        });
        self.parts[packed].is_packed = true;
        packed
    }

    pub fn lasting(&mut self, value: Id, left: Time) -> Id {
        with_kind!(self.kind(value), T => {
            let lasting = Lasting::<T> { left, value: PhantomData };
            self.add_shared(lasting, [left.ticks() as u64], vec![value], None)
        })
    }

    /// Takes the wire out of a box, to be run as it is.
    pub fn unchanged(
        &mut self,
        boxed: &mut dyn AnyBox,
        input: Id,
        output: Kind,
        ends_once: bool,
    ) -> Id {
        with_kind!(self.kind(input), I => with_kind!(output, O => {
            let mut wire = never::<I, O>().boxed();
            boxed.swap(&mut wire);
            self.add(Unchanged { wire, ends_once, has_ended: false }, vec![input], None)
        }))
    }
}

#[derive(Clone)]
struct Ticks;

impl Operation for Ticks {
    type Out = ();

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<()>) {
        out.fill(inputs.steps(0), ());
    }
}

#[derive(Clone)]
struct Packed<T>(PhantomData<T>);

impl<T: Value> Operation for Packed<T> {
    type Out = T;

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        let values = inputs.get(0).values();
        out.fill_from(Steps::all(values.len()), values);
    }
}

#[derive(Clone)]
struct Lasting<T> {
    left: Time,
    value: PhantomData<T>,
}

impl<T: Value> Operation for Lasting<T> {
    type Out = T;
    const IN_PLACE: bool = true;

    fn run(&mut self, dt: Time, _: &Inputs<'_>, out: &mut Block<T>) {
        let passed = self.left.steps_of(dt).min(out.values().len() as u64);
        self.left -= dt * passed as i64;
        out.retain_range(0..passed as usize);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        inputs.any() || self.left <= Time::ZERO
    }
}

struct Unchanged<I: 'static, O: 'static> {
    wire: BoxWire<I, O>,
    /// As [`ends_once`](super::outlines::ends_once).
    ends_once: bool,
    has_ended: bool,
}

clone_in_place!([I, O] Unchanged<I, O> { wire, ends_once, has_ended });

impl<I: Value, O: Value> Operation for Unchanged<I, O> {
    type Out = O;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<O>) {
        let input = inputs.get::<I>(0);
        if input.steps().is_empty() {
            return out.clear();
        }
        self.wire.block(dt, &mut input.clone(), out);
        self.has_ended |= self.ends_once && !input.steps().has_gaps() && out.steps().has_gaps();
    }

    fn start(&mut self, setup: &mut Setup) {
        self.wire.start(setup);
    }

    /// The end of its input says nothing, since it may have a tail.
    fn has_ended(&self, _: Ended) -> bool {
        self.has_ended
    }
}
