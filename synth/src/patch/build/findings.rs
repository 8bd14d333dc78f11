//! What building a patch finds out about it, besides its wires.

use std::collections::BTreeMap;

use wirework::Time;

use super::{Builder, Built, Signal, Value, arithmetic};
use crate::patch::error::{Fault, Result};
use crate::patch::syntax::{Call, Expr, Kind, Operator, Span};

/// What is wanted of a build, beyond the usual.
#[derive(Default)]
pub struct Request {
    /// Whether to run the parts that can be judged only by running them.
    pub probes: bool,
    /// Where the final mix starts.
    pub final_mix: Option<usize>,
    /// Which tracks of that are not muted, if any are.
    pub is_heard: Option<Box<IsHeard>>,
}

/// Takes a track's index, and how long it is sure to last.
pub type IsHeard = dyn Fn(usize, Time) -> bool;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// By their places.
    pub warnings: BTreeMap<usize, Fault>,
    pub has_parts_to_probe: bool,
    pub has_notes: bool,
    /// The start and end of each number and name that goes to make a pitch or a time.
    pub musical: BTreeMap<usize, usize>,
    /// Those of the final mix, and how long each is sure to last.
    pub tracks: Vec<(Span, Time)>,
    /// The latest start of any note within its own score.
    pub last_note: Option<Time>,
}

impl<'a> Builder<'a> {
    /// The value of an expression that is plain arithmetic.
    pub(super) fn plain<I: Signal>(&mut self, number: f64, expr: &'a Expr) -> (Value<I>, Time) {
        self.findings.has_notes |= matches!(expr.kind, Kind::Note(_));
        let mut parts = Vec::from_iter(self.is_musical.then_some(expr));
        while let Some(part) = parts.pop() {
            match &part.kind {
                Kind::Negate(operand) => parts.push(operand),
                Kind::Sum(first, rest) | Kind::Product(first, rest) => {
                    parts.push(first);
                    parts.extend(rest.iter().map(|(_, operand)| operand));
                }
                kind => {
                    let is_new = self
                        .findings
                        .musical
                        .insert(part.span.start, part.span.end)
                        .is_none();
                    if let (true, Kind::Name(index)) = (is_new, kind) {
                        parts.push(&self.tree.bindings[*index].1);
                    }
                }
            }
        }
        (Value::Number(number), Time::MAX)
    }

    pub(super) fn musically<T>(
        &mut self,
        is_musical: bool,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.is_musical;
        self.is_musical |= is_musical;
        let built = build(self);
        self.is_musical = outer;
        built
    }

    /// A muted track still runs, so that the others get the same noise and the same length.
    pub(super) fn solo<I: Signal>(
        &mut self,
        mix: &Call,
        tracks: Vec<Built<I>>,
    ) -> Result<Vec<Built<I>>> {
        if self.request.final_mix != Some(mix.span.start) {
            return Ok(tracks);
        }
        self.findings.tracks = tracks
            .iter()
            .map(|track| (track.span.clone(), track.lasts))
            .collect();
        let muted = tracks.into_iter().enumerate().map(|(index, track)| {
            if self
                .request
                .is_heard
                .as_ref()
                .is_none_or(|is_heard| is_heard(index, track.lasts))
            {
                return Ok(track);
            }
            let (lasts, span) = (track.lasts, track.span.clone());
            let zero = Built {
                value: Value::Number(0.0),
                lasts,
                span: span.clone(),
            };
            let value = arithmetic::product(track, vec![(Operator::Multiply, zero)])?;
            Ok(Built { value, lasts, span })
        });
        muted.collect()
    }
}
