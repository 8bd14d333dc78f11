use std::ops::Range;

use super::MAX_BLOCK;

const WORD: usize = u64::BITS as usize;

/// Which steps of a [`Block`](crate::Block) have a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    /// Clear from `len` on.
    bits: [u64; MAX_BLOCK / WORD],
    len: u32,
    count: u32,
}

impl Steps {
    /// `len` steps, all gaps.
    ///
    /// # Panics
    ///
    /// If `len` is over [`MAX_BLOCK`].
    #[inline]
    pub const fn none(len: usize) -> Self {
        assert!(len <= MAX_BLOCK, "too many steps for a block");
        Self {
            bits: [0; MAX_BLOCK / WORD],
            len: len as u32,
            count: 0,
        }
    }

    /// `len` steps, all with a value.
    ///
    /// # Panics
    ///
    /// If `len` is over [`MAX_BLOCK`].
    #[inline]
    pub fn all(len: usize) -> Self {
        let mut steps = Self::none(len);
        steps.count = steps.len;
        if len == MAX_BLOCK {
            steps.bits = [u64::MAX; MAX_BLOCK / WORD];
            return steps;
        }
        for (index, word) in steps.bits.iter_mut().enumerate() {
            let used = len.saturating_sub(index * WORD);
            *word = if used >= WORD {
                u64::MAX
            } else {
                (1 << used) - 1
            };
        }
        steps
    }

    /// The number of steps, gaps included.
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are no steps at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of steps with a value.
    #[inline]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Whether any step is a gap.
    #[inline]
    pub fn has_gaps(&self) -> bool {
        self.count < self.len
    }

    /// The first step that is a gap.
    #[inline]
    pub fn first_gap(&self) -> Option<usize> {
        Self::all(self.len()).first_missing_from(*self)
    }

    /// For each step, whether it has a value.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = bool> {
        (0..self.len()).map(move |step| self.contains(step))
    }

    /// The steps that have a value.
    #[inline]
    pub(crate) fn positions(self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&step| self.contains(step))
    }

    /// The first step that has a value here and a gap in `other`.
    #[inline]
    pub(crate) fn first_missing_from(&self, other: Self) -> Option<usize> {
        let missing = self
            .bits
            .iter()
            .zip(other.bits)
            .map(|(ours, theirs)| ours & !theirs);
        let (index, word) = missing.enumerate().find(|&(_, word)| word != 0)?;
        Some(index * WORD + word.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        if !self.has_gaps() {
            return Self::all(range.len());
        }
        let mut part = Self::default();
        range.for_each(|step| part.push(self.contains(step)));
        part
    }

    #[inline]
    pub(super) fn append(&mut self, other: Self) {
        if self.has_gaps() || other.has_gaps() {
            other.iter().for_each(|produced| self.push(produced));
        } else {
            *self = Self::all(self.len() + other.len());
        }
    }

    #[inline]
    pub(super) fn push(&mut self, produced: bool) {
        let step = self.len();
        assert!(step < MAX_BLOCK, "too many steps for a block");
        self.bits[step / WORD] |= u64::from(produced) << (step % WORD);
        self.len += 1;
        self.count += u32::from(produced);
    }

    /// Turns the values outside `range`, counted without the gaps, into gaps.
    pub(super) fn retain_range(&mut self, range: Range<usize>) {
        if self.has_gaps() || range.start > 0 {
            for (index, step) in self.positions().enumerate() {
                if !range.contains(&index) {
                    self.remove(step);
                }
            }
        } else {
            *self = Self {
                len: self.len,
                ..Self::all(range.end.min(self.len()))
            };
        }
    }

    /// Turns a step that has a value into a gap.
    #[inline]
    pub(super) fn remove(&mut self, step: usize) {
        self.bits[step / WORD] &= !(1 << (step % WORD));
        self.count -= 1;
    }

    #[inline]
    fn contains(&self, step: usize) -> bool {
        self.bits[step / WORD] >> (step % WORD) & 1 == 1
    }
}
