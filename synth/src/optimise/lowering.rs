//! From a tree of wires to a graph.
//!
//! Parts are added from left to right, and a kernel after its parameters, so they draw their seeds
//! in the tree's order.

use std::mem;

use wirework::Time;
use wirework::outline::{AnyBox, Arithmetic, Child, Outline};

use super::arithmetic::{Combination, with_number};
use super::cascade::join_filters;
use super::code::Code;
use super::ensemble::Ensemble;
use super::graph::{Graph, INPUT, Id};
use super::outlines::{ends_once, has_lane, kind_of, kinds_of, silence_of, wait_of};
use super::slots::{Kind, with_kind};
use super::timeline::Timeline;
use super::{MOST_NESTED, Optimiser};
use crate::Stereo;
use crate::dsp::{Leaf, as_leaf};

/// With so many terms that wait, a mix is worth a timeline, across which nothing is shared.
const MANY_LATE: usize = 4;

pub struct Lowering<'a> {
    optimiser: &'a mut Optimiser,
    graph: Graph,
    /// A timeline does the waiting that the wire begins with.
    is_waited_for: bool,
    /// The wire is the whole sound.
    pub is_whole: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(optimiser: &'a mut Optimiser, input: Kind) -> Self {
        optimiser.nesting += 1;
        Self {
            optimiser,
            graph: Graph::new(input),
            is_waited_for: false,
            is_whole: false,
        }
    }

    /// The code of a wire that has a [kind](kind_of), and that kind. The wire is spent.
    pub fn finish(mut self, wire: Child) -> (Code, Kind) {
        let result = self.lower(wire, INPUT);
        let kind = self.graph.kind(result);
        (self.into_code(result), kind)
    }

    fn into_code(mut self, result: Id) -> Code {
        self.optimiser.nesting -= 1;
        join_filters(&mut self.graph, result);
        let may_pause = self.graph.has_lanes && self.optimiser.take_lane();
        Code::new(self.graph, result, self.is_whole || may_pause)
    }

    fn lower(&mut self, wire: Child, input: Id) -> Id {
        const CHECKED: &str = "the wire has a kind";
        match wire.outline() {
            Outline::Boxed(boxed) => self.boxed(boxed, input).expect(CHECKED),
            Outline::Foreign(node, view) => self.leaf(as_leaf(node, view).expect(CHECKED), input),
            Outline::Identity => input,
            Outline::Constant(value) => {
                let kind = Kind::of_id((*value).type_id()).expect(CHECKED);
                self.graph.any_constant(value, kind, input)
            }
            Outline::Lasting(duration) => {
                let lasting = |graph: &mut Graph, value| graph.lasting(value, duration);
                let constant = self.graph.sifted_constant(input, lasting);
                constant.unwrap_or_else(|| lasting(&mut self.graph, input))
            }
            Outline::Chain(first, second) => {
                let between = self.lower(first, input);
                self.lower(second, between)
            }
            Outline::Converted(wire, to) => {
                let value = self.lower(wire, input);
                self.graph.converted(value, Kind::of_id(to).expect(CHECKED))
            }
            Outline::Negated(wire) => {
                let value = self.lower(wire, input);
                self.graph.negated(value)
            }
            Outline::WithNumber {
                arithmetic,
                wire,
                number,
                on_left,
            } => {
                let value = self.lower(wire, input);
                let number = self
                    .graph
                    .any_constant(number, self.graph.kind(value), value);
                let (left, right) = if on_left {
                    (number, value)
                } else {
                    (value, number)
                };
                self.graph
                    .combined(Combination::By(arithmetic), left, right)
            }
            Outline::Terms(arithmetic, terms) => {
                self.terms(arithmetic, terms, input).expect(CHECKED)
            }
            Outline::Or(wire, fallback) => {
                let (value, fallback) = (self.lower(wire, input), self.lower(fallback, input));
                self.graph.combined(Combination::Or, value, fallback)
            }
            Outline::Then(_, sound) if mem::take(&mut self.is_waited_for) => {
                self.lower(sound, input)
            }
            Outline::Then(silence, sound) => {
                let start = silence_of(silence).expect(CHECKED);
                let term = Lowering::new(self.optimiser, Kind::Event).finish(sound);
                let kind = term.1;
                self.timeline(vec![(start, term.0)], kind, input)
            }
            Outline::Around(_) | Outline::Stepping(_) | Outline::Mapped(_) | Outline::Unknown => {
                unreachable!("{CHECKED}")
            }
        }
    }

    fn boxed(&mut self, boxed: &mut dyn AnyBox, input: Id) -> Option<Id> {
        let [from, to] = kinds_of(boxed.types())?;
        let may_open = self.optimiser.nesting <= MOST_NESTED || self.is_waited_for;
        if may_open && kind_of(boxed, from).is_some() {
            return Some(self.lower(boxed, input));
        }
        let ends_once = ends_once(boxed);
        self.optimiser.rewrite(boxed);
        Some(self.graph.unchanged(boxed, input, to, ends_once))
    }

    fn leaf(&mut self, leaf: &mut dyn Leaf, input: Id) -> Id {
        let facts = leaf.facts();
        self.optimiser.rewrite_notes(leaf);
        let (mut packed, mut controls) = (input, Vec::new());
        if facts.rings {
            self.optimiser.rewrite_all(leaf.controls());
        } else if facts.fixed.contains(&None) {
            // A source's parameters see its input, and a processor's only its steps.
            let sees_values = facts.is_source && self.graph.kind(input) != Kind::Event;
            let seen = if sees_values {
                input
            } else {
                self.graph.ticks(input)
            };
            packed = self.graph.packed(seen);
            controls.extend(
                leaf.controls()
                    .into_iter()
                    .map(|wire| self.lower(wire, packed)),
            );
        }
        match Kind::of_id(facts.types[1]) {
            Some(Kind::Stereo) => self.graph.kernel::<Stereo>(leaf, input, (packed, controls)),
            _ => self.graph.kernel::<f32>(leaf, input, (packed, controls)),
        }
    }

    fn terms(&mut self, arithmetic: Arithmetic, mut terms: Vec<Child>, input: Id) -> Option<Id> {
        if arithmetic == Arithmetic::Mix && self.graph.kind(input) == Kind::Event {
            let waits: Vec<_> = terms.iter_mut().map(|term| wait_of(*term)).collect();
            if waits.iter().flatten().count() >= MANY_LATE {
                return self.late_terms(terms, waits, input);
            }
        }
        if self.graph.kind(input) == Kind::Event {
            let with_lanes = terms
                .iter_mut()
                .filter_map(|term| has_lane(*term).then_some(()));
            if with_lanes.count() > 1 {
                return self.ensemble(arithmetic, terms, input);
            }
        }
        let mut total = None;
        for term in terms {
            let term = self.lower(term, input);
            total = Some(total.map_or(term, |total| {
                self.graph
                    .combined(Combination::By(arithmetic), total, term)
            }));
        }
        total
    }

    fn ensemble(&mut self, arithmetic: Arithmetic, mut terms: Vec<Child>, input: Id) -> Option<Id> {
        let kinds = terms.iter_mut().map(|term| kind_of(*term, Kind::Event));
        let kind = kinds.max()??;
        let codes = terms.into_iter().map(|term| {
            let mut lowering = Lowering::new(self.optimiser, Kind::Event);
            let value = lowering.lower(term, INPUT);
            let value = lowering.graph.converted(value, kind);
            lowering.into_code(value)
        });
        let (how, codes) = (Combination::By(arithmetic), codes.collect());
        Some(
            with_number!(kind, T => self.graph.add(Ensemble::<T>::new(how, codes), vec![input], None)),
        )
    }

    /// There are more than two, so they are all of one kind.
    fn late_terms(&mut self, terms: Vec<Child>, waits: Vec<Option<Time>>, input: Id) -> Option<Id> {
        let (mut codes, mut kind) = (Vec::new(), None);
        for (term, wait) in terms.into_iter().zip(waits) {
            let mut lowering = Lowering::new(self.optimiser, Kind::Event);
            lowering.is_waited_for = wait.is_some();
            let (code, its_kind) = lowering.finish(term);
            codes.push((wait.unwrap_or_default(), code));
            kind = Some(its_kind);
        }
        Some(self.timeline(codes, kind?, input))
    }

    fn timeline(&mut self, terms: Vec<(Time, Code)>, kind: Kind, input: Id) -> Id {
        with_number!(kind, T => self.graph.add(Timeline::<T>::new(terms), vec![input], None))
    }
}
