//! What tools know of a tunable constant.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use super::{Literal, literals};

static NUMBERS: Mutex<Vec<&Number>> = Mutex::new(Vec::new());
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// The tunable constants that this program has read so far, in that order.
pub fn numbers() -> Vec<&'static Number> {
    let numbers = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
    numbers.clone()
}

/// How many [`numbers`] there are.
#[cfg(feature = "recording")]
#[inline]
pub fn count() -> usize {
    COUNT.load(Relaxed)
}

/// A tunable constant's name, its literal and its place in the source.
#[derive(Debug)]
pub struct Number {
    key: &'static str,
    literal: f64,
    /// The package's folder, the file as the compiler names it, and the line of the `tunable!`.
    place: (Option<&'static str>, &'static str, u32),
    parse: fn(&str) -> Option<f64>,
    text: fn(f64) -> String,
    is_listed: AtomicBool,
}

impl Number {
    #[doc(hidden)]
    pub const fn new<T: Numeric>(
        key: &'static str,
        literal: f64,
        place: (Option<&'static str>, &'static str, u32),
    ) -> Self {
        Self {
            key,
            literal,
            place,
            parse: |text| Some(text.parse::<T>().ok()?.to_f64()),
            text: |value| format!("{:?}", T::from_f64(value)),
            is_listed: AtomicBool::new(false),
        }
    }

    /// Its name, with its module's: `hopper::hero::JUMP`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Its name alone.
    pub fn name(&self) -> &'static str {
        self.key.rsplit(':').next().unwrap_or_default()
    }

    /// The value that the program was built with.
    pub fn literal(&self) -> f64 {
        self.literal
    }

    /// Its source file, if that is on this machine.
    pub fn file(&self) -> Option<PathBuf> {
        // The compiler names it from the root of the workspace, which is at or above the package.
        let (package, file, _) = self.place;
        let roots = Path::new(package?).ancestors();
        roots
            .map(|root| root.join(file))
            .find(|path| path.is_file())
    }

    /// Its literal in the text of that file.
    #[doc(hidden)]
    pub fn find<'s>(&self, source: &'s str) -> Option<Literal<'s>> {
        let namesakes = literals(source)
            .into_iter()
            .filter(|literal| literal.name == self.name());
        namesakes.min_by_key(|literal| literal.line.abs_diff(self.place.2))
    }

    /// The value of a literal, if it is a finite one of this constant's type.
    pub fn parse(&self, literal: &str) -> Option<f64> {
        let digits = literal.split(['f', 'i', 'u']).next()?;
        (self.parse)(&digits.replace(['_', ' '], "")).filter(|value| value.is_finite())
    }

    /// The literal of this constant's type that is nearest a value.
    pub fn text(&self, value: f64) -> String {
        (self.text)(value)
    }

    pub(super) fn enlist(&'static self) {
        if !self.is_listed.load(Relaxed) {
            let mut numbers = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
            numbers.extend((!self.is_listed.swap(true, Relaxed)).then_some(self));
            COUNT.store(numbers.len(), Relaxed);
        }
    }
}

/// The types that a tunable constant can have: the floats and the integers.
pub trait Numeric: Copy + std::fmt::Debug + std::str::FromStr {
    #[doc(hidden)]
    fn from_f64(value: f64) -> Self;
    #[doc(hidden)]
    fn to_f64(self) -> f64;
}

macro_rules! numeric {
    ($nearest:expr => $($type:ty),*) => {$(
        impl Numeric for $type {
            fn from_f64(value: f64) -> Self {
                $nearest(value) as Self
            }

            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numeric!(std::convert::identity => f32, f64);
numeric!(f64::round => i8, i16, i32, u8, u16, u32, usize);
