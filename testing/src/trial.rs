use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use wirework::{IntoTime, Node, Runner, Setup, Time, Wire};

use crate::search::{Failure, search};

/// Runs a wire on random inputs, looking for one that breaks a rule, and shrinks that to a short one.
///
/// Each input is held for a random number of steps, as a key would be. The same trial always tries
/// the same cases.
///
/// ```
/// # use {wirework::prelude::*, wirework_test::{Trial, proptest::prelude::any}};
/// let gun = when(|held: &bool| *held).throttle(0.25);
/// let trial = Trial::new(gun, any::<bool>()).dt(0.05);
/// trial.never(|held, shot| shot.is_some() && !held).unwrap();
///
/// // A tap during the cool-down is lost.
/// let failure = trial.eventually_within(0.3, |held, _| *held, |_, shot| shot.is_some()).unwrap_err();
/// assert_eq!(failure.inputs().len(), 8);
/// ```
#[derive(Debug)]
#[must_use]
pub struct Trial<N: Node, S> {
    wire: Wire<N>,
    inputs: S,
    dt: Time,
    steps: usize,
    cases: u32,
    seed: u64,
}

impl<N: Node<In: Clone + Debug> + Clone, S: Strategy<Value = N::In>> Trial<N, S> {
    /// A trial of 256 cases, each of up to 1,200 steps of 1/120 s.
    pub fn new(wire: Wire<N>, inputs: S) -> Self {
        Self {
            wire,
            inputs,
            dt: Time::from_secs(1.0 / 120.0),
            steps: 1200,
            cases: 256,
            seed: 0,
        }
    }

    /// Sets the length of a step.
    pub fn dt(self, dt: impl IntoTime) -> Self {
        Self {
            dt: dt.into_time(),
            ..self
        }
    }

    /// Sets the most steps in a case.
    pub fn steps(self, steps: usize) -> Self {
        Self {
            steps: steps.max(1),
            ..self
        }
    }

    /// Sets how many cases it tries.
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Picks other cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Checks that something holds of each step's input and output.
    ///
    /// # Errors
    ///
    /// The shortest inputs found for which it fails.
    pub fn always(
        &self,
        test: impl Fn(&N::In, Option<&N::Out>) -> bool,
    ) -> Result<(), Failure<N::In>> {
        self.check("what should always hold did not", || {
            |input: &_, output: Option<&_>| test(input, output)
        })
    }

    /// Checks that something holds on no step.
    ///
    /// # Errors
    ///
    /// The shortest inputs found for which it fails.
    pub fn never(
        &self,
        test: impl Fn(&N::In, Option<&N::Out>) -> bool,
    ) -> Result<(), Failure<N::In>> {
        self.check("what should never happen did", || {
            |input: &_, output: Option<&_>| !test(input, output)
        })
    }

    /// Checks that after each step on which `cause` holds, `effect` holds on that step or within
    /// `limit` of it. A case that ends before the limit does not count against it.
    ///
    /// # Errors
    ///
    /// The shortest inputs found for which it fails.
    pub fn eventually_within(
        &self,
        limit: impl IntoTime,
        cause: impl Fn(&N::In, Option<&N::Out>) -> bool,
        effect: impl Fn(&N::In, Option<&N::Out>) -> bool,
    ) -> Result<(), Failure<N::In>> {
        let (limit, cause, effect) = (limit.into_time(), &cause, &effect);
        self.check(
            &format!("what should happen within {limit:?} had not"),
            || {
                let mut waited = None;
                move |input: &_, output: Option<&_>| {
                    waited = waited
                        .map(|waited| waited + self.dt)
                        .or(cause(input, output).then_some(Time::ZERO))
                        .filter(|_| !effect(input, output));
                    waited.is_none_or(|waited| waited + self.dt <= limit)
                }
            },
        )
    }

    fn check<W: FnMut(&N::In, Option<&N::Out>) -> bool>(
        &self,
        reason: &str,
        watcher: impl Fn() -> W,
    ) -> Result<(), Failure<N::In>> {
        // Holds of every scale, from a tap to a quarter of the case.
        let longest = (self.steps / 4).max(1);
        let hold = (0..=longest.ilog2(), 0..longest)
            .prop_map(|(scale, steps)| 1 + steps.min((1 << scale) - 1));
        let most = self.steps;
        let inputs = vec((&self.inputs, hold), 1..=64).prop_map(move |holds| {
            holds
                .into_iter()
                .flat_map(|(input, steps)| std::iter::repeat_n(input, steps))
                .take(most)
                .collect()
        });
        search(self.cases, self.seed, inputs, |inputs, seed| {
            let (mut runner, mut holds) = (
                Runner::with_setup(self.wire.clone(), Setup::new(seed).with_step(self.dt)),
                watcher(),
            );
            let step = inputs
                .iter()
                .position(|input| !holds(input, runner.step(self.dt, input.clone()).as_ref()))?;
            Some(format!("{reason} on step {}", step + 1))
        })
    }
}
