//! Wires that remember one of their inputs.

use std::mem;

use crate::{Description, Node, Time, Wire};

/// The input of the step before, and `initial` on the first.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(delay(0).trace(1.0, [1, 2, 3]), [0, 1, 2].map(Some));
/// ```
#[doc(alias = "iPre")]
#[doc(alias = "pre")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn delay<T: 'static>(initial: T) -> Wire<Delay<T>> {
    Wire::new(Delay(initial))
}

/// Its first input, for good.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(keep().trace(1.0, [4, 5, 6]), [4, 4, 4].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn keep<T: Clone>() -> Wire<Keep<T>> {
    Wire::new(Keep(None))
}

/// The highest input so far.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(high_peak().trace(1.0, [2, 1, 3]), [2, 2, 3].map(Some));
/// ```
#[doc(alias = "highPeak")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn high_peak<T: Clone + PartialOrd>() -> Wire<Peak<T, true>> {
    Wire::new(Peak(None))
}

/// The lowest input so far.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(low_peak().trace(1.0, [2, 3, 1]), [2, 2, 1].map(Some));
/// ```
#[doc(alias = "lowPeak")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn low_peak<T: Clone + PartialOrd>() -> Wire<Peak<T, false>> {
    Wire::new(Peak(None))
}

/// The node of [`delay`].
#[derive(Clone)]
pub struct Delay<T>(T);

impl<T: 'static> Node for Delay<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Time, input: T) -> Option<T> {
        Some(mem::replace(&mut self.0, input))
    }

    fn describe(&self) -> Description {
        Description::new("delay").value("value", &self.0)
    }
}

/// The node of [`keep`].
#[derive(Clone)]
pub struct Keep<T>(Option<T>);

impl<T: Clone> Node for Keep<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Time, input: T) -> Option<T> {
        Some(self.0.get_or_insert(input).clone())
    }

    fn describe(&self) -> Description {
        Description::new("keep")
    }
}

/// The node of [`high_peak`] and [`low_peak`].
#[derive(Clone)]
pub struct Peak<T, const HIGH: bool>(Option<T>);

impl<T: Clone + PartialOrd, const HIGH: bool> Node for Peak<T, HIGH> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Time, input: T) -> Option<T> {
        if self
            .0
            .as_ref()
            .is_none_or(|peak| if HIGH { input > *peak } else { input < *peak })
        {
            self.0 = Some(input);
        }
        self.0.clone()
    }

    fn describe(&self) -> Description {
        Description::new(if HIGH { "high_peak" } else { "low_peak" })
    }
}
