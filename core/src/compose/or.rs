use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

impl<A: Node<In: Clone>> Wire<A> {
    /// Falls back on `other` in each step where this wire inhibits. Otherwise `other` sleeps.
    ///
    /// To move on for good, use [`then`](Wire::then).
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = when(|x: &i32| *x > 0).or(constant(0));
    /// assert_eq!(wire.trace(1.0, [5, -3, 7]), [5, 0, 7].map(Some));
    /// ```
    #[doc(alias = "<|>")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn or<B: Node<In = A::In, Out = A::Out>>(self, other: Wire<B>) -> Wire<Or<A, B>> {
        Wire::new(Or {
            preferred: self,
            fallback: other,
        })
    }
}

/// The node of [`Wire::or`].
pub struct Or<A, B> {
    preferred: Wire<A>,
    fallback: Wire<B>,
}

crate::clone_in_place!([A: Clone, B: Clone] Or<A, B> { preferred, fallback });

impl<A: Node<In: Clone>, B: Node<In = A::In, Out = A::Out>> Node for Or<A, B> {
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<A::Out> {
        self.preferred
            .step(dt, input.clone())
            .or_else(|| self.fallback.step(dt, input))
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.preferred.start(setup);
        self.fallback.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<A::Out> {
        self.preferred.tail(dt).or_else(|| self.fallback.tail(dt))
    }

    fn block(&mut self, dt: Time, input: &mut Block<A::In>, out: &mut Block<A::Out>) {
        self.preferred.block(dt, &mut input.clone(), out);
        if out.values().is_empty() {
            self.fallback.block(dt, input, out);
        } else if out.steps().has_gaps() {
            let steps = input.drain().zip(out.steps().iter());
            let mut missed = steps
                .filter_map(|(input, done)| (!done).then_some(input))
                .collect();
            let mut fallen_back = Block::new();
            self.fallback.block(dt, &mut missed, &mut fallen_back);
            let mut fallen_back = fallen_back.drain();
            *out = out
                .drain()
                .map(|step| step.or_else(|| fallen_back.next()?))
                .collect();
        }
    }

    fn describe(&self) -> Description {
        Description::new("or")
            .child(&self.preferred)
            .child(&self.fallback)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Or(&mut self.preferred, &mut self.fallback)
    }
}
