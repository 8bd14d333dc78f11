mod steps;

use std::ops::Range;
use std::{fmt, iter, mem};

use arrayvec::ArrayVec;
pub use steps::Steps;

/// The most steps that a [`Block`] holds.
pub const MAX_BLOCK: usize = 256;

/// Up to [`MAX_BLOCK`] steps, each a value or a gap. It lives on the stack, with its values
/// packed together so that a node can work on them as one slice.
///
/// ```
/// # use wirework::Block;
/// let block: Block<i32> = [Some(1), None, Some(3)].into_iter().collect();
/// assert_eq!(block.values(), [1, 3]);
/// assert_eq!(block.steps().len(), 3);
/// ```
#[repr(C, align(32))]
pub struct Block<T> {
    steps: Steps,
    /// With the length that `values` begins with, this puts samples on a vector's boundary.
    padding: [u32; 5],
    values: ArrayVec<T, MAX_BLOCK>,
}

/// Whether a block of `T` is small enough for the stack. If not, nodes take single steps.
pub(crate) const fn fits<T>() -> bool {
    size_of::<T>() <= 64
}

impl<T> Block<T> {
    /// A block of no steps.
    #[inline]
    pub const fn new() -> Self {
        Self {
            steps: Steps::none(0),
            padding: [0; 5],
            values: ArrayVec::new_const(),
        }
    }

    /// Which steps have a value.
    #[inline]
    pub fn steps(&self) -> Steps {
        self.steps
    }

    /// The values, without the gaps.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The values, to change in place.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Adds a step.
    ///
    /// # Panics
    ///
    /// If it has [`MAX_BLOCK`] steps already.
    #[inline]
    pub fn push(&mut self, step: Option<T>) {
        self.steps.push(step.is_some());
        if let Some(value) = step {
            self.values.push(value);
        }
    }

    /// The steps, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Option<&T>> {
        let mut values = self.values.iter();
        self.steps
            .iter()
            .map(move |produced| if produced { values.next() } else { None })
    }

    /// Takes the steps out, in order.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Option<T>> {
        let steps = mem::take(&mut self.steps);
        let mut values = self.values.drain(..);
        steps
            .iter()
            .map(move |produced| if produced { values.next() } else { None })
    }

    /// Removes every step.
    #[inline]
    pub fn clear(&mut self) {
        self.silence(0);
    }

    /// Becomes `len` gaps.
    #[inline]
    pub fn silence(&mut self, len: usize) {
        self.values.clear();
        self.steps = Steps::none(len);
    }

    /// Turns each value that `keep` refuses into a gap.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut positions = self.steps.positions();
        self.values.retain(|value| {
            let kept = keep(value);
            if let (Some(position), false) = (positions.next(), kept) {
                self.steps.remove(position);
            }
            kept
        });
    }

    /// Turns the values outside `range`, counted without the gaps, into gaps.
    #[inline]
    pub fn retain_range(&mut self, range: Range<usize>) {
        if range.is_empty() {
            self.silence(self.steps.len());
        } else if range != (0..self.values.len()) {
            self.values.truncate(range.end);
            self.values.drain(..range.start.min(self.values.len()));
            self.steps.retain_range(range);
        }
    }

    /// Takes the steps of `input`, with `change` applied to each value.
    #[inline]
    pub fn map_from<S>(&mut self, input: &mut Block<S>, change: impl FnMut(S) -> T) {
        self.steps = mem::take(&mut input.steps);
        self.values.clear();
        self.add_values(input.values.drain(..).map(change));
    }

    /// Keeps the first `len` steps.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.steps = self.steps.slice(0..len);
        self.values.truncate(self.steps.count());
    }

    /// Moves the steps of `other` to the end.
    ///
    /// # Panics
    ///
    /// If that makes more than [`MAX_BLOCK`].
    pub fn append(&mut self, other: &mut Self) {
        self.steps.append(mem::take(&mut other.steps));
        self.add_values(other.values.drain(..));
    }

    /// As `ArrayVec::extend`, which does not vectorise: a minute of music spent a tenth of its
    /// time there.
    #[inline]
    #[allow(unsafe_code)]
    fn add_values(&mut self, values: impl ExactSizeIterator<Item = T>) {
        let mut len = self.values.len();
        assert!(
            values.len() <= MAX_BLOCK - len,
            "too many steps for a block"
        );
        let slots = self.values.as_mut_ptr();
        for value in values {
            // SAFETY: every caller passes an iterator of `std` or `arrayvec`, whose length is
            // true, so by the assertion this slot is within the array. It holds no value yet.
            unsafe { slots.add(len).write(value) };
            len += 1;
        }
        // SAFETY: the slots below `len` have all been written. A panic above only leaks them.
        unsafe { self.values.set_len(len) };
    }
}

impl<T: Clone> Block<T> {
    /// `len` steps of the same value.
    ///
    /// # Panics
    ///
    /// If `len` is over [`MAX_BLOCK`].
    #[inline]
    pub fn repeat(value: T, len: usize) -> Self {
        let mut block = Self::new();
        block.fill(Steps::all(len), value);
        block
    }

    /// Becomes `value` on each of `steps`, and gives the values for a node to overwrite.
    #[inline]
    pub fn fill(&mut self, steps: Steps, value: T) -> &mut [T] {
        self.steps = steps;
        self.values.clear();
        self.add_values(iter::repeat_n(value, steps.count()));
        &mut self.values
    }

    /// As [`fill`](Self::fill), but the values that it has are left as they are.
    #[doc(hidden)]
    #[inline]
    pub fn reshape(&mut self, steps: Steps, filler: T) -> &mut [T] {
        self.steps = steps;
        self.values.truncate(steps.count());
        self.add_values(iter::repeat_n(filler, steps.count() - self.values.len()));
        &mut self.values
    }

    /// Becomes a copy of `values`, spread over `steps`.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each step that is no gap.
    #[inline]
    pub fn fill_from(&mut self, steps: Steps, values: &[T]) {
        assert_eq!(
            steps.count(),
            values.len(),
            "each produced step needs one value"
        );
        self.steps = steps;
        self.values.clear();
        self.add_values(values.iter().cloned());
    }

    /// A copy of some of the steps.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let skipped = self.steps.slice(0..range.start).count();
        let steps = self.steps.slice(range);
        let mut part = Self::new();
        part.fill_from(steps, &self.values[skipped..skipped + steps.count()]);
        part
    }
}

impl<T: Clone> Clone for Block<T> {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.fill_from(self.steps, &self.values);
        copy
    }
}

impl<T: fmt::Debug> fmt::Debug for Block<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T> Default for Block<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Extend<Option<T>> for Block<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = Option<T>>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.push(step));
    }
}

impl<T> FromIterator<Option<T>> for Block<T> {
    fn from_iter<I: IntoIterator<Item = Option<T>>>(steps: I) -> Self {
        let mut block = Self::new();
        block.extend(steps);
        block
    }
}
