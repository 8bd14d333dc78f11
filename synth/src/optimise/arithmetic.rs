//! Arithmetic, folded and fused as it is added to a graph.
//!
//! Only what gives the same bits is done. So `x * a * b` stays two products, and nothing is regrouped.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use wirework::outline::Arithmetic;
use wirework::{Block, Convert, Time};

use super::graph::{Graph, Id};
use super::operation::{Ended, Operation};
use super::slots::{Inputs, Kind, Value, with_kind};
use crate::dsp::simd::vectorised;
use crate::{AudioFrame, Stereo};

/// A [`Value`] that is no event.
pub trait Number:
    Value
    + Convert<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
    fn bits(self) -> u64;
    fn to_precise(self) -> f64;
    fn to_mono(self) -> f32;
    fn to_stereo(self) -> Stereo;
    /// The usual conversion.
    fn from_number(number: impl Number) -> Self;

    #[inline(always)]
    fn of(number: f64) -> Self {
        Convert::convert(number)
    }
}

macro_rules! numbers {
    ($($type:ty: $to:ident, |$x:ident| $bits:expr, $precise:expr, $mono:expr, $stereo:expr;)*) => {$(
        impl Number for $type {
            fn bits(self) -> u64 {
                let $x = self;
                $bits
            }

            #[inline(always)]
            fn to_precise(self) -> f64 {
                let $x = self;
                $precise
            }

            #[inline(always)]
            fn to_mono(self) -> f32 {
                let $x = self;
                $mono
            }

            #[inline(always)]
            fn to_stereo(self) -> Stereo {
                let $x = self;
                $stereo
            }

            #[inline(always)]
            fn from_number(number: impl Number) -> Self {
                number.$to()
            }
        }
    )*};
}

numbers! {
    f64: to_precise, |x| x.to_bits(), x, x as f32, Stereo::convert(x);
    f32: to_mono, |x| x.to_bits().into(), x.into(), x, Stereo::convert(x);
    Stereo: to_stereo, |x| x.left.bits() << 32 | x.right.bits(), x.to_mono().into(), f32::from_stereo(x), x;
}

/// As [`with_kind`], where the kind is known to be a number's.
macro_rules! with_number {
    ($kind:expr, $type:ident => $body:expr) => {
        with_kind!($kind, $type => $body, unreachable!("events take no arithmetic"))
    };
}
pub(super) use with_number;

/// Adding this changes nothing, where adding 0 would turn -0 into 0.
const NO_OFFSET: f64 = -0.0;

impl Graph {
    /// `value`, which is of `kind`, on each step where `when` produces.
    pub fn any_constant(&mut self, value: &dyn Any, kind: Kind, when: Id) -> Id {
        with_kind!(kind, T => {
            self.constant::<T>(value.downcast_ref().copied().unwrap_or_default(), when)
        }, self.ticks(when))
    }

    pub fn constant<T: Number>(&mut self, value: T, when: Id) -> Id {
        let (ticks, clock) = (self.ticks(when), self.clock(when));
        self.add_shared(Constant(value), [value.bits()], vec![ticks], Some(clock))
    }

    /// If `value` is a constant, the same on the steps that `sift` leaves of its own.
    pub fn sifted_constant(
        &mut self,
        value: Id,
        sift: impl FnOnce(&mut Self, Id) -> Id,
    ) -> Option<Id> {
        with_kind!(self.kind(value), T => {
            let (number, ticks) = (self.number::<T>(value)?, self.ticks(value));
            let sifted = sift(self, ticks);
            Some(self.constant(number, sifted))
        }, None)
    }

    fn number<T: Number>(&self, value: Id) -> Option<T> {
        self.operation::<Constant<T>>(value)
            .map(|constant| constant.0)
    }

    pub fn converted(&mut self, value: Id, kind: Kind) -> Id {
        if self.kind(value) == kind {
            return value;
        }
        with_number!(self.kind(value), A => with_number!(kind, B => match self.number::<A>(value) {
            Some(number) => self.constant(B::from_number(number), value),
            None => {
                let clock = Some(self.clock(value));
                self.add_shared(Converted::<A, B>(PhantomData), [], vec![value], clock)
            }
        }))
    }

