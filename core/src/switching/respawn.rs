use std::marker::PhantomData;

use crate::{Description, Node, Setup, Time, Wire};

/// Runs the wire that `make` makes of `first`, and makes it afresh from each value that it is given.
///
/// It takes `(value, input)`, where `value` is an `Option`. A fresh wire takes over in that same step.
///
/// ```
/// # use wirework::prelude::*;
/// let player = respawning(0.0, |checkpoint| constant(1.0) >> integral(checkpoint));
/// let steps = [None, None, Some(10.0), None].map(|checkpoint| (checkpoint, ()));
/// assert_eq!(player.trace(1.0, steps), [1.0, 2.0, 11.0, 12.0].map(Some));
/// ```
#[doc(alias = "restart", alias = "reset")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn respawning<S, N: Node, F: Fn(S) -> Wire<N>>(first: S, make: F) -> Wire<Respawning<S, N, F>> {
    Wire::new(Respawning {
        running: make(first),
        make,
        seeds: Setup::default(),
        types: PhantomData,
    })
}

/// The node of [`respawning`].
pub struct Respawning<S, N, F> {
    running: Wire<N>,
    make: F,
    seeds: Setup,
    types: PhantomData<fn(S)>,
}

crate::clone_in_place!([S, N: Clone, F: Clone] Respawning<S, N, F> { running, make, seeds, types });

impl<S, N: Node, F: Fn(S) -> Wire<N>> Node for Respawning<S, N, F> {
    type In = (Option<S>, N::In);
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, (value, input): Self::In) -> Option<N::Out> {
        if let Some(value) = value {
            self.running = (self.make)(value);
            self.running.start(&mut self.seeds.branch());
        }
        self.running.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        self.running.start(&mut self.seeds.branch());
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.running.tail(dt)
    }

    fn describe(&self) -> Description {
        Description::new("respawning").child(&self.running)
    }
}
