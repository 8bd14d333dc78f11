use std::marker::PhantomData;

use crate::description::Role;
use crate::parts::InPlace;
use crate::{Description, Node, Parts, Setup, Time, Wire};

/// Steps child wires from plain Rust. [`wire!`](crate::wire) does the same, with each part written
/// where it is used.
///
/// On each step `logic` gets the `parts`, the `state`, the time that passed and the input. The
/// parts are seeded and described like any other children, and one that is not stepped sleeps.
///
/// ```
/// # use wirework::prelude::*;
/// let parts = (edge(|held: &bool| *held), integral(0.0));
/// let rocket = circuit(parts, 0.0, |(press, height), speed, dt, held: bool| {
///     if press.step(dt, held).is_some() {
///         *speed += 10.0;
///     }
///     height.step(dt, *speed)
/// });
/// let heights = rocket.trace(1.0, [true, true, false, true]);
/// assert_eq!(heights, [10.0, 20.0, 30.0, 50.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn circuit<P, S, F, A, B>(parts: P, state: S, logic: F) -> Wire<Circuit<P, S, F, A, B>>
where
    P: Parts,
    F: Fn(&mut P, &mut S, Time, A) -> Option<B>,
{
    Wire::new(Circuit {
        parts: InPlace(parts),
        state,
        logic,
        types: PhantomData,
    })
}

/// The node of [`circuit`].
pub struct Circuit<P, S, F, A, B> {
    parts: InPlace<P>,
    state: S,
    logic: F,
    types: PhantomData<fn(A) -> B>,
}

crate::clone_in_place!(
    [P: Parts, S: Clone, F: Clone, A, B] Circuit<P, S, F, A, B> { parts, state, logic, types }
);

impl<P, S, F, A, B> Node for Circuit<P, S, F, A, B>
where
    P: Parts,
    F: Fn(&mut P, &mut S, Time, A) -> Option<B>,
{
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        (self.logic)(&mut self.parts.0, &mut self.state, dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.parts.0.start(setup);
    }

    fn describe(&self) -> Description {
        self.parts
            .0
            .describe_in(Description::new("circuit").with_role(Role::Logic))
    }
}
