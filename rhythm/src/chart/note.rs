use std::fmt;

use wirework::Time;

use super::Columns;
use crate::{Place, Scroll};

/// Names a note in its chart, through every edit. It is never used again for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NoteId(pub u32);

impl NoteId {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A note, as it is saved. `K` is what the game makes of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note<K> {
    /// Where it starts.
    pub at: Place,
    /// Where it ends, if it is long.
    pub end: Option<Place>,
    /// Its group's place in the chart.
    pub group: usize,
    /// The note that it is a part of.
    pub parent: Option<NoteId>,
    /// The note before it in a chain.
    pub follows: Option<NoteId>,
    /// The rest.
    pub kind: K,
}

impl<K> Note<K> {
    /// A note of no length, in the first group.
    pub fn short(at: impl Into<Place>, kind: K) -> Self {
        Self {
            at: at.into(),
            end: None,
            group: 0,
            parent: None,
            follows: None,
            kind,
        }
    }

    /// A note with a start and an end, in the first group.
    pub fn long(at: impl Into<Place>, end: impl Into<Place>, kind: K) -> Self {
        Self {
            end: Some(end.into()),
            ..Self::short(at, kind)
        }
    }

    /// The same, in another group.
    #[must_use]
    pub fn with_group(self, group: usize) -> Self {
        Self { group, ..self }
    }

    /// The same, as a part of another note.
    #[must_use]
    pub fn with_parent(self, parent: impl Into<Option<NoteId>>) -> Self {
        Self {
            parent: parent.into(),
            ..self
        }
    }

    /// The same, after another note in a chain.
    #[must_use]
    pub fn with_follows(self, follows: impl Into<Option<NoteId>>) -> Self {
        Self {
            follows: follows.into(),
            ..self
        }
    }
}

/// A note in a [`Chart`](crate::Chart).
pub struct Placed<'c, K> {
    pub(super) columns: &'c Columns<K>,
    pub(super) id: NoteId,
}

impl<'c, K> Placed<'c, K> {
    /// Its id.
    #[inline]
    pub fn id(&self) -> NoteId {
        self.id
    }

    /// What the game makes of it.
    #[inline]
    pub fn kind(&self) -> &'c K {
        self.columns.kinds[self.id.index()]
            .as_ref()
            .expect("a removed note is in no index")
    }

    /// Where it was put.
    pub fn place(&self) -> Place {
        self.columns.places[self.id.index()].0
    }

    /// Whether it has an end of its own.
    pub fn is_long(&self) -> bool {
        self.columns.places[self.id.index()].1.is_some()
    }

    /// Its group's place in the chart.
    #[inline]
    pub fn group(&self) -> usize {
        self.columns.groups[self.id.index()] as usize
    }

    /// When it starts.
    #[inline]
    pub fn start(&self) -> Time {
        self.columns.times[self.id.index()][0]
    }

    /// When it ends, which for a short note is when it starts.
    #[inline]
    pub fn end(&self) -> Time {
        self.columns.times[self.id.index()][1]
    }

    /// The scroll position of its start.
    #[inline]
    pub fn head(&self) -> Scroll {
        self.columns.positions[self.id.index()][0]
    }

    /// The scroll position of its end.
    #[inline]
    pub fn tail(&self) -> Scroll {
        self.columns.positions[self.id.index()][1]
    }

    /// Its value, to be saved or changed.
    pub fn to_note(&self) -> Note<K>
    where
        K: Clone,
    {
        let ((at, end), [parent, follows]) = (
            self.columns.places[self.id.index()],
            self.columns.links[self.id.index()],
        );
        Note {
            at,
            end,
            group: self.group(),
            parent,
            follows,
            kind: self.kind().clone(),
        }
    }
}

impl<K> Clone for Placed<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Placed<'_, K> {}

impl<K: fmt::Debug> fmt::Debug for Placed<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?} at {}", self.id, self.kind(), self.place())
    }
}
