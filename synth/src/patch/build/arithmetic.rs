//! Arithmetic on built values, from left to right and at Rust's precision.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use wirework::Convert;
use wirework::prelude::{BoxWire, mix};

use super::value::Width;
use super::{Built, Signal, Value, no_value};
use crate::patch::error::Result;
use crate::patch::syntax::{Operator, Span};

trait Numeric:
    Signal
    + Convert<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
}

impl Numeric for f64 {}
impl Numeric for f32 {}
impl Numeric for crate::Stereo {}

/// Calls a function that is generic over the type of a [`Width`].
macro_rules! at_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            Width::Event => None,
            Width::Precise => $function::<I, f64>($($argument),*),
            Width::Mono => $function::<I, f32>($($argument),*),
            Width::Stereo => $function::<I, crate::Stereo>($($argument),*),
        }
    };
}

macro_rules! apply {
    ($operator:expr, $left:expr, $right:expr, $finish:expr) => {
        match $operator {
            Operator::Add => $finish($left + $right),
            Operator::Subtract => $finish($left - $right),
            Operator::Multiply => $finish($left * $right),
            Operator::Divide => $finish($left / $right),
            Operator::Remainder => $finish($left % $right),
        }
    };
}

pub fn negate<I: Signal>(value: Value<I>, span: &Span) -> Result<Value<I>> {
    fn negated<I: Signal, T: Numeric>(value: Value<I>) -> Option<Value<I>> {
        Some(Value::of(T::take(value)?.neg()))
    }
    match value {
        Value::Number(number) => Ok(Value::Number(-number)),
        _ => at_width!(value.width(), negated(value)).ok_or_else(|| no_value(span)),
    }
}

pub fn product<I: Signal>(first: Built<I>, rest: Vec<(Operator, Built<I>)>) -> Result<Value<I>> {
    rest.into_iter()
        .try_fold(numeric(first)?, |left, (operator, right)| {
            let span = right.span.clone();
            binary(operator, left, right.value).ok_or_else(|| no_value(&span))
        })
}

pub fn sum<I: Signal>(first: Built<I>, rest: Vec<(Operator, Built<I>)>) -> Result<Value<I>> {
    if rest.len() == 1 {
        return product(first, rest);
    }
    let mut terms = vec![first];
    for (operator, mut term) in rest {
        if operator == Operator::Subtract {
            term.value = negate(term.value, &term.span)?;
        }
        terms.push(term);
    }
    total(Total::Sum, terms)
}

#[derive(Clone, Copy)]
pub enum Total {
    Sum,
    Mix,
}

/// Adds any number of terms in a flat node, or in one for each type as they widen.
pub fn total<I: Signal>(kind: Total, terms: Vec<Built<I>>) -> Result<Value<I>> {
    fn added<I: Signal, T: Numeric>(kind: Total, terms: Vec<Value<I>>) -> Option<Value<I>> {
        let wires: Vec<BoxWire<I, T>> = terms.into_iter().map(T::take).collect::<Option<_>>()?;
        Some(match kind {
            Total::Sum => Value::of(wirework::prelude::sum(wires)),
            Total::Mix => Value::of(mix(wires)),
        })
    }
    let join = |width, mut run: Vec<Value<I>>| {
        let joined = if run.len() == 1 {
            run.pop()
        } else {
            at_width!(width, added(kind, run))
        };
        joined.expect("terms are numeric, and no wider than their run")
    };

    let (mut run, mut width) = (Vec::new(), Width::Precise);
    for term in terms {
        let term = numeric(term)?;
        if let ([Value::Number(so_far)], Value::Number(number)) = (&mut run[..], &term) {
            *so_far += number;
            continue;
        }
        if term.width() > width && !run.is_empty() {
            run = vec![join(width, run)];
        }
        width = width.max(term.width());
        run.push(term);
    }
    Ok(join(width, run))
}

fn numeric<I: Signal>(built: Built<I>) -> Result<Value<I>> {
    if built.value.width() == Width::Event {
        Err(no_value(&built.span))
    } else {
        Ok(built.value)
    }
}

fn binary<I: Signal>(operator: Operator, left: Value<I>, right: Value<I>) -> Option<Value<I>> {
    fn combined<I: Signal, T: Numeric>(
        operator: Operator,
        left: Value<I>,
        right: Value<I>,
    ) -> Option<Value<I>> {
        Some(match (left, right) {
            (Value::Number(left), Value::Number(right)) => {
                apply!(operator, left, right, Value::Number)
            }
            (Value::Number(left), right) => apply!(operator, left, T::take(right)?, Value::of),
            (left, Value::Number(right)) => apply!(operator, T::take(left)?, right, Value::of),
            (left, right) => apply!(operator, T::take(left)?, T::take(right)?, Value::of),
        })
    }
    at_width!(
        left.width().max(right.width()),
        combined(operator, left, right)
    )
}
