use std::ops::Shr;

use crate::block::fits;
use crate::node::step_by_step;
use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

impl<A: Node, B: Node<In = A::Out>> Shr<Wire<B>> for Wire<A> {
    type Output = Wire<Chain<A, B>>;

    #[cfg_attr(feature = "inspect", track_caller)]
    fn shr(self, second: Wire<B>) -> Self::Output {
        Wire::new(Chain {
            first: self,
            second,
        })
    }
}

/// The node of `a >> b`.
pub struct Chain<A, B> {
    first: Wire<A>,
    second: Wire<B>,
}

crate::clone_in_place!([A: Clone, B: Clone] Chain<A, B> { first, second });

impl<A: Node, B: Node<In = A::Out>> Node for Chain<A, B> {
    type In = A::In;
    type Out = B::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<B::Out> {
        match self.first.step(dt, input) {
            Some(between) => self.second.step(dt, between),
            None => self.second.tail(dt),
        }
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.first.start(setup);
        self.second.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<B::Out> {
        match self.first.tail(dt) {
            Some(between) => self.second.step(dt, between),
            None => self.second.tail(dt),
        }
    }

    fn block(&mut self, dt: Time, input: &mut Block<A::In>, out: &mut Block<B::Out>) {
        if const { fits::<A::Out>() } {
            let mut between = Block::new();
            self.first.block(dt, input, &mut between);
            self.second.block(dt, &mut between, out);
        } else {
            step_by_step(self, dt, input, out);
        }
    }

    fn describe(&self) -> Description {
        Description::new(">>")
            .child(&self.first)
            .child(&self.second)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Chain(&mut self.first, &mut self.second)
    }
}
