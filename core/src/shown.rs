use std::fmt::Debug;

use crate::{Block, Description, Node, Setup, Time};

/// The node of [`Wire::shown`](crate::Wire::shown). It stands in its inner node's place.
pub struct Shown<N>(pub(crate) N);

impl<N: Clone> Clone for Shown<N> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<N: Node<Out: Debug>> Node for Shown<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let output = self.0.step(dt, input);
        #[cfg(feature = "inspect")]
        crate::inspect::show(output.as_ref());
        output
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.0.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.0.tail(dt)
    }

    #[inline]
    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.0.block(dt, input, out);
    }

    fn describe(&self) -> Description {
        self.0.describe()
    }
}
