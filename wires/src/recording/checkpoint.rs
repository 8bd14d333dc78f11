//! Checkpoints. They pass between the wire and a recording through thread-locals, because the wires
//! in between have nothing to carry them in.

use std::cell::{Cell, RefCell};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Description, Node, Random, Setup, Time, Wire};

/// A game's value, as RON, and the seed for the wire that is made of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    seed: u64,
    value: String,
}

impl Checkpoint {
    /// There is none for a value that does not suit RON. The run is then resumed from further back.
    pub fn new(seed: u64, value: &impl Serialize) -> Option<Self> {
        let value = ron::to_string(value).ok()?;
        Some(Self { seed, value })
    }
}

thread_local! {
    /// How many have been offered, which is quicker to look at than the latest.
    static OFFERS: Cell<u32> = const { Cell::new(0) };
    static OFFERED: RefCell<Option<Checkpoint>> = const { RefCell::new(None) };
    static WANTED: RefCell<Option<Checkpoint>> = const { RefCell::new(None) };
}

/// Takes a step, and gives the checkpoint that it reached, if any.
#[inline]
pub fn offered_in<T>(step: impl FnOnce() -> T) -> (T, Option<Checkpoint>) {
    let (before, output) = (OFFERS.get(), step());
    (
        output,
        if OFFERS.get() == before {
            None
        } else {
            OFFERED.take()
        },
    )
}

/// Takes a step, and gives whether a wire went to the checkpoint in it.
pub fn taken_in<T>(checkpoint: &Checkpoint, step: impl FnOnce() -> T) -> (T, bool) {
    WANTED.set(Some(checkpoint.clone()));
    (step(), WANTED.take().is_none())
}

/// Runs the wire that `make` makes of `first`. Whenever that gives a value beside its output, the
/// wire that is made of this value takes over, from the next step.
///
/// Each value is a checkpoint: a [recording](crate::recording) is resumed from the last one, and not
/// from its start. For that to give the same game, there must be just one of these in it, and what
/// is outside must remember nothing that matters but the replies of its jobs, such as assets and saves.
///
/// ```
/// # use wirework::{prelude::*, recording::checkpointed};
/// let levels = checkpointed(1, |level: u32| {
///     multicast((constant(level), (after(1.5) >> constant(level + 1)).optional()))
/// });
/// assert_eq!(levels.trace(1.0, [(); 7]), [1, 1, 1, 2, 2, 2, 3].map(Some));
/// ```
#[doc(alias = "save anywhere")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn checkpointed<C, O, N, F>(first: C, make: F) -> Wire![N::In => O]
where
    C: Serialize + DeserializeOwned,
    N: Node<Out = (O, Option<C>)> + Clone + Send + Sync + 'static,
    F: Fn(C) -> Wire<N> + Clone + Send + Sync + 'static,
{
    Wire::new(Checkpointed {
        running: make(first),
        make,
        seed: 0,
        step: Time::ZERO,
        is_new: true,
    })
}

struct Checkpointed<N, F> {
    running: Wire<N>,
    make: F,
    seed: u64,
    step: Time,
    /// Whether it has yet to be stepped.
    is_new: bool,
}

crate::clone_in_place!([N: Clone, F: Clone] Checkpointed<N, F> { running, make, seed, step, is_new });

impl<N: Node, F> Checkpointed<N, F> {
    fn start_with(&mut self, seed: u64) {
        self.seed = seed;
        self.running
            .start(&mut Setup::new(seed).with_step(self.step));
    }
}

impl<C, O, N, F> Node for Checkpointed<N, F>
where
    C: Serialize + DeserializeOwned,
    N: Node<Out = (O, Option<C>)>,
    F: Fn(C) -> Wire<N>,
{
    type In = N::In;
    type Out = O;

    fn step(&mut self, dt: Time, input: N::In) -> Option<O> {
        if std::mem::take(&mut self.is_new)
            && let Some(wanted) = WANTED.with_borrow(Clone::clone)
            && let Ok(value) = ron::from_str(&wanted.value)
        {
            WANTED.set(None);
            self.running = (self.make)(value);
            self.start_with(wanted.seed);
            return None;
        }
        let (output, next) = self.running.step(dt, input)?;
        if let Some(value) = next {
            let seed = Random::new(self.seed).bits();
            OFFERED.set(Checkpoint::new(seed, &value));
            OFFERS.set(OFFERS.get().wrapping_add(1));
            self.running = (self.make)(value);
            self.start_with(seed);
        }
        Some(output)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.step = setup.step().unwrap_or_default();
        self.start_with(setup.random().bits());
    }

    fn describe(&self) -> Description {
        Description::new("checkpointed").child(&self.running)
    }
}
