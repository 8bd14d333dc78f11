//! Sources and processors as parts of a graph, where equal ones are one.

use std::any::Any;

use wirework::outline::Arithmetic;
use wirework::{Block, Setup, Time};

use super::arithmetic::{Combination, Number};
use super::cascade::Cascade;
use super::graph::{Graph, Id, Key};
use super::operation::{Ended, Operation};
use super::slots::Inputs;
use crate::AudioFrame;
use crate::dsp::{Lane, Leaf, Nature, Stage};
use crate::processors::filter::Section;

impl Graph {
    /// Adds a leaf whose moving parameters are `controls`, which were made from `packed`.
    pub fn kernel<F: AudioFrame + Number>(
        &mut self,
        leaf: &mut dyn Leaf,
        input: Id,
        (packed, controls): (Id, Vec<Id>),
    ) -> Id {
        let facts = leaf.facts();
        self.has_lanes |= facts.has_lane;
        let is_known = facts.is_fresh && !facts.rings;
        let key = Key {
            code: facts.kernel,
            name: facts.name,
            numbers: Vec::from_iter(facts.fixed.iter().map(|value| value.map(f64::to_bits))),
        };
        let with_controls = |first: Id| [&[first], &controls[..]].concat();
        let is_steady = matches!(facts.nature, Nature::Endless | Nature::Pure)
            && controls
                .iter()
                .all(|&control| self.clock(control) == self.clock(packed));

        let mut add = |graph: &mut Self, input: Id| {
            let (inputs, clock) = (with_controls(input), is_steady.then(|| graph.clock(input)));
            if let Some(section) = leaf.core().downcast_mut::<Section>().filter(|_| is_known) {
                return graph.add(Cascade::<F>::new(section.clone()), inputs, clock);
            }
            let stage = *leaf.stage().downcast().expect("`F` is the leaf's frame");
            if facts.is_source {
                let clears = facts.nature != Nature::Pure;
                graph.add(Generate::<F> { stage, clears }, inputs, clock)
            } else {
                graph.add(Process::<F> { stage }, inputs, clock)
            }
        };

        let input = if facts.is_source {
            self.ticks(input)
        } else {
            input
        };
        match facts.nature {
            Nature::Pure if is_known => {
                self.share(key, with_controls(input), |graph| add(graph, input))
            }
            // The first sound with this envelope is shaped directly. The rest share one block of
            // gains, which is what the envelope makes of ones.
            Nature::Gain if is_known => {
                let (mut is_first, ticks) = (false, self.ticks(input));
                let first = self.share(key.clone(), with_controls(ticks), |graph| {
                    is_first = true;
                    add(graph, input)
                });
                if is_first {
                    return first;
                }
                let ones = self.constant(F::of(1.0), ticks);
                let gains = self.share(key, with_controls(ones), |graph| add(graph, ones));
                let shaped = self.combined(Combination::By(Arithmetic::Times), input, gains);
                self.parts[shaped].clock = self.clock(gains);
                shaped
            }
            _ => add(self, input),
        }
    }
}

impl<F: 'static> Clone for Box<dyn Stage<F>> {
    fn clone(&self) -> Self {
        self.copy()
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.copy_from(&**source) {
            *self = source.copy();
        }
    }
}

fn lane_of<'a, F: Number>(
    stage: &'a mut dyn Stage<F>,
    inputs: &Inputs<'a>,
    out: &'a mut Block<F>,
) -> Option<Lane<'a>> {
    let out: &mut Block<f32> = (out as &mut dyn Any).downcast_mut()?;
    if out.values().is_empty() || out.steps().has_gaps() {
        return None;
    }
    stage.lane(&|control| inputs.get(1 + control), out.values_mut())
}

struct Generate<F> {
    stage: Box<dyn Stage<F>>,
    /// Whether its frames must arrive silent.
    clears: bool,
}

wirework::clone_in_place!([F: 'static] Generate<F> { stage, clears });

impl<F: Number> Operation for Generate<F> {
    type Out = F;
    const MAY_HAVE_LANE: bool = true;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<F>) {
        if self.clears {
            out.clear();
        }
        out.reshape(inputs.get::<()>(0).steps(), F::default());
        self.stage.run(dt, &|control| inputs.get(1 + control), out);
    }

    fn lane<'a>(&'a mut self, inputs: &Inputs<'a>, out: &'a mut Block<F>) -> Option<Lane<'a>> {
        out.reshape(inputs.get::<()>(0).steps(), F::default());
        lane_of(&mut *self.stage, inputs, out)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.stage.start(setup);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.stage.has_ended(inputs.any())
    }
}

struct Process<F> {
    stage: Box<dyn Stage<F>>,
}

wirework::clone_in_place!([F: 'static] Process<F> { stage });

impl<F: Number> Operation for Process<F> {
    type Out = F;
    const MAY_HAVE_LANE: bool = true;
    const IN_PLACE: bool = true;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<F>) {
        self.stage.run(dt, &|control| inputs.get(1 + control), out);
    }

    fn lane<'a>(&'a mut self, inputs: &Inputs<'a>, out: &'a mut Block<F>) -> Option<Lane<'a>> {
        lane_of(&mut *self.stage, inputs, out)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.stage.start(setup);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.stage.has_ended(inputs.any())
    }
}
