use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use wirework::input::Input;
use wirework::{IntoTime, Node, Runner, Setup, Time, Wire};

use crate::played::Played;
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
    pub(crate) settings: Settings<N>,
    pub(crate) inputs: S,
}

#[derive(Debug)]
pub struct Settings<N: Node> {
    wire: Wire<N>,
    dt: Time,
    steps: usize,
    cases: u32,
    seed: u64,
}

/// Runs a game on inputs, and says what is wrong at the first step that breaks a rule.
pub type Fault<'f, N> =
    &'f dyn Fn(Runner<N>, &mut dyn Iterator<Item = &<N as Node>::In>) -> Option<String>;

/// Where a trial's inputs come from: a strategy, or a run that was played.
pub trait Cases<N: Node> {
    fn search(&self, settings: &Settings<N>, fault: Fault<N>) -> Result<(), Failure<N::In>>;
}

impl<N: Node<In: Clone + Debug> + Clone, S: Strategy<Value = N::In>> Trial<N, S> {
    /// A trial of 256 cases, each of up to 1,200 steps of 1/120 s.
    pub fn new(wire: Wire<N>, inputs: S) -> Self {
        let settings = Settings::new(wire, Time::from_secs(1.0 / 120.0));
        Self { settings, inputs }
    }

    /// Sets the length of a step.
    pub fn dt(mut self, dt: impl IntoTime) -> Self {
        self.settings.dt = dt.into_time();
        self
    }

    /// Sets the most steps in a case.
    pub fn steps(mut self, steps: usize) -> Self {
        self.settings.steps = steps.max(1);
        self
    }

    /// Sets how many cases it tries.
    pub fn cases(mut self, cases: u32) -> Self {
        self.settings.cases = cases;
        self
    }

    /// Picks other cases.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }
}

impl<N: Node<In = Input<A>> + Clone, A: Copy + PartialEq + Debug> Trial<N, Played<N>> {
    /// A trial of any wire on given inputs, such as a [replay's](wirework::replay::Replay::inputs).
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_test::Trial};
    /// let keys = ["l", "", "j", "jr", "r", "", "j", "l"].iter().scan(Input::default(), |keys, held| {
    ///     *keys = keys.then_holding(held.chars());
    ///     Some(keys.clone())
    /// });
    /// let jumps = when(|keys: &Input<char>| keys.pressed('j')).count();
    /// let failure = Trial::played(jumps, 0, 0.1, keys).never(|_, jumps| jumps == Some(&2)).unwrap_err();
    /// let held: Vec<_> = failure.inputs().iter().map(|keys| keys.held('j')).collect();
    /// assert_eq!(held, [true, false, true]);
    /// ```
    pub fn played(
        wire: Wire<N>,
        seed: u64,
        dt: impl IntoTime,
        inputs: impl IntoIterator<Item = Input<A>>,
    ) -> Self {
        let settings = Settings::new(wire, dt.into_time());
        let runs = vec![(settings.start(seed), inputs.into_iter().collect())];
        Self {
            settings,
            inputs: Played { seed, runs },
        }
    }
}

impl<N: Node<In: Clone + Debug> + Clone, S: Cases<N>> Trial<N, S> {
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
                        .map(|waited| waited + self.settings.dt)
                        .or(cause(input, output).then_some(Time::ZERO))
                        .filter(|_| !effect(input, output));
                    waited.is_none_or(|waited| waited + self.settings.dt <= limit)
                }
            },
        )
    }

    fn check<W: FnMut(&N::In, Option<&N::Out>) -> bool>(
        &self,
        reason: &str,
        watcher: impl Fn() -> W,
    ) -> Result<(), Failure<N::In>> {
        self.inputs.search(&self.settings, &|mut game, inputs| {
            let mut holds = watcher();
            let mut steps = (1..).zip(inputs);
            let (step, _) = steps.find(|(_, input)| {
                !holds(
                    input,
                    game.step(self.settings.dt, (*input).clone()).as_ref(),
                )
            })?;
            Some(format!("{reason} on step {step}"))
        })
    }
}

impl<N: Node + Clone> Settings<N> {
    pub(crate) fn new(wire: Wire<N>, dt: Time) -> Self {
        Self {
            wire,
            dt,
            steps: 1200,
            cases: 256,
            seed: 0,
        }
    }

    fn start(&self, seed: u64) -> Runner<N> {
        Runner::with_setup(self.wire.clone(), Setup::new(seed).with_step(self.dt))
    }
}

impl<N: Node<In: Clone + Debug> + Clone, S: Strategy<Value = N::In>> Cases<N> for S {
    fn search(&self, settings: &Settings<N>, fault: Fault<N>) -> Result<(), Failure<N::In>> {
        // Holds of every scale, from a tap to a quarter of the case.
        let longest = (settings.steps / 4).max(1);
        let hold = (0..=longest.ilog2(), 0..longest)
            .prop_map(|(scale, steps)| 1 + steps.min((1 << scale) - 1));
        let most = settings.steps;
        let inputs = vec((self, hold), 1..=64).prop_map(move |holds| {
            holds
                .into_iter()
                .flat_map(|(input, steps)| std::iter::repeat_n(input, steps))
                .take(most)
                .collect()
        });
        search(settings.cases, settings.seed, inputs, |inputs, seed| {
            fault(settings.start(seed), &mut inputs.iter())
        })
    }
}
