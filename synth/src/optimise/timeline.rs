//! A mix of sounds that each wait for their time. Only those that are sounding cost anything.

use std::marker::PhantomData;

use wirework::outline::Arithmetic;
use wirework::{Block, Setup, Steps, Time, clone_in_place};

use super::arithmetic::{Combination, Number};
use super::code::Code;
use super::memory::Stack;
use super::operation::{Ended, Operation};
use super::slots::Inputs;
use crate::dsp::{Pausing, in_order, run_together};

const MIX: Combination = Combination::By(Arithmetic::Mix);

pub struct Timeline<T> {
    terms: Vec<Code>,
    /// Each term's start and number, in order of time.
    starts: Vec<(Time, usize)>,
    begun: usize,
    /// The first `count` are the terms that are sounding, in the order in which they are added.
    sounding: Vec<usize>,
    count: usize,
    elapsed: Time,
    value: PhantomData<T>,
}

clone_in_place!([T] Timeline<T> { terms, starts, begun, sounding, count, elapsed, value });

impl<T: Number> Timeline<T> {
    pub fn new(terms: Vec<(Time, Code)>) -> Self {
        let (times, terms): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        let mut starts: Vec<_> = times.into_iter().zip(0..).collect();
        starts.sort_unstable();
        Self {
            sounding: vec![0; terms.len()],
            terms,
            starts,
            begun: 0,
            count: 0,
            elapsed: Time::ZERO,
            value: PhantomData,
        }
    }

    /// Gives the number of steps until the next term starts.
    fn begin_due_terms(&mut self, dt: Time) -> u64 {
        while let Some(&(start, term)) = self.starts.get(self.begun) {
            if start > self.elapsed {
                return (start - self.elapsed).steps_of(dt);
            }
            let place = self.sounding[..self.count].partition_point(|&other| other < term);
            self.sounding.copy_within(place..self.count, place + 1);
            self.sounding[place] = term;
            (self.count, self.begun) = (self.count + 1, self.begun + 1);
        }
        u64::MAX
    }

    /// Mixes the terms that are sounding, over steps that are all values or all gaps.
    fn mix(&mut self, dt: Time, steps: Steps, out: &mut Block<T>) {
        let (mut input, mut made, mut stack) = (Block::new(), Block::new(), Stack::new());
        input.fill(steps, ());
        out.silence(steps.len());
        if !steps.has_gaps() {
            let sounding = in_order(&mut self.terms, &self.sounding[..self.count]);
            let pausing = sounding.filter(|term| term.can_pause);
            run_together(
                dt,
                steps.len(),
                pausing.map(|term| term as &mut dyn Pausing),
            );
        }
        for index in 0..std::mem::take(&mut self.count) {
            let term = &mut self.terms[self.sounding[index]];
            term.run(dt, &input, &mut made, &mut stack);
            MIX.apply_to_blocks(out, &made, T::of(1.0));
            self.sounding[self.count] = self.sounding[index];
            self.count += usize::from(!term.has_ended());
        }
        // Those that wait give 0. Wherever in the sum they come, one 0 does as well as all.
        if self.begun < self.starts.len() {
            made.fill(steps, T::default());
            MIX.apply_to_blocks(out, &made, T::of(1.0));
        }
    }
}

impl<T: Number> Operation for Timeline<T> {
    type Out = T;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        let (awake, mut part) = (inputs.steps(0), Block::new());
        out.clear();
        while let done = out.steps().len()
            && done < awake.len()
        {
            let (mut rest, left) = (awake.iter().skip(done), awake.len() - done);
            let (is_awake, alike) = if awake.has_gaps() {
                let first = rest.next() == Some(true);
                (first, 1 + rest.take_while(|&step| step == first).count())
            } else {
                (true, left)
            };
            if is_awake {
                let len = self.begin_due_terms(dt).min(alike as u64);
                self.mix(dt, Steps::all(len as usize), &mut part);
                self.elapsed += dt * len as i64;
            } else {
                self.mix(dt, Steps::none(alike), &mut part);
            }
            out.append(&mut part);
        }
    }

    fn start(&mut self, setup: &mut Setup) {
        self.terms.iter_mut().for_each(|term| term.start(setup));
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.count == 0 && (inputs.any() || self.begun == self.starts.len())
    }
}
