use std::marker::PhantomData;
use std::ops::Neg;

use super::operator::Operator;
use crate::outline::{Child, Outline};
use crate::{Block, Description, Node, Setup, Time, Wire, clone_in_place};

/// Arithmetic with only one wire in it.
pub trait Formula<T> {
    /// The result, for one output of the wire.
    fn apply(&self, value: T) -> T;
    /// Names the node.
    fn describe(&self) -> Description;
    /// The node's outline.
    fn outline<'a>(&'a self, wire: Child<'a>) -> Outline<'a>;
}

/// `-wire`
#[derive(Clone)]
pub struct Negate;

impl<T: Neg<Output = T>> Formula<T> for Negate {
    #[inline]
    fn apply(&self, value: T) -> T {
        -value
    }

    fn describe(&self) -> Description {
        Description::new("-")
    }

    fn outline<'a>(&'a self, wire: Child<'a>) -> Outline<'a> {
        Outline::Negated(wire)
    }
}

impl<N: Node<Out: Copy + Neg<Output = N::Out>>> Neg for Wire<N> {
    type Output = Wire<Unary<N, Negate>>;

    #[cfg_attr(feature = "inspect", track_caller)]
    fn neg(self) -> Self::Output {
        Unary::wire(self, Negate)
    }
}

/// A plain value on one side of an operator.
pub struct Number<T, Op, const ON_LEFT: bool> {
    number: T,
    operator: PhantomData<Op>,
}

pub(super) type NumberLeft<T, Op> = Number<T, Op, true>;
pub(super) type NumberRight<T, Op> = Number<T, Op, false>;

clone_in_place!([T: Clone, Op, const ON_LEFT: bool] Number<T, Op, ON_LEFT> { number, operator });

impl<T, Op, const ON_LEFT: bool> Number<T, Op, ON_LEFT> {
    pub(super) fn new(number: T) -> Self {
        Self {
            number,
            operator: PhantomData,
        }
    }
}

impl<T: Copy + 'static, Op: Operator<T>, const ON_LEFT: bool> Formula<T>
    for Number<T, Op, ON_LEFT>
{
    #[inline]
    fn apply(&self, value: T) -> T {
        if ON_LEFT {
            Op::apply(self.number, value)
        } else {
            Op::apply(value, self.number)
        }
    }

    fn describe(&self) -> Description {
        Description::new(Op::NAME).value(if ON_LEFT { "left" } else { "right" }, &self.number)
    }

    fn outline<'a>(&'a self, wire: Child<'a>) -> Outline<'a> {
        Outline::WithNumber {
            arithmetic: Op::ARITHMETIC,
            wire,
            number: &self.number,
            on_left: ON_LEFT,
        }
    }
}

/// The node of arithmetic on one wire.
pub struct Unary<N, F> {
    inner: Wire<N>,
    formula: F,
}

clone_in_place!([N: Clone, F: Clone] Unary<N, F> { inner, formula });

impl<N: Node<Out: Copy>, F: Formula<N::Out>> Unary<N, F> {
    #[cfg_attr(feature = "inspect", track_caller)]
    pub(super) fn wire(inner: Wire<N>, formula: F) -> Wire<Self> {
        Wire::new(Self { inner, formula })
    }
}

impl<N: Node<Out: Copy>, F: Formula<N::Out>> Node for Unary<N, F> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.inner
            .step(dt, input)
            .map(|value| self.formula.apply(value))
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.inner.tail(dt).map(|value| self.formula.apply(value))
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.inner.block(dt, input, out);
        for value in out.values_mut() {
            *value = self.formula.apply(*value);
        }
    }

    fn describe(&self) -> Description {
        self.formula.describe().child(&self.inner)
    }

    fn outline(&mut self) -> Outline<'_> {
        self.formula.outline(&mut self.inner)
    }
}
