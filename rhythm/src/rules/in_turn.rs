use std::sync::Arc;

use smallvec::SmallVec;
use wirework::{Description, Node, Setup, Time, Wire};

use crate::Happening;

/// Runs `rule` on one note at a time, in order, and lists what each gives as it is settled.
///
/// A note is settled when its wire produces. The next then sees the same passing of time, so one
/// long step can settle many. It never sees the same press. Snapshots share the list of notes.
///
/// The input is a [`Happening`], or a pair of one and anything else.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::rules::*};
/// let passed = in_turn([1.0, 2.0, 3.0].map(Time::from_secs), |time| past(constant(time)));
/// let waits = [0.5, 2.5, 9.0].map(|secs| Happening::Until(Time::from_secs(secs)));
/// assert_eq!(passed.map(|times| times.len()).trace(0.0, waits), [0, 2, 1].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn in_turn<T: Clone, N, F>(notes: impl Into<Arc<[T]>>, rule: F) -> Wire<InTurn<T, N, F>>
where
    N: Node<In: Clone + Into<Happening>>,
    F: Fn(T) -> Wire<N>,
{
    let notes = notes.into();
    Wire::new(InTurn {
        waiting: notes.first().cloned().map(&rule),
        notes,
        settled: 0,
        rule,
        seeds: Setup::default(),
    })
}

/// The node of [`in_turn`].
pub struct InTurn<T, N, F> {
    notes: Arc<[T]>,
    settled: usize,
    /// The wire of the first note that is not settled.
    waiting: Option<Wire<N>>,
    rule: F,
    seeds: Setup,
}

wirework::clone_in_place!([T, N: Clone, F: Clone] InTurn<T, N, F> { notes, settled, waiting, rule, seeds });

impl<T, N: Node, F> InTurn<T, N, F> {
    fn start_waiting(&mut self) {
        if let Some(waiting) = &mut self.waiting {
            waiting.start(&mut self.seeds.branch());
        }
    }
}

impl<T: Clone, N, F> Node for InTurn<T, N, F>
where
    N: Node<In: Clone + Into<Happening>>,
    F: Fn(T) -> Wire<N>,
{
    type In = N::In;
    type Out = SmallVec<[N::Out; 2]>;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<Self::Out> {
        let mut results = SmallVec::new();
        while let Some(waiting) = &mut self.waiting
            && let Some(result) = waiting.step(dt, input.clone())
        {
            results.push(result);
            self.settled += 1;
            self.waiting = self.notes.get(self.settled).cloned().map(&self.rule);
            self.start_waiting();
            if let Happening::Press(_) = input.clone().into() {
                break;
            }
        }
        Some(results)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        self.start_waiting();
    }

    fn describe(&self) -> Description {
        let in_turn = Description::new("in_turn").parameter("settled", self.settled);
        self.waiting.iter().fold(in_turn, Description::child)
    }
}
