//! Code as a wire.

use std::any::Any;
use std::marker::PhantomData;

use wirework::outline::Outline;
use wirework::{Block, Description, Node, Setup, Time, Wire, clone_in_place};

use super::code::Code;
use super::memory::Stack;
use super::slots::{Kind, Value, with_kind};
use crate::dsp::outline_of_pausing;

impl Code {
    /// The code as a `BoxWire` between two kinds.
    pub fn into_wire(self, input: Kind, output: Kind) -> Box<dyn Any> {
        with_kind!(input, I => with_kind!(output, O => {
            let types = PhantomData;
            Box::new(Wire::new(Program::<I, O> { code: self, types }).boxed())
        }))
    }
}

struct Program<I, O> {
    code: Code,
    types: PhantomData<fn(I) -> O>,
}

clone_in_place!([I, O] Program<I, O> { code, types });

impl<I: Value, O: Value> Program<I, O> {
    fn run_one(&mut self, dt: Time, step: Option<I>) -> Option<O> {
        let (mut input, mut out) = (Block::new(), Block::new());
        input.push(step);
        self.code.run(dt, &input, &mut out, &mut Stack::new());
        out.values().first().copied()
    }
}

impl<I: Value, O: Value> Node for Program<I, O> {
    type In = I;
    type Out = O;

    fn step(&mut self, dt: Time, input: I) -> Option<O> {
        self.run_one(dt, Some(input))
    }

    fn start(&mut self, setup: &mut Setup) {
        self.code.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<O> {
        self.run_one(dt, None)
    }

    fn block(&mut self, dt: Time, input: &mut Block<I>, out: &mut Block<O>) {
        self.code.run(dt, input, out, &mut Stack::new());
    }

    fn describe(&self) -> Description {
        Description::new("program")
    }

    fn outline(&mut self) -> Outline<'_> {
        if self.code.can_pause() && I::KIND == Kind::Event {
            outline_of_pausing(&mut self.code)
        } else {
            Outline::Unknown
        }
    }
}