    pub fn negated(&mut self, value: Id) -> Id {
        with_number!(self.kind(value), T => self.affine(value, T::of(-1.0), T::of(NO_OFFSET)))
    }

    fn affine<T: Number>(&mut self, value: Id, scale: T, offset: T) -> Id {
        if let Some(number) = self.number::<T>(value) {
            return self.constant(number * scale + offset, value);
        }
        let (value, scale) = match self.scaled::<T>(value) {
            Some(earlier) if scale.bits() == T::of(1.0).bits() => earlier,
            _ => (value, scale),
        };
        let (numbers, clock) = ([scale.bits(), offset.bits()], Some(self.clock(value)));
        self.add_shared(Affine { scale, offset }, numbers, vec![value], clock)
    }

    /// If `value` is only another times a number, those two.
    fn scaled<T: Number>(&self, value: Id) -> Option<(Id, T)> {
        let affine = self.operation::<Affine<T>>(value)?;
        (affine.offset.bits() == T::of(NO_OFFSET).bits())
            .then(|| (self.parts[value].inputs[0], affine.scale))
    }

    pub fn combined(&mut self, how: Combination, left: Id, right: Id) -> Id {
        let kind = self.kind(left).max(self.kind(right));
        let (left, right) = (self.converted(left, kind), self.converted(right, kind));
        with_number!(kind, T => self.combined_as::<T>(how, left, right))
    }

    fn combined_as<T: Number>(&mut self, how: Combination, left: Id, right: Id) -> Id {
        use Arithmetic::{Minus, Mix, Plus, Times};

        let clock = (self.clock(left) == self.clock(right)).then(|| self.clock(left));
        let [one, no_offset] = [1.0, NO_OFFSET].map(T::of);
        if clock.is_some() {
            let Combination::By(arithmetic) = how else {
                return left;
            };
            match (self.number::<T>(left), arithmetic, self.number::<T>(right)) {
                (Some(a), _, Some(b)) => return self.constant(how.apply(a, b), left),
                (_, Plus | Mix, Some(b)) => return self.affine(left, one, b),
                (_, Minus, Some(b)) => return self.affine(left, one, -b),
                (_, Times, Some(b)) => return self.affine(left, b, no_offset),
                (Some(a), Plus | Mix, _) => return self.affine(right, one, a),
                (Some(a), Minus, _) => return self.affine(right, -one, a),
                (Some(a), Times, _) => return self.affine(right, a, no_offset),
                _ => {}
            }
        }
        if let Combination::By(Plus | Mix) = how
            && let Some(product) = self.operation::<Combined<T>>(right)
            && matches!(product.how, Combination::By(Times))
            && product.scale.bits() == one.bits()
        {
            let inputs = [&[left], &self.parts[right].inputs[..]].concat();
            return self.add_shared(
                AddedProduct::<T>(how, PhantomData),
                [how.number()],
                inputs,
                clock,
            );
        }
        let (right, scale) = self.scaled(right).unwrap_or((right, one));
        let numbers = [how.number(), scale.bits()];
        self.add_shared(Combined { how, scale }, numbers, vec![left, right], clock)
    }
}

/// A way to make one value of two.
#[derive(Clone, Copy)]
pub enum Combination {
    By(Arithmetic),
    /// The left if there is one, and otherwise the right.
    Or,
}

impl Combination {
    fn number(self) -> u64 {
        match self {
            Self::By(arithmetic) => 1 + arithmetic as u64,
            Self::Or => 0,
        }
    }

    /// Whether one side alone still gives a result.
    fn takes_either(self) -> bool {
        matches!(self, Self::By(Arithmetic::Mix) | Self::Or)
    }

    pub fn has_ended(self, sides: Ended) -> bool {
        if self.takes_either() {
            sides.first && sides.later
        } else {
            sides.any()
        }
    }

    #[inline(always)]
    fn apply<T: Number>(self, left: T, right: T) -> T {
        match self {
            Self::By(Arithmetic::Plus | Arithmetic::Mix) => left + right,
            Self::By(Arithmetic::Minus) => left - right,
            Self::By(Arithmetic::Times) => left * right,
            Self::By(Arithmetic::Over) => left / right,
            Self::By(Arithmetic::Remainder) => left % right,
            Self::Or => left,
        }
    }

