//! Notes, stored for quick queries and edits.

mod edit;
mod note;
mod relations;
mod spans;

use std::collections::BTreeSet;
use std::ops::{RangeBounds, RangeInclusive};
use std::sync::Arc;

pub use edit::{Edit, EditError};
pub use note::{Note, NoteId, Placed};
use wirework::Time;

pub(crate) use self::spans::Spans;
use crate::{Place, Scroll, ScrollTrack, Tempo};

/// Notes that share their timing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// What a song file calls it. The first group has no name there.
    pub name: String,
    /// Turns its notes' beats into time.
    pub tempo: Arc<Tempo>,
    /// Turns their times into positions.
    pub scroll: Arc<ScrollTrack>,
    /// A game's own, such as a colour. A song file keeps them.
    pub properties: toml::Table,
}

impl Group {
    /// The same, with another scroll track.
    #[must_use]
    pub fn with_scroll(self, scroll: impl Into<Arc<ScrollTrack>>) -> Self {
        Self {
            scroll: scroll.into(),
            ..self
        }
    }
}

impl From<Tempo> for Group {
    fn from(tempo: Tempo) -> Self {
        Self {
            tempo: Arc::new(tempo),
            ..Self::default()
        }
    }
}

/// Notes of a game's own kind `K`, with their times and scroll positions worked out.
///
/// It holds only what is saved. How each note stands in a play is the [`Play`](crate::Play)'s
/// business, so plays and their snapshots share one chart.
///
/// ```
/// # use {wirework::Time, wirework_rhythm::*};
/// let long = Note::long(Beat::new(0.0), Beat::new(8.0), "drone");
/// let mut chart = Chart::new([Group::default()], [long])?;
/// let bell = chart.add(Note::short(Beat::new(6.0), "bell"))?;
///
/// let window = Time::from_secs(2.5)..=Time::from_secs(3.5);
/// assert_eq!(chart.during(window.clone()).count(), 2);
/// chart.remove(bell)?;
/// assert_eq!(chart.during(window).map(|note| *note.kind()).collect::<Vec<_>>(), ["drone"]);
/// # Ok::<(), EditError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chart<K> {
    /// Never empty.
    groups: Vec<Group>,
    columns: Columns<K>,
    len: usize,
    by_time: Spans,
    /// One for each group.
    by_scroll: Vec<Spans>,
    /// Each note that another names as its parent or follows, with that other.
    named_by: BTreeSet<(NoteId, NoteId)>,
}

/// One array for each field, indexed by id. A removed note has no kind.
#[derive(Clone, Debug)]
struct Columns<K> {
    kinds: Vec<Option<K>>,
    places: Vec<(Place, Option<Place>)>,
    groups: Vec<u32>,
    links: Vec<[Option<NoteId>; 2]>,
    times: Vec<[Time; 2]>,
    positions: Vec<[Scroll; 2]>,
}

impl<K> Chart<K> {
    /// A chart of these notes, whose ids count from 0. With no groups it has one, at 120 BPM.
    ///
    /// # Errors
    ///
    /// If a note does not fit the chart. [`EditError`] lists the ways.
    pub fn new(
        groups: impl IntoIterator<Item = Group>,
        notes: impl IntoIterator<Item = Note<K>>,
    ) -> Result<Self, EditError> {
        let (mut groups, notes): (Vec<_>, _) = (groups.into_iter().collect(), notes.into_iter());
        groups.resize_with(groups.len().max(1), Group::default);
        let room = notes.size_hint().0;
        let columns = Columns {
            kinds: Vec::with_capacity(room),
            places: Vec::with_capacity(room),
            groups: Vec::with_capacity(room),
            links: Vec::with_capacity(room),
            times: Vec::with_capacity(room),
            positions: Vec::with_capacity(room),
        };
        let mut chart = Self {
            groups,
            columns,
            len: 0,
            by_time: Spans::default(),
            by_scroll: Vec::new(),
            named_by: BTreeSet::new(),
        };
        for note in notes {
            let times = chart.times_of(&note)?;
            chart.store(chart.next_id(), note, times);
        }
        if let Some(&(missing, _)) = chart
            .named_by
            .iter()
            .find(|(named, _)| chart.get(*named).is_none())
        {
            return Err(EditError::NoSuchNote(missing));
        }
        chart.reindex();
        Ok(chart)
    }

    /// Its groups. A note names one by its place here.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The first group's tempo, which gives the song its beats.
    pub fn tempo(&self) -> &Arc<Tempo> {
        &self.groups[0].tempo
    }

    /// How many notes it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A note, unless it has been removed.
    pub fn get(&self, id: NoteId) -> Option<Placed<'_, K>> {
        self.columns
            .kinds
            .get(id.index())?
            .as_ref()
            .map(|_| self.placed(id))
    }

    /// Every note, in order of its id.
    pub fn iter(&self) -> impl Iterator<Item = Placed<'_, K>> {
        (0..self.next_id().0).filter_map(|id| self.get(NoteId(id)))
    }

    /// Every note, in order of its start.
    pub fn in_order(&self) -> Vec<Placed<'_, K>> {
        let mut notes: Vec<_> = self.iter().collect();
        notes.sort_by_key(Placed::start);
        notes
    }

    /// From the first start to the last end, or only zero if it is empty.
    pub fn span(&self) -> RangeInclusive<Time> {
        let starts = self.iter().map(|note| note.start());
        starts.min().unwrap_or_default()
            ..=self.iter().map(|note| note.end()).max().unwrap_or_default()
    }

    /// The notes of which any part is in a window of time, in no set order.
    #[inline]
    pub fn during(&self, window: RangeInclusive<Time>) -> impl Iterator<Item = Placed<'_, K>> {
        self.by_time
            .overlapping(*window.start(), *window.end())
            .map(|id| self.placed(id))
    }

    /// A group's notes of which any part, from head to tail, is in a window of its scroll track,
    /// in no set order.
    ///
    /// # Panics
    ///
    /// If there is no such group.
    #[inline]
    pub fn within(
        &self,
        group: usize,
        window: RangeInclusive<Scroll>,
    ) -> impl Iterator<Item = Placed<'_, K>> {
        self.by_scroll[group]
            .overlapping(window.start().0, window.end().0)
            .map(|id| self.placed(id))
    }

    /// A copy with only the notes that start in a span of time, for practice. They keep their ids.
    pub fn section(&self, span: impl RangeBounds<Time>) -> Self
    where
        K: Clone,
    {
        let mut section = self.clone();
        for note in self.iter().filter(|note| !span.contains(&note.start())) {
            section.erase(note.id());
        }
        section.reindex();
        section
    }

    #[inline]
    fn placed(&self, id: NoteId) -> Placed<'_, K> {
        Placed {
            columns: &self.columns,
            id,
        }
    }

    fn next_id(&self) -> NoteId {
        NoteId(self.columns.kinds.len() as u32)
    }
}
