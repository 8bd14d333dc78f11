use super::event::{Event, Rule, event};
use crate::{Description, Time, Wire};

/// Inhibits for the first `count` steps that it is given, and then produces for good.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(after_steps(2).trace(1.0, [1, 2, 3]), [None, None, Some(3)]);
/// ```
#[doc(alias = "afterI")]
#[doc(alias = "dropEvents")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn after_steps<T>(count: usize) -> Wire<Event<Counted<false>, T>> {
    event(Counted(count))
}

/// Produces for the first `count` steps that it is given, and then inhibits for good.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(lasting_steps(2).trace(1.0, [1, 2, 3]), [Some(1), Some(2), None]);
/// ```
#[doc(alias = "forI")]
#[doc(alias = "takeEvents")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn lasting_steps<T>(count: usize) -> Wire<Event<Counted<true>, T>> {
    event(Counted(count))
}

/// Produces on the first step that it is given, and never again.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!((after(1.0) >> once()).trace(1.0, [1, 2, 3]), [None, Some(2), None]);
/// ```
#[doc(alias = "now")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn once<T>() -> Wire<Event<First<true>, T>> {
    event(First(true))
}

/// Inhibits on the first step that it is given, and never again.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(not_yet().trace(1.0, [1, 2, 3]), [None, Some(2), Some(3)]);
/// ```
#[doc(alias = "notYet")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn not_yet<T>() -> Wire<Event<First<false>, T>> {
    event(First(true))
}

/// Treats so many steps one way, and the rest the other.
#[derive(Clone)]
pub struct Counted<const PASS: bool>(usize);

impl<T, const PASS: bool> Rule<T> for Counted<PASS> {
    #[inline]
    fn passes(&mut self, _: Time, _: &T) -> bool {
        let counting = self.0 > 0;
        self.0 -= usize::from(counting);
        counting == PASS
    }

    fn describe(&self) -> Description {
        Description::new(if PASS { "lasting_steps" } else { "after_steps" })
            .parameter("count", self.0)
    }
}

/// Treats the first step one way, and the rest the other.
#[derive(Clone)]
pub struct First<const PASS: bool>(bool);

impl<T, const PASS: bool> Rule<T> for First<PASS> {
    #[inline]
    fn passes(&mut self, _: Time, _: &T) -> bool {
        std::mem::take(&mut self.0) == PASS
    }

    fn describe(&self) -> Description {
        let description = Description::new(if PASS { "once" } else { "not_yet" });
        if PASS && !self.0 {
            description.state("has had its one step")
        } else {
            description
        }
    }
}
