use super::Vector;
use crate::{Description, Node, Time, Wire};

/// Adds up its input times the seconds of each step, this one included, starting from `initial`.
/// It turns a velocity into a position.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(integral(10.0).trace(0.5, [2.0, 2.0, -8.0]), [11.0, 12.0, 8.0].map(Some));
/// ```
#[doc(alias = "integral1_")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn integral<V: Vector>(initial: V) -> Wire<Integral<V>> {
    Wire::new(Integral(initial))
}

/// The node of [`integral`].
#[derive(Clone)]
pub struct Integral<V>(V);

impl<V: Vector> Node for Integral<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, dt: Time, rate: V) -> Option<V> {
        self.0 = self.0 + rate.scaled(dt.as_secs());
        Some(self.0)
    }

    fn describe(&self) -> Description {
        Description::new("integral").value("value", &self.0)
    }
}

/// As [`integral`], with `limit` applied to the sum itself on each step. A sum that is clamped
/// this way leaves its limit as soon as the input turns.
///
/// ```
/// # use wirework::prelude::*;
/// let fuel = integral_with(0.0, |fuel: f64| fuel.clamp(0.0, 3.0));
/// assert_eq!(fuel.trace(1.0, [2.0, 2.0, 2.0, -1.0]), [2.0, 3.0, 3.0, 2.0].map(Some));
/// ```
#[doc(alias = "integralLim1_")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn integral_with<V: Vector, F: Fn(V) -> V>(initial: V, limit: F) -> Wire<IntegralWith<V, F>> {
    Wire::new(IntegralWith {
        sum: initial,
        limit,
    })
}

/// The node of [`integral_with`].
#[derive(Clone)]
pub struct IntegralWith<V, F> {
    sum: V,
    limit: F,
}

impl<V: Vector, F: Fn(V) -> V> Node for IntegralWith<V, F> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, dt: Time, rate: V) -> Option<V> {
        self.sum = (self.limit)(self.sum + rate.scaled(dt.as_secs()));
        Some(self.sum)
    }

    fn describe(&self) -> Description {
        Description::new("integral_with").value("value", &self.sum)
    }
}
