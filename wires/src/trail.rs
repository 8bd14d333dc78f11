use std::fmt;

use dasp::ring_buffer::{Bounded, Slice, SliceMut};

use crate::{Description, Node, Time, Wire};

/// The last `LEN` values of something, in a ring that overwrites its oldest and never allocates.
///
/// ```
/// # use wirework::prelude::*;
/// let mut trail = Trail::<char, 2>::default();
/// "abbc".chars().for_each(|letter| trail.push_changed(letter));
/// assert!(trail.iter().eq(['b', 'c']));
/// ```
#[derive(Clone, Copy)]
pub struct Trail<T, const LEN: usize>(Bounded<Slots<T, LEN>>);

/// An array of any length, where dasp knows only some.
#[derive(Clone, Copy)]
struct Slots<T, const LEN: usize>([T; LEN]);

impl<T, const LEN: usize> Slice for Slots<T, LEN> {
    type Element = T;

    fn slice(&self) -> &[T] {
        &self.0
    }
}

impl<T, const LEN: usize> SliceMut for Slots<T, LEN> {
    fn slice_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy, const LEN: usize> Trail<T, LEN> {
    /// Adds a value, dropping the oldest if it is full.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.0.push(value);
    }

    /// Adds a value, unless it repeats the newest.
    #[inline]
    pub fn push_changed(&mut self, value: T)
    where
        T: PartialEq,
    {
        if self.newest() != Some(value) {
            self.push(value);
        }
    }

    /// The value that was added last.
    #[inline]
    pub fn newest(&self) -> Option<T> {
        // Not `Bounded::get`, which counts from the start of the array and not of the ring.
        self.iter().next_back()
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + Clone {
        self.0.iter().copied()
    }
}

impl<T: Copy + Default, const LEN: usize> Default for Trail<T, LEN> {
    fn default() -> Self {
        const { assert!(LEN > 0, "a trail needs room for a value") };
        Self(Bounded::from(Slots([T::default(); LEN])))
    }
}

impl<T: Copy + fmt::Debug, const LEN: usize> fmt::Debug for Trail<T, LEN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Copy + serde::Serialize, const LEN: usize> serde::Serialize for Trail<T, LEN> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Its last `LEN` inputs, this one included. To skip repeats, write
/// `(changed() >> trail()).hold_last()`.
///
/// ```
/// # use wirework::prelude::*;
/// let sums = trail::<i32, 2>().map(|last| last.iter().sum::<i32>());
/// assert_eq!(sums.trace(1.0, [1, 10, 100]), [1, 11, 110].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn trail<T: Copy + Default, const LEN: usize>() -> Wire<Trailing<T, LEN>> {
    Wire::new(Trailing(Trail::default()))
}

/// The node of [`trail`].
#[derive(Clone)]
pub struct Trailing<T, const LEN: usize>(Trail<T, LEN>);

impl<T: Copy, const LEN: usize> Node for Trailing<T, LEN> {
    type In = T;
    type Out = Trail<T, LEN>;

    #[inline]
    fn step(&mut self, _: Time, input: T) -> Option<Trail<T, LEN>> {
        self.0.push(input);
        Some(self.0)
    }

    fn describe(&self) -> Description {
        Description::new("trail").parameter("length", LEN)
    }
}
