use std::mem;

use super::event::{Event, Rule, event};
use crate::{Description, Time, Wire};

/// Produces on the steps where `test` holds.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(when(|x: &i32| *x > 0).trace(1.0, [1, 0, 2]), [Some(1), None, Some(2)]);
/// ```
#[doc(alias = "filter")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn when<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<When<P, true>, T>> {
    event(When(test))
}

/// Produces on the steps where `test` does not hold. In front of a wire, it is a pause.
///
/// ```
/// # use wirework::prelude::*;
/// let clock = unless(|paused: &bool| *paused) >> time();
/// assert_eq!(clock.trace(1.0, [false, true, false]), [Some(1.0), None, Some(2.0)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn unless<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<When<P, false>, T>> {
    event(When(test))
}

/// Produces on the steps where `test` turns true, and on the first if it is true already.
///
/// ```
/// # use wirework::prelude::*;
/// let wire = edge(|x: &i32| *x > 0);
/// assert_eq!(wire.trace(1.0, [1, 2, 0, 3]), [Some(1), None, None, Some(3)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn edge<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<Edge<P, true>, T>> {
    event(Edge { test, held: false })
}

/// As [`edge`], but silent on the first step. So a wire that restarts while a key is held does not
/// take it for a press.
///
/// ```
/// # use wirework::prelude::*;
/// let wire = becomes(|x: &i32| *x > 0);
/// assert_eq!(wire.trace(1.0, [1, 2, 0, 3]), [None, None, None, Some(3)]);
/// ```
#[doc(alias = "iEdge", alias = "became")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn becomes<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<Edge<P, false>, T>> {
    event(Edge { test, held: true })
}

/// Inhibits until `test` holds, and produces for good from that step.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(as_soon_as(|x: &i32| *x > 0).trace(1.0, [0, 1, 0]), [None, Some(1), Some(0)]);
/// ```
#[doc(alias = "asSoonAs")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn as_soon_as<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<AsSoonAs<P>, T>> {
    event(AsSoonAs { test, open: false })
}

/// Produces until `test` fails, and inhibits for good from that step.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(as_long_as(|x: &i32| *x > 0).trace(1.0, [1, 0, 1]), [Some(1), None, None]);
/// ```
#[doc(alias = "while")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn as_long_as<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<While<P, true>, T>> {
    event(While { test, open: true })
}

/// Produces until `test` holds, and inhibits for good from that step.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(until(|x: &i32| *x > 0).trace(1.0, [0, 1, 0]), [Some(0), None, None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn until<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<While<P, false>, T>> {
    event(While { test, open: true })
}

/// As [`until`], but the input for which `test` holds is the last to pass, and not the first to be
/// stopped. So [`then_with`](Wire::then_with) and [`repeat_with`](crate::prelude::repeat_with) get it.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(up_to(|x: &i32| *x == 2).trace(1.0, [1, 2, 3]), [Some(1), Some(2), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn up_to<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<UpTo<P>, T>> {
    event(UpTo(While { test, open: true }))
}

/// As [`until`], but its first step passes untested. So the key that ended one screen does not end
/// the next as well, which `then` starts in that same step.
///
/// ```
/// # use wirework::prelude::*;
/// let screen = |name| until_next(|pressed: &bool| *pressed) >> constant(name);
/// let screens = screen("game").then(screen("pause")).forever();
/// let shown = screens.trace(1.0, [false, true, false, true]);
/// assert_eq!(shown, ["game", "pause", "pause", "game"].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn until_next<T, P: Fn(&T) -> bool>(test: P) -> Wire<Event<UntilNext<P>, T>> {
    event(UntilNext {
        until: While { test, open: true },
        has_begun: false,
    })
}

/// Produces on the first step, and whenever the input differs from the one before.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(changed().trace(1.0, [1, 1, 2]), [Some(1), None, Some(2)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn changed<T: Clone + PartialEq>() -> Wire<Event<Changed<T>, T>> {
    event(Changed(None))
}

