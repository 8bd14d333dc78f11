use std::marker::PhantomData;

use crate::{Block, Description, Node, Setup, Time, Wire};

/// Closes a loop, with a delay of one step.
///
/// `wire` takes `(input, fed_back)` and gives `(output, to_feed_back)`. On the first step it is
/// fed `initial`. While it inhibits, the fed-back value is kept.
///
/// ```
/// # use wirework::prelude::*;
/// let total = feedback(0, identity().map(|(points, sum): (i32, i32)| (sum, sum + points)));
/// assert_eq!(total.trace(1.0, [10, 50, 100]), [0, 10, 60].map(Some));
/// ```
#[doc(alias = "loop", alias = "loopPre")]
#[doc(alias = "rec")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn feedback<A, B, S, N>(initial: S, wire: Wire<N>) -> Wire<Feedback<N, S, A, B>>
where
    S: Clone + 'static,
    N: Node<In = (A, S), Out = (B, S)>,
{
    Wire::new(Feedback {
        inner: wire,
        fed_back: initial,
        types: PhantomData,
    })
}

/// The node of [`feedback`].
pub struct Feedback<N, S, A, B> {
    inner: Wire<N>,
    fed_back: S,
    types: PhantomData<fn(A) -> B>,
}

crate::clone_in_place!([N: Clone, S: Clone, A, B] Feedback<N, S, A, B> { inner, fed_back, types });

impl<A, B, S, N> Node for Feedback<N, S, A, B>
where
    S: Clone + 'static,
    N: Node<In = (A, S), Out = (B, S)>,
{
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        let out;
        (out, self.fed_back) = self.inner.step(dt, (input, self.fed_back.clone()))?;
        Some(out)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<B> {
        let out;
        (out, self.fed_back) = self.inner.tail(dt)?;
        Some(out)
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<B>) {
        // A local copy stays in a register, which shortens the way round the loop.
        let mut fed_back = self.fed_back.clone();
        for input in input.drain() {
            let made = match input {
                Some(input) => self.inner.step(dt, (input, fed_back.clone())),
                None => self.inner.tail(dt),
            };
            out.push(made.map(|(output, next)| {
                fed_back = next;
                output
            }));
        }
        self.fed_back = fed_back;
    }

    fn describe(&self) -> Description {
        Description::new("feedback")
            .value("value", &self.fed_back)
            .child(&self.inner)
    }
}
