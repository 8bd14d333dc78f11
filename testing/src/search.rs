use std::fmt::{self, Debug};
use std::ops::Range;

use proptest::prelude::{Strategy, TestCaseError, any};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// An input on which a rule was broken. `Debug` prints it readably, so a test
/// can simply `unwrap`.
#[derive(Clone, PartialEq)]
pub struct Failure<I> {
    pub(crate) reason: String,
    seed: u64,
    inputs: Vec<I>,
}

impl<I> Failure<I> {
    pub(crate) fn new(reason: String, seed: u64, inputs: Vec<I>) -> Self {
        Self {
            reason,
            seed,
            inputs,
        }
    }

    /// Tries doing `without` each stretch of the things that `count` counts, from long ones to short.
    pub(crate) fn cut_down(
        &mut self,
        count: impl Fn(&[I]) -> usize,
        without: impl Fn(&[I], Range<usize>) -> Option<Self>,
    ) {
        let mut left = count(&self.inputs);
        for length in (0..=left.max(1).ilog2()).rev().map(|scale| 1 << scale) {
            let mut from = 0;
            while from + length <= left {
                match without(&self.inputs, from..from + length) {
                    Some(smaller) => (left, *self) = (count(&smaller.inputs), smaller),
                    None => from += length,
                }
            }
        }
    }

    /// Each step's input.
    pub fn inputs(&self) -> &[I] {
        &self.inputs
    }

    /// The seed that the wire had, for [`Runner::seeded`](wirework::Runner::seeded).
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

impl<I: Debug> fmt::Display for Failure<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, with seed {} and these inputs:",
            self.reason, self.seed
        )?;
        let texts: Vec<_> = self
            .inputs
            .iter()
            .map(|input| format!("{input:?}"))
            .collect();
        texts
            .chunk_by(PartialEq::eq)
            .try_for_each(|run| write!(f, "\n{:>6} × {}", run.len(), run[0]))
    }
}

impl<I: Debug> Debug for Failure<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<I: Debug> std::error::Error for Failure<I> {}

/// Tries seeded cases, and gives the simplest on which `fault` finds something to say. That is
/// given each step's input, and a seed for the wire.
pub fn search<I: Clone + Debug>(
    cases: u32,
    seed: u64,
    inputs: impl Strategy<Value = Vec<I>>,
    fault: impl Fn(&[I], u64) -> Option<String>,
) -> Result<(), Failure<I>> {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..Config::default()
    };
    let test = |(inputs, seed): (Vec<I>, u64)| {
        fault(&inputs, seed).map_or(Ok(()), |reason| Err(TestCaseError::fail(reason)))
    };
    let mut failure = match TestRunner::new(config).run(&(inputs, any::<u64>()), test) {
        Ok(()) => return Ok(()),
        Err(TestError::Fail(reason, (inputs, seed))) => Failure {
            reason: reason.to_string(),
            seed,
            inputs,
        },
        Err(gave_up) => panic!("{gave_up}"),
    };
    // proptest simplifies the values, but leaves stretches of steps that the failure can do without.
    let seed = failure.seed;
    failure.cut_down(<[_]>::len, |inputs, cut| {
        let inputs = [&inputs[..cut.start], &inputs[cut.end..]].concat();
        Some(Failure::new(fault(&inputs, seed)?, seed, inputs))
    });
    Err(failure)
}
