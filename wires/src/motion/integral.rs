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
