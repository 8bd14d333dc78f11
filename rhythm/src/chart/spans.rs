//! An index of intervals.
//!
//! They are shelved by length, and sorted by start on each shelf. A query reaches back on a shelf
//! only as far as its longest interval, so a few very long notes do not slow the rest.

use wirework::Time;

use super::NoteId;

#[derive(Clone, Debug)]
pub struct Spans<Id = NoteId>(Vec<Shelf<Id>>);

/// An interval's two ends, in either order, and its note.
pub type Span<Id = NoteId> = ([Time; 2], Id);

#[derive(Clone, Debug)]
struct Shelf<Id> {
    size: u32,
    longest: Time,
    starts: Vec<Time>,
    rest: Vec<(Time, Id)>,
}

impl<Id> Default for Spans<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + PartialEq> Spans<Id> {
    pub fn new(spans: impl Iterator<Item = Span<Id>>) -> Self {
        let mut index = Self::default();
        for span in spans {
            let (shelf, start, rest) = index.shelf_for(span);
            shelf.starts.push(start);
            shelf.rest.push(rest);
        }
        for shelf in index.0.iter_mut().filter(|shelf| !shelf.starts.is_sorted()) {
            let mut rows: Vec<_> = shelf
                .starts
                .iter()
                .copied()
                .zip(shelf.rest.iter().copied())
                .collect();
            rows.sort_by_key(|(start, _)| *start);
            (shelf.starts, shelf.rest) = rows.into_iter().unzip();
        }
        index
    }

    pub fn insert(&mut self, span: Span<Id>) {
        let (shelf, start, rest) = self.shelf_for(span);
        let place = shelf.starts.partition_point(|other| *other <= start);
        shelf.starts.insert(place, start);
        shelf.rest.insert(place, rest);
    }

    pub fn remove(&mut self, span: Span<Id>) {
        let (shelf, start, rest) = self.shelf_for(span);
        let first = shelf.starts.partition_point(|other| *other < start);
        if let Some(further) = shelf.rest[first..].iter().position(|other| *other == rest) {
            shelf.starts.remove(first + further);
            shelf.rest.remove(first + further);
        }
    }

    #[inline]
    pub fn overlapping(&self, from: Time, to: Time) -> impl Iterator<Item = Id> {
        self.0.iter().flat_map(move |shelf| {
            // A length saturates, and then says too little.
            let earliest = match shelf.longest {
                Time::MAX => Time::from_ticks(i64::MIN),
                longest => from - longest,
            };
            let first = shelf.starts.partition_point(|start| *start < earliest);
            let rows = shelf.starts[first..].iter().zip(&shelf.rest[first..]);
            rows.take_while(move |(start, _)| **start <= to)
                .filter_map(move |(_, &(end, id))| (end >= from).then_some(id))
        })
    }

    fn shelf_for(&mut self, ([a, b], id): Span<Id>) -> (&mut Shelf<Id>, Time, (Time, Id)) {
        let (start, end) = (a.min(b), a.max(b));
        // None, up to 1.5 s, and then each 16 times the last.
        let size = (end - start)
            .ticks()
            .checked_ilog2()
            .map_or(0, |bits| 1 + bits.saturating_sub(26) / 4);
        let place = self
            .0
            .iter()
            .position(|shelf| shelf.size == size)
            .unwrap_or_else(|| {
                self.0.push(Shelf {
                    size,
                    longest: Time::ZERO,
                    starts: Vec::new(),
                    rest: Vec::new(),
                });
                self.0.len() - 1
            });
        let shelf = &mut self.0[place];
        shelf.longest = shelf.longest.max(end - start);
        (shelf, start, (end, id))
    }
}
