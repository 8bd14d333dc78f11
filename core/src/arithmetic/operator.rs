//! The operators, as types, and their implementations on wires.

use std::ops::{Add, Div, Mul, Rem, Sub};

use super::binary::Binary;
use super::unary::{NumberLeft, NumberRight, Unary};
use super::{Common, Convert};
use crate::outline::Arithmetic;
use crate::{Block, Node, Wire};

/// One way to combine two values of `T`.
pub trait Operator<T> {
    /// How it is written.
    const NAME: &'static str;
    /// Which it is.
    const ARITHMETIC: Arithmetic;
    /// Whether one side alone still gives a result.
    const TAKES_EITHER: bool = false;
    /// The result.
    fn apply(left: T, right: T) -> T;
}

/// Addition that goes on when one side inhibits.
pub struct Mix;

impl<T: Add<Output = T>> Operator<T> for Mix {
    const NAME: &'static str = "mix";
    const ARITHMETIC: Arithmetic = Arithmetic::Mix;
    const TAKES_EITHER: bool = true;

    #[inline]
    fn apply(left: T, right: T) -> T {
        left + right
    }
}

/// Combines two steps, of which either may have inhibited.
#[inline]
pub(super) fn combine<T, Op: Operator<T>>(left: Option<T>, right: Option<T>) -> Option<T> {
    match (left, right) {
        (Some(left), Some(right)) => Some(Op::apply(left, right)),
        (left, right) if Op::TAKES_EITHER => left.or(right),
        _ => None,
    }
}

/// Combines each step of `right` into the same step of `total`.
#[inline]
pub(super) fn combine_blocks<T, R, Op>(total: &mut Block<T>, right: &mut Block<R>)
where
    T: Convert<R>,
    R: Copy,
    Op: Operator<T>,
{
    if total.steps() == right.steps() {
        for (total, &right) in total.values_mut().iter_mut().zip(right.values()) {
            *total = Op::apply(*total, T::convert(right));
        }
    } else if Op::TAKES_EITHER && total.values().is_empty() {
        total.map_from(right, T::convert);
    } else if !(Op::TAKES_EITHER && right.values().is_empty()) {
        let steps = total.drain().zip(right.drain());
        *total = steps
            .map(|(left, right)| combine::<T, Op>(left, right.map(T::convert)))
            .collect();
    }
}

macro_rules! operator {
    ($name:ident, $symbol:literal, $std:ident, $method:ident) => {
        #[doc = concat!("`", $symbol, "`")]
        pub struct $name;

        impl<T: $std<Output = T>> Operator<T> for $name {
            const NAME: &'static str = $symbol;
            const ARITHMETIC: Arithmetic = Arithmetic::$name;

            #[inline]
            fn apply(left: T, right: T) -> T {
                left.$method(right)
            }
        }

        impl<A, B> $std<Wire<B>> for Wire<A>
        where
            A: Node<In: Clone, Out: Common<B::Out>>,
            B: Node<In = A::In, Out: Copy>,
            $name: Operator<<A::Out as Common<B::Out>>::Output>,
        {
            type Output = Wire<Binary<A, B, $name>>;

            #[cfg_attr(feature = "inspect", track_caller)]
            fn $method(self, right: Wire<B>) -> Self::Output {
                Binary::wire(self, right)
            }
        }

        // One implementation for all plain values, whose result does not depend on the value's
        // type: a literal may then stay undecided without blocking a method call.
        impl<N, K: Copy> $std<K> for Wire<N>
        where
            N: Node<Out: Convert<K> + $std<Output = N::Out> + 'static>,
        {
            type Output = Wire<Unary<N, NumberRight<N::Out, $name>>>;

            #[cfg_attr(feature = "inspect", track_caller)]
            fn $method(self, number: K) -> Self::Output {
                Unary::wire(self, NumberRight::new(N::Out::convert(number)))
            }
        }

        // Only `f64`: with `f32` too, the type of `2.0 * wire` would be unknown until too late.
        impl<N> $std<Wire<N>> for f64
        where
            N: Node<Out: Convert<f64> + $std<Output = N::Out> + 'static>,
        {
            type Output = Wire<Unary<N, NumberLeft<N::Out, $name>>>;

            #[cfg_attr(feature = "inspect", track_caller)]
            fn $method(self, wire: Wire<N>) -> Self::Output {
                Unary::wire(wire, NumberLeft::new(N::Out::convert(self)))
            }
        }
    };
}

operator!(Plus, "+", Add, add);
operator!(Minus, "-", Sub, sub);
operator!(Times, "*", Mul, mul);
operator!(Over, "/", Div, div);
operator!(Remainder, "%", Rem, rem);
