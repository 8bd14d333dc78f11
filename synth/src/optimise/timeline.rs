//! A mix of sounds that each wait for their time. Only those that are sounding cost anything.

use std::marker::PhantomData;

use wirework::outline::Arithmetic;
use wirework::{Block, Setup, Time, clone_in_place};

use super::arithmetic::{Combination, Number};
use super::code::Code;
use super::memory::Stack;
use super::operation::{Ended, Operation};
use super::slots::Inputs;
use crate::dsp::{Pausing, in_order, run_together};

const MIX: Combination = Combination::By(Arithmetic::Mix);

pub struct Timeline<T> {
    terms: Vec<Term>,
    /// Their numbers, in order of time.
    order: Vec<usize>,
    begun: usize,
    /// The first `count` are the terms that are sounding, in the order in which they are added.
    sounding: Vec<usize>,
    count: usize,
    elapsed: Time,
    value: PhantomData<T>,
}

clone_in_place!([T] Timeline<T> { terms, order, begun, sounding, count, elapsed, value });

struct Term {
    start: Time,
    code: Code,
}

clone_in_place!([] Term { start, code });

impl<T: Number> Timeline<T> {
    pub fn new(terms: Vec<(Time, Code)>) -> Self {
        let terms = Vec::from_iter(terms.into_iter().map(|(start, code)| Term { start, code }));
        let mut order = Vec::from_iter(0..terms.len());
        order.sort_unstable_by_key(|&term| terms[term].start);
        Self {
            sounding: vec![0; terms.len()],
            terms,
            order,
            begun: 0,
            count: 0,
            elapsed: Time::ZERO,
            value: PhantomData,
        }
    }

    /// Begins the terms that start within so many steps, and says on how many of those some term waits.
    fn begin_terms(&mut self, dt: Time, steps: usize) -> usize {
        let mut waited = 0;
        while let Some(&term) = self.order.get(self.begun) {
            let wait = (self.terms[term].start - self.elapsed).steps_of(dt);
            if wait >= steps as u64 {
                return steps;
            }
            let place = self.sounding[..self.count].partition_point(|&other| other < term);
            self.sounding.copy_within(place..self.count, place + 1);
            self.sounding[place] = term;
            (self.count, self.begun, waited) = (self.count + 1, self.begun + 1, wait as usize);
        }
        waited
    }
}

impl<T: Number> Operation for Timeline<T> {
    type Out = T;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        let (awake, mut input, mut stack) = (inputs.steps(0), Block::new(), Stack::new());
        let (old, waited) = (self.begun, self.begin_terms(dt, awake.count()));
        // Terms that were sounding already started before this.
        let first_new = self.order.get(old).map(|&term| self.terms[term].start);
        let is_new = |term: &Term| first_new.is_some_and(|first| term.start >= first);
        input.fill(awake, ());
        if !awake.has_gaps() {
            let sounding = in_order(&mut self.terms, &self.sounding[..self.count]);
            let pausing =
                sounding.filter(|term| term.start <= self.elapsed && term.code.can_pause());
            run_together(
                dt,
                awake.len(),
                pausing.map(|term| &mut term.code as &mut dyn Pausing),
            );
        }

        let (mut made, mut late) = (Block::new(), Block::new());
        out.silence(awake.len());
        for index in 0..std::mem::take(&mut self.count) {
            let term = &mut self.terms[self.sounding[index]];
            let wait = (term.start - self.elapsed).steps_of(dt) as usize;
            if is_new(term) && (wait > 0 || awake.has_gaps()) {
                let mut steps = awake.iter().enumerate().filter(|&(_, is_awake)| is_awake);
                let first = steps.nth(wait).map_or(awake.len(), |(step, _)| step);
                let rest = input.iter().skip(first).map(|step| step.copied()).collect();
                term.code.run::<(), T>(dt, &rest, &mut late, &mut stack);
                made.silence(first);
                made.append(&mut late);
            } else {
                term.code.run(dt, &input, &mut made, &mut stack);
            }
            MIX.apply_to_blocks(out, &made, T::of(1.0));
            self.sounding[self.count] = self.sounding[index];
            self.count += usize::from(!term.code.has_ended());
        }
        // Those that wait give 0. Wherever in the sum they come, one 0 does as well as all.
        made.fill(awake, T::default());
        made.retain_range(0..waited);
        MIX.apply_to_blocks(out, &made, T::of(1.0));
        self.elapsed += dt * awake.count() as i64;
    }

    fn start(&mut self, setup: &mut Setup) {
        self.terms
            .iter_mut()
            .for_each(|term| term.code.start(setup));
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.count == 0 && (inputs.any() || self.begun == self.order.len())
    }
}
