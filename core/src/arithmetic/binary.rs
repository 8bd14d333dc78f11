use std::marker::PhantomData;

use super::operator::{Mix, Operator, combine, combine_blocks};
use super::{Common, Convert};
use crate::block::fits;
use crate::node::step_by_step;
use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

type Wide<A, B> = <<A as Node>::Out as Common<<B as Node>::Out>>::Output;

impl<A: Node<In: Clone>> Wire<A> {
    /// Adds two wires as `+` does, but goes on while either produces. So where `a + b` ends with
    /// the shorter sound, this ends with the longer. For many wires, see [`mix`](crate::mix).
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = lasting(1.0).mix(lasting(2.0));
    /// assert_eq!(wire.trace(1.0, [5, 5, 5]), [Some(10), Some(5), None]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn mix<B>(self, other: Wire<B>) -> Wire<Binary<A, B, Mix>>
    where
        B: Node<In = A::In, Out: Copy>,
        A::Out: Common<B::Out>,
        Mix: Operator<Wide<A, B>>,
    {
        Binary::wire(self, other)
    }
}

/// The node of arithmetic on two wires.
pub struct Binary<A, B, Op> {
    left: Wire<A>,
    right: Wire<B>,
    operator: PhantomData<Op>,
}

crate::clone_in_place!([A: Clone, B: Clone, Op] Binary<A, B, Op> { left, right, operator });

impl<A, B, Op> Binary<A, B, Op>
where
    A: Node<In: Clone, Out: Common<B::Out>>,
    B: Node<In = A::In, Out: Copy>,
    Op: Operator<Wide<A, B>>,
{
    #[cfg_attr(feature = "inspect", track_caller)]
    pub(super) fn wire(left: Wire<A>, right: Wire<B>) -> Wire<Self> {
        Wire::new(Self {
            left,
            right,
            operator: PhantomData,
        })
    }

    #[inline]
    fn combine(left: Option<A::Out>, right: Option<B::Out>) -> Option<Wide<A, B>> {
        combine::<_, Op>(left.map(Convert::convert), right.map(Convert::convert))
    }
}

impl<A, B, Op> Node for Binary<A, B, Op>
where
    A: Node<In: Clone, Out: Common<B::Out>>,
    B: Node<In = A::In, Out: Copy>,
    Op: Operator<Wide<A, B>>,
{
    type In = A::In;
    type Out = Wide<A, B>;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<Self::Out> {
        Self::combine(
            self.left.step(dt, input.clone()),
            self.right.step(dt, input),
        )
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.left.start(setup);
        self.right.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<Self::Out> {
        Self::combine(self.left.tail(dt), self.right.tail(dt))
    }

    fn block(&mut self, dt: Time, input: &mut Block<A::In>, out: &mut Block<Self::Out>) {
        if const { !fits::<A::Out>() || !fits::<B::Out>() } {
            return step_by_step(self, dt, input, out);
        }
        let (mut left, mut right) = (Block::new(), Block::new());
        self.left.block(dt, &mut input.clone(), &mut left);
        self.right.block(dt, input, &mut right);
        out.map_from(&mut left, Convert::convert);
        combine_blocks::<_, _, Op>(out, &mut right);
    }

    fn describe(&self) -> Description {
        Description::new(Op::NAME)
            .child(&self.left)
            .child(&self.right)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Terms(Op::ARITHMETIC, vec![&mut self.left, &mut self.right])
    }
}
