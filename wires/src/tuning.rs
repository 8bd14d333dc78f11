//! Numbers that can be changed while a game runs.
//!
//! [`tunable!`](crate::tunable) marks them. In a debug build, a window follows each one's literal as
//! its source is saved, and the overlay has a slider for it. In a release build it is a constant.
//!
//! A [`Tuning`] holds the changes. It is in force only during a step, as the input is, so wires stay
//! pure and a tuned run can be recorded.
//!
//! ```
//! use wirework::{prelude::*, tunable, tuning::Tuning};
//!
//! tunable! {
//!     /// In units a second.
//!     const SPEED: f32 = 3.0;
//! }
//!
//! let mut walker = Runner::new(on(|(): &()| SPEED.get()) >> integral(0.0));
//! let second = Time::from_secs(1.0);
//! assert_eq!(walker.step(second, ()), Some(3.0));
//! if let Some(speed) = SPEED.number() {
//!     let quicker = Tuning::default().with(speed.key(), 10.0);
//!     assert_eq!(quicker.during(|| walker.step(second, ())), Some(13.0));
//! }
//! ```

mod number;
mod source;

use std::cell::RefCell;
use std::sync::Arc;

#[cfg(feature = "recording")]
pub(crate) use number::count;
pub use number::{Number, Numeric, numbers};
use serde::{Deserialize, Serialize};
#[doc(hidden)]
pub use source::{Literal, literals};

/// Declares [`Tunable`] constants. Each is a float or an integer, given by a literal. The
/// [module](crate::tuning) has an example.
#[macro_export]
macro_rules! tunable {
    ($($(#[$meta:meta])* $visibility:vis const $name:ident: $type:ty = $value:literal;)*) => {$(
        $(#[$meta])*
        $visibility const $name: $crate::tuning::Tunable<$type> = {
            const LITERAL: $type = $value;
            static NUMBER: $crate::tuning::Number = $crate::tuning::Number::new::<$type>(
                concat!(module_path!(), "::", stringify!($name)),
                LITERAL as f64,
                (option_env!("CARGO_MANIFEST_DIR"), file!(), line!()),
            );
            $crate::tuning::Tunable::new(LITERAL, if cfg!(debug_assertions) { Some(&NUMBER) } else { None })
        };
    )*};
}

/// A constant that [`tunable!`](crate::tunable) declared.
#[derive(Clone, Copy, Debug)]
pub struct Tunable<T> {
    literal: T,
    number: Option<&'static Number>,
}

impl<T: Numeric> Tunable<T> {
    #[doc(hidden)]
    pub const fn new(literal: T, number: Option<&'static Number>) -> Self {
        Self { literal, number }
    }

    /// Its value. Read it on each step: a wire that was made with it keeps the value that it had then.
    #[inline(always)]
    pub fn get(self) -> T {
        match self.number {
            Some(number) => tuned(number).map_or(self.literal, T::from_f64),
            None => self.literal,
        }
    }

    /// What tools know of it. A release build has none.
    pub fn number(self) -> Option<&'static Number> {
        self.number
    }
}

thread_local! {
    static IN_FORCE: RefCell<Tuning> = const { RefCell::new(Tuning(None)) };
}

fn tuned(number: &'static Number) -> Option<f64> {
    number.enlist();
    IN_FORCE.with_borrow(|tuning| tuning.get(number.key()))
}

/// Whether the tuning that is in force gives any number another value than its literal.
pub(crate) fn is_altered() -> bool {
    IN_FORCE.with_borrow(Tuning::alters_any)
}

/// Values for some numbers, by their [keys](Number::key). The others keep their literals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning(Option<Arc<[Setting]>>);

type Setting = (Arc<str>, f64);

impl Tuning {
    /// The same, with this value for a number.
    #[must_use]
    pub fn with(&self, key: &str, value: f64) -> Self {
        let others = self.settings().iter().filter(|(other, _)| **other != *key);
        others.cloned().chain([(key.into(), value)]).collect()
    }

    /// The value that it gives a number, if it gives any.
    pub fn get(&self, key: &str) -> Option<f64> {
        let setting = self.settings().iter().find(|(other, _)| **other == *key);
        setting.map(|(_, value)| *value)
    }

    /// A number's value under this tuning.
    pub fn value(&self, number: &Number) -> f64 {
        self.get(number.key()).unwrap_or(number.literal())
    }

    /// Calls `step` with this tuning in force.
    pub fn during<T>(&self, step: impl FnOnce() -> T) -> T {
        struct Restore(Tuning);

        impl Drop for Restore {
            fn drop(&mut self) {
                IN_FORCE.set(std::mem::take(&mut self.0));
            }
        }

        let _outer = Restore(IN_FORCE.replace(self.clone()));
        step()
    }

    /// Whether it is a copy of the other, which is quicker to tell than whether it is equal.
    #[cfg(feature = "recording")]
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(ours), Some(theirs)) => Arc::ptr_eq(ours, theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    pub(crate) fn alters_any(&self) -> bool {
        let is_altered = |number: &&Number| self.value(number) != number.literal();
        !self.settings().is_empty() && numbers().iter().any(is_altered)
    }

    fn settings(&self) -> &[Setting] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl FromIterator<Setting> for Tuning {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Self {
        Self(Some(settings.into_iter().collect()))
    }
}
