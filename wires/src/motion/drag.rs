use super::Vector;
use crate::glam::Vec2;
use crate::{Description, Node, Time, Wire};

/// Where something is, and how fast it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Body<V = Vec2> {
    /// Its position.
    pub at: V,
    /// Its change of position, per second.
    pub velocity: V,
}

impl<V: Vector> Body<V> {
    /// A body at rest.
    pub fn at(at: V) -> Self {
        Self {
            at,
            velocity: V::default(),
        }
    }
}

/// Moves a body, from an acceleration, against a drag of `rate` per second. Its top speed is the
/// acceleration ÷ `rate`; with a rate of 0 it flies freely.
///
/// The motion is solved exactly, so the path is the same at any step rate.
///
/// ```
/// # use wirework::prelude::*;
/// let fall = constant(10.0) >> drag(Body::at(0.0), 0.0);
/// assert_eq!(fall.map(|body| body.at).trace(1.0, [(); 3]), [5.0, 20.0, 45.0].map(Some));
/// ```
#[doc(alias = "friction")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn drag<V: Vector>(body: Body<V>, rate: f64) -> Wire<Drag<V>> {
    Wire::new(Drag { body, rate })
}

/// The effect of drag over some time, which is the same for every body.
#[derive(Clone, Copy)]
pub(crate) struct Coast {
    /// The share of the velocity that is left.
    kept: f64,
    /// The distance for a unit velocity, and the velocity for a unit acceleration.
    first_order: f64,
    /// The distance for a unit acceleration.
    second_order: f64,
}

impl Coast {
    #[inline]
    pub fn new(rate: f64, seconds: f64) -> Self {
        let x = rate.max(0.0) * seconds;
        // The closed forms lose their digits near zero, where the series needs few terms.
        let (lost, first, second) = if x < 1e-3 {
            let second = 0.5 - x * (1.0 / 6.0 - x / 24.0);
            (x * (1.0 - x * second), 1.0 - x * second, second)
        } else {
            let lost = -libm::expm1(-x);
            (lost, lost / x, (1.0 - lost / x) / x)
        };
        Self {
            kept: 1.0 - lost,
            first_order: first * seconds,
            second_order: second * seconds * seconds,
        }
    }

    #[inline]
    pub fn apply<V: Vector>(self, Body { at, velocity }: Body<V>, acceleration: V) -> Body<V> {
        Body {
            at: at + (velocity.scaled(self.first_order) + acceleration.scaled(self.second_order)),
            velocity: velocity.scaled(self.kept) + acceleration.scaled(self.first_order),
        }
    }
}

/// The node of [`drag`].
#[derive(Clone)]
pub struct Drag<V> {
    body: Body<V>,
    rate: f64,
}

impl<V: Vector> Node for Drag<V> {
    type In = V;
    type Out = Body<V>;

    #[inline]
    fn step(&mut self, dt: Time, acceleration: V) -> Option<Body<V>> {
        self.body = Coast::new(self.rate, dt.as_secs()).apply(self.body, acceleration);
        Some(self.body)
    }

    fn describe(&self) -> Description {
        Description::new("drag")
            .value("at", &self.body.at)
            .parameter("rate", self.rate)
    }
}
