//! Things that are allowed, and are seldom meant.

use std::collections::BTreeSet;

use wirework::{Block, BoxWire, MAX_BLOCK, Setup, Time};

use super::{Builder, Built, Signal, Value, with_wire};
use crate::patch::error::{Fault, Result};
use crate::patch::syntax::{Expr, Span};
use crate::processors::delays::LONGEST_MOVING_ECHO;

/// A probe runs a part by itself, in steps of a millisecond.
const STEP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 1000);
/// The most steps of one probe, and of them all.
const MOST_STEPS: usize = 600_000;
const ALL_STEPS: usize = 4_000_000;
/// A cut of fewer steps is not worth a warning.
const LEAST_CUT: usize = 20;

#[derive(Default)]
pub struct Checks {
    /// Whether the stage that is being built has made use of its input.
    hears: bool,
    /// For how long its input is sure to go on.
    pub input_lasts: Time,
    /// The places that have been probed, which an instrument's would be for every note.
    probed: BTreeSet<(usize, usize)>,
    steps: usize,
}

impl Checks {
    pub fn input_lasts<I: Signal>(&self) -> Time {
        if I::HAS_VALUE {
            self.input_lasts
        } else {
            Time::MAX
        }
    }

    pub fn hear<I: Signal>(&mut self) {
        self.hears |= I::HAS_VALUE;
    }

    /// How many steps a wire lasts, if it is seen to end. `watch` is given its blocks.
    fn probe<I: Signal, T: Signal>(
        &mut self,
        mut wire: BoxWire<I, T>,
        input_steps: usize,
        most: usize,
        mut watch: impl FnMut(usize, &[T]),
    ) -> Option<usize> {
        wire.start(&mut Setup::new(0).with_step(STEP));
        for done in (0..most.min(ALL_STEPS.saturating_sub(self.steps))).step_by(MAX_BLOCK) {
            let inputs =
                (done..done + MAX_BLOCK).map(|step| (step < input_steps).then_some(I::PROBE));
            let mut out = Block::new();
            wire.block(STEP, &mut inputs.collect(), &mut out);
            self.steps += MAX_BLOCK;
            watch(done, out.values());
            if let Some(end) = out.steps().first_gap() {
                return Some(done + end);
            }
        }
        None
    }
}

impl<'a> Builder<'a> {
    /// Builds what is to the right of a `>>`.
    pub(super) fn build_fed<I: Signal>(&mut self, stage: &'a Expr) -> Result<Built<I>> {
        let outer = std::mem::take(&mut self.checks.hears);
        let built = self.build(stage)?;
        if !std::mem::replace(&mut self.checks.hears, outer) && I::HAS_VALUE {
            self.warn_of_ignored_input(&built);
        }
        Ok(built)
    }

    fn warn_of_ignored_input<I: Signal>(&mut self, Built { value, span, .. }: &Built<I>) {
        let written = &self.materials.files.text[span.clone()];
        let written = if written.len() < 24 && !written.contains(char::is_control) {
            written
        } else {
            "…"
        };
        let (message, help) = match value {
            Value::Number(_) => (
                "this is a number, so it replaces the sound before it with a constant",
                format!("to change the level, multiply: `(…) * {written}`, or `… >> identity() * {written}`"),
            ),
            _ => (
                "this ignores its input, so the sound before it is not heard",
                "to play both, use `mix([a, b])`; one after the other, `a.then(b)`; to use the input inside it, `identity()`".into(),
            ),
        };
        self.warn(Fault::new(span, message).help(help));
    }

    /// A sum ends with its shortest term. That is meant to stop an endless one, but seldom one that
    /// would have ended by itself.
    pub(super) fn check_sum<'t, I: Signal>(&mut self, terms: impl Iterator<Item = &'t Built<I>>) {
        let input_lasts = self.checks.input_lasts::<I>();
        let may_end = |term: &&Built<I>| {
            term.value.number().is_none() && term.lasts.min(input_lasts) < Time::MAX
        };
        let terms: Vec<_> = terms.filter(may_end).collect();
        if terms.len() < 2 || !self.should_probe(&(terms[0].span.start..terms[1].span.end)) {
            return;
        }
        let input_steps = input_lasts.steps_of(STEP).clamp(100, MOST_STEPS as u64) as usize;
        let ends = terms.iter().filter_map(|term| {
            let steps = with_wire!(term.value.clone(), wire => self.checks.probe(wire, input_steps, MOST_STEPS, |_, _| ()));
            Some((steps?, &term.span))
        });
        let ends: Vec<_> = ends.collect();
        let steps = |&&(steps, _): &&(usize, &Span)| steps;
        if let (Some((first, _)), Some((last, span))) =
            (ends.iter().min_by_key(steps), ends.iter().max_by_key(steps))
            && *first > 0
            && last - first > LEAST_CUT
        {
            let cut = (STEP * (last - first) as i64).as_secs();
            self.warn(
                Fault::new(span, format!("the last {cut:.2} s of this are cut off, because a sum ends with its shortest term"))
                    .help("`mix([a, b])` adds sounds too, and ends with the longest"),
            );
        }
    }

    pub(super) fn check_delay<I: Signal>(&mut self, delay: &BoxWire<(), f32>, span: &Span) {
        if !self.should_probe(span) {
            return;
        }
        let steps = self
            .checks
            .input_lasts::<I>()
            .steps_of(STEP)
            .clamp(1000, MOST_STEPS as u64);
        let mut passed = None;
        self.checks
            .probe(delay.clone(), usize::MAX, steps as usize, |done, delays| {
                let over = delays
                    .iter()
                    .position(|&delay| f64::from(delay) > LONGEST_MOVING_ECHO);
                passed = passed.or(over.map(|step| (STEP * (done + step) as i64).as_secs()));
            });
        if let Some(at) = passed {
            self.warn(
                Fault::new(span, format!("a delay that is a wire is held to {LONGEST_MOVING_ECHO} s, and this one is longer at {at:.2} s"))
                    .help("a delay that is a plain number may be up to 60 s"),
            );
        }
    }

    fn should_probe(&mut self, span: &Span) -> bool {
        self.findings.has_parts_to_probe = true;
        self.request.probes && self.checks.probed.insert((span.start, span.end))
    }

    fn warn(&mut self, warning: Fault) {
        self.findings
            .warnings
            .entry(warning.span.start)
            .or_insert(warning);
    }
}
