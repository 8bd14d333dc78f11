use super::Vector;
use crate::{Description, Node, Time, Wire};

/// Brings a position that has left the box from `min` to `max` back in on the other side.
///
/// ```
/// # use wirework::prelude::*;
/// let around = constant(4.0) >> integral(0.0) >> wrap(0.0, 10.0);
/// assert_eq!(around.trace(1.0, [(); 3]), [4.0, 8.0, 2.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn wrap<V: Vector>(min: V, max: V) -> Wire<Bounds<V, false>> {
    Wire::new(Bounds { min, max })
}

/// Folds a position into the box from `min` to `max`, so that a straight path bounces off its
/// walls, at any step rate.
///
/// ```
/// # use wirework::prelude::*;
/// let ball = constant(4.0) >> integral(0.0) >> bounce(0.0, 10.0);
/// assert_eq!(ball.trace(1.0, [(); 6]), [4.0, 8.0, 8.0, 4.0, 0.0, 4.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn bounce<V: Vector>(min: V, max: V) -> Wire<Bounds<V, true>> {
    Wire::new(Bounds { min, max })
}

/// The node of [`wrap`] and [`bounce`].
#[derive(Clone)]
pub struct Bounds<V, const BOUNCES: bool> {
    min: V,
    max: V,
}

impl<V: Vector, const BOUNCES: bool> Node for Bounds<V, BOUNCES> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, _: Time, position: V) -> Option<V> {
        let (inside, size) = (position - self.min, self.max - self.min);
        Some(if BOUNCES {
            self.max - (inside.remainder(size + size) - size).magnitudes()
        } else {
            self.min + inside.remainder(size)
        })
    }

    fn describe(&self) -> Description {
        Description::new(if BOUNCES { "bounce" } else { "wrap" })
            .value("min", &self.min)
            .value("max", &self.max)
    }
}