/// The rule of [`when`] and [`unless`].
#[derive(Clone)]
pub struct When<P, const WANTED: bool>(P);

impl<T, P: Fn(&T) -> bool, const WANTED: bool> Rule<T> for When<P, WANTED> {
    #[inline]
    fn passes(&mut self, _: Time, input: &T) -> bool {
        self.0(input) == WANTED
    }

    fn describe(&self) -> Description {
        Description::new(if WANTED { "when" } else { "unless" })
    }
}

/// The rule of [`edge`] and [`becomes`].
#[derive(Clone)]
pub struct Edge<P, const ON_FIRST_STEP: bool> {
    test: P,
    held: bool,
}

impl<T, P: Fn(&T) -> bool, const ON_FIRST_STEP: bool> Rule<T> for Edge<P, ON_FIRST_STEP> {
    #[inline]
    fn passes(&mut self, _: Time, input: &T) -> bool {
        let held_before = mem::replace(&mut self.held, (self.test)(input));
        self.held && !held_before
    }

    fn describe(&self) -> Description {
        Description::new(if ON_FIRST_STEP { "edge" } else { "becomes" })
    }
}

/// The rule of [`as_soon_as`].
#[derive(Clone)]
pub struct AsSoonAs<P> {
    test: P,
    open: bool,
}

impl<T, P: Fn(&T) -> bool> Rule<T> for AsSoonAs<P> {
    #[inline]
    fn passes(&mut self, _: Time, input: &T) -> bool {
        self.open = self.open || (self.test)(input);
        self.open
    }

    fn describe(&self) -> Description {
        Description::new("as_soon_as").state(if self.open {
            "is open"
        } else {
            "has not yet seen its test hold"
        })
    }
}

/// The rule of [`as_long_as`] and [`until`].
#[derive(Clone)]
pub struct While<P, const WANTED: bool> {
    test: P,
    open: bool,
}

impl<T, P: Fn(&T) -> bool, const WANTED: bool> Rule<T> for While<P, WANTED> {
    #[inline]
    fn passes(&mut self, _: Time, input: &T) -> bool {
        self.open = self.open && (self.test)(input) == WANTED;
        self.open
    }

    fn describe(&self) -> Description {
        self.describe_as(if WANTED { "as_long_as" } else { "until" })
    }
}

impl<P, const WANTED: bool> While<P, WANTED> {
    fn describe_as(&self, name: &'static str) -> Description {
        Description::new(name).state(if self.open {
            "is open"
        } else {
            "has shut for good"
        })
    }
}

/// The rule of [`changed`].
#[derive(Clone)]
pub struct Changed<T>(Option<T>);

impl<T: Clone + PartialEq> Rule<T> for Changed<T> {
    #[inline]
    fn passes(&mut self, _: Time, input: &T) -> bool {
        let changed = self.0.as_ref() != Some(input);
        if changed {
            self.0 = Some(input.clone());
        }
        changed
    }

    fn describe(&self) -> Description {
        Description::new("changed")
    }
}

/// The rule of [`until_next`].
#[derive(Clone)]
pub struct UntilNext<P> {
    until: While<P, false>,
    has_begun: bool,
}

impl<T, P: Fn(&T) -> bool> Rule<T> for UntilNext<P> {
    #[inline]
    fn passes(&mut self, dt: Time, input: &T) -> bool {
        !mem::replace(&mut self.has_begun, true) || self.until.passes(dt, input)
    }

    fn describe(&self) -> Description {
        self.until.describe_as("until_next")
    }
}

#[derive(Clone)]
pub struct UpTo<P>(While<P, false>);

impl<T, P: Fn(&T) -> bool> Rule<T> for UpTo<P> {
    #[inline]
    fn passes(&mut self, dt: Time, input: &T) -> bool {
        let was_open = self.0.open;
        self.0.passes(dt, input);
        was_open
    }

    fn describe(&self) -> Description {
        self.0.describe_as("up_to")
    }
}
