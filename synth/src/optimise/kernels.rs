//! Sources and processors as parts of a graph, where equal ones are one.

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
            let (clears, has_lane) = (facts.nature != Nature::Pure, facts.has_lane);
            if facts.is_source {
                graph.add(
                    Staged::<F, true> {
                        stage,
                        clears,
                        has_lane,
                    },
                    inputs,
                    clock,
                )
            } else {
                graph.add(
                    Staged::<F, false> {
                        stage,
                        clears,
                        has_lane,
                    },
                    inputs,
                    clock,
                )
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

/// A source or a processor.
struct Staged<F, const IS_SOURCE: bool> {
    stage: Box<dyn Stage<F>>,
    /// Whether a source's frames must arrive silent.
    clears: bool,
    has_lane: bool,
}

wirework::clone_in_place!([F: 'static, const IS_SOURCE: bool] Staged<F, IS_SOURCE> { stage, clears, has_lane });

impl<F: Number, const IS_SOURCE: bool> Staged<F, IS_SOURCE> {
    #[inline(always)]
    fn prepare(&self, inputs: &Inputs<'_>, out: &mut Block<F>) {
        if IS_SOURCE {
            if self.clears {
                out.clear();
            }
            out.reshape(inputs.get::<()>(0).steps(), F::default());
        }
    }
}

impl<F: Number, const IS_SOURCE: bool> Operation for Staged<F, IS_SOURCE> {
    type Out = F;
    const IN_PLACE: bool = !IS_SOURCE;

    fn run(&mut self, dt: Time, inputs: &Inputs<'_>, out: &mut Block<F>) {
        self.prepare(inputs, out);
        self.stage.run(dt, &|control| inputs.get(1 + control), out);
    }

    fn has_lane(&self) -> bool {
        self.has_lane
    }

    fn run_up_to_lane<'a>(
        &'a mut self,
        dt: Time,
        inputs: &Inputs<'a>,
        out: &'a mut Block<F>,
    ) -> Option<Lane<'a>> {
        self.prepare(inputs, out);
        self.stage
            .run_up_to_lane(dt, &|control| inputs.get(1 + control), out)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.stage.start(setup);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.stage.has_ended(inputs.any())
    }
}
