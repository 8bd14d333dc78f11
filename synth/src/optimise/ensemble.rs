//! Arithmetic on terms that are each code of their own, so that they can run side by side.

use std::marker::PhantomData;

use wirework::{Block, Setup, Time, clone_in_place};

use super::arithmetic::{Combination, Number};
use super::code::Code;
use super::memory::Stack;
use super::operation::{Ended, Operation};
use super::slots::Inputs;
use crate::dsp::{Pausing, run_together};

pub struct Ensemble<T> {
    how: Combination,
    terms: Vec<Code>,
    value: PhantomData<T>,
}

clone_in_place!([T] Ensemble<T> { how, terms, value });

impl<T> Ensemble<T> {
    pub fn new(how: Combination, terms: Vec<Code>) -> Self {
        let value = PhantomData;
        Self { how, terms, value }
    }
}

impl<T: Number> Operation for Ensemble<T> {
    type Out = T;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        let (input, mut made, mut stack) = (inputs.get::<()>(0), Block::new(), Stack::new());
        if !input.steps().has_gaps() {
            let pausing = self
                .terms
                .iter_mut()
                .filter(|term| term.can_pause() && !term.has_ended());
            run_together(
                dt,
                input.steps().len(),
                pausing.map(|term| term as &mut dyn Pausing),
            );
        }
        let mut terms = self.terms.iter_mut();
        if let Some(first) = terms.next() {
            first.run(dt, input, out, &mut stack);
        }
        for term in terms {
            term.run(dt, input, &mut made, &mut stack);
            self.how.apply_to_blocks(out, &made, T::of(1.0));
        }
    }

    fn start(&mut self, setup: &mut Setup) {
        self.terms.iter_mut().for_each(|term| term.start(setup));
    }

    fn has_ended(&self, _: Ended) -> bool {
        let ended = self.terms.iter().map(Code::has_ended);
        ended.reduce(|first, later| self.how.has_ended(Ended { first, later })) == Some(true)
    }
}