    /// Combines each step of `right`, times `scale`, into the same step of `left`.
    pub fn apply_to_blocks<T: Number>(self, left: &mut Block<T>, right: &Block<T>, scale: T) {
        if left.steps() == right.steps() {
            let pairs = left.values_mut().iter_mut().zip(right.values());
            // Each arm knows its operator, and so vectorises.
            macro_rules! each {
                ($operator:tt) => {
                    pairs.for_each(|(left, &right)| *left = *left $operator (right * scale))
                };
            }
            vectorised!(_ => match self {
                Self::By(Arithmetic::Plus | Arithmetic::Mix) => each!(+),
                Self::By(Arithmetic::Minus) => each!(-),
                Self::By(Arithmetic::Times) => each!(*),
                Self::By(Arithmetic::Over) => each!(/),
                Self::By(Arithmetic::Remainder) => each!(%),
                Self::Or => {}
            });
        } else if !left.values().is_empty() && !right.values().is_empty() {
            let steps = left.drain().zip(right.iter());
            *left = steps
                .map(
                    |(left, right)| match (left, right.map(|&right| right * scale)) {
                        (Some(left), Some(right)) => Some(self.apply(left, right)),
                        (left, right) => left.or(right).filter(|_| self.takes_either()),
                    },
                )
                .collect();
        } else if !self.takes_either() {
            left.silence(right.steps().len());
        } else if left.values().is_empty() {
            let pairs = left
                .reshape(right.steps(), scale)
                .iter_mut()
                .zip(right.values());
            vectorised!(_ => pairs.for_each(|(left, &right)| *left = right * scale));
        }
    }
}

#[derive(Clone)]
struct Constant<T>(T);

impl<T: Number> Operation for Constant<T> {
    type Out = T;

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        vectorised!(_ => _ = out.fill(inputs.steps(0), self.0));
    }
}

#[derive(Clone)]
struct Converted<A, B>(PhantomData<(A, B)>);

impl<A: Number, B: Number> Operation for Converted<A, B> {
    type Out = B;

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<B>) {
        let input = inputs.get::<A>(0);
        let values = out.reshape(input.steps(), B::default());
        vectorised!(_ => for (value, &number) in values.iter_mut().zip(input.values()) {
            *value = B::from_number(number);
        });
    }
}

/// A product and then a sum, in one pass. With the right numbers it is either alone, or a difference.
#[derive(Clone)]
struct Affine<T> {
    scale: T,
    offset: T,
}

impl<T: Number> Operation for Affine<T> {
    type Out = T;
    const IN_PLACE: bool = true;

    fn run(&mut self, _: Time, _: &Inputs<'_>, out: &mut Block<T>) {
        let Self { scale, offset } = *self;
        vectorised!(_ => for value in out.values_mut() {
            *value = *value * scale + offset;
        });
    }
}

#[derive(Clone)]
struct Combined<T> {
    how: Combination,
    /// Of the right side.
    scale: T,
}

impl<T: Number> Operation for Combined<T> {
    type Out = T;
    const IN_PLACE: bool = true;

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        self.how.apply_to_blocks(out, inputs.get(1), self.scale);
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.how.has_ended(inputs)
    }
}

/// `a + b * c` in one pass, as when a voice and its envelope go into a sum.
#[derive(Clone)]
struct AddedProduct<T>(Combination, PhantomData<T>);

impl<T: Number> Operation for AddedProduct<T> {
    type Out = T;
    const IN_PLACE: bool = true;

    fn run(&mut self, _: Time, inputs: &Inputs<'_>, out: &mut Block<T>) {
        let (b, c) = (inputs.get::<T>(1), inputs.get::<T>(2));
        if out.steps() != b.steps() || out.steps() != c.steps() {
            let mut product = b.clone();
            Combination::By(Arithmetic::Times).apply_to_blocks(&mut product, c, T::of(1.0));
            return self.0.apply_to_blocks(out, &product, T::of(1.0));
        }
        let factors = b.values().iter().zip(c.values());
        vectorised!(_ => for (total, (&b, &c)) in out.values_mut().iter_mut().zip(factors) {
            *total = *total + b * c;
        });
    }

    fn has_ended(&self, inputs: Ended) -> bool {
        self.0.has_ended(inputs)
    }
}
