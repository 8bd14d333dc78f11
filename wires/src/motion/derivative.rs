use super::Vector;
use crate::{Description, Node, Time, Wire};

/// How fast its input is changing, per second. It is zero on the first step, and stays as it was
/// over a step of no time.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(derivative().trace(0.5, [1.0, 2.0, 5.0]), [0.0, 2.0, 6.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn derivative<V: Vector>() -> Wire<Derivative<V>> {
    Wire::new(Derivative {
        last: None,
        rate: V::default(),
    })
}

/// The node of [`derivative`].
#[derive(Clone)]
pub struct Derivative<V> {
    last: Option<V>,
    rate: V,
}

impl<V: Vector> Node for Derivative<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, dt: Time, input: V) -> Option<V> {
        let last = self.last.get_or_insert(input);
        if dt > Time::ZERO {
            self.rate = (input - *last).scaled(1.0 / dt.as_secs());
            *last = input;
        }
        Some(self.rate)
    }

    fn describe(&self) -> Description {
        Description::new("derivative")
    }
}
