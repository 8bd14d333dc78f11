use std::collections::BTreeSet;

use wirework::Time;

use super::spans::{Span, Spans};
use super::{Chart, Group, Note, NoteId};
use crate::Place;

/// For a batch of more edits than this, sorting the indexes afresh beats moving rows in them.
const FEW: usize = 32;

/// One change to a [`Chart`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit<K> {
    /// Adds a note.
    Add(Note<K>),
    /// Removes one, and other notes' links to it.
    Remove(NoteId),
    /// Changes one, which keeps its id.
    Replace(NoteId, Note<K>),
}

/// Why an edit was refused. The chart is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No note has this id.
    #[error("there is no note {}", .0.0)]
    NoSuchNote(NoteId),
    /// The chart has fewer groups.
    #[error("there is no group {0}")]
    NoSuchGroup(usize),
    /// The note that starts here ends before that.
    #[error("the note at {0} ends before it starts")]
    EndsEarly(Place),
}

impl<K> Chart<K> {
    /// Adds a note.
    ///
    /// # Errors
    ///
    /// If the note does not fit the chart. [`EditError`] lists the ways.
    pub fn add(&mut self, note: Note<K>) -> Result<NoteId, EditError> {
        Ok(self.edit([Edit::Add(note)])?[0])
    }

    /// Removes a note, and other notes' links to it.
    ///
    /// # Errors
    ///
    /// If there is no such note.
    pub fn remove(&mut self, id: NoteId) -> Result<(), EditError> {
        self.edit([Edit::Remove(id)]).map(drop)
    }

    /// Changes a note, which keeps its id.
    ///
    /// # Errors
    ///
    /// If there is no such note, or the new one does not fit the chart.
    pub fn replace(&mut self, id: NoteId, note: Note<K>) -> Result<(), EditError> {
        self.edit([Edit::Replace(id, note)]).map(drop)
    }

    /// Makes all of the edits in order, or none. Gives the ids of the notes that it added.
    ///
    /// # Errors
    ///
    /// The first that any of the edits gives.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = Edit<K>>,
    ) -> Result<Vec<NoteId>, EditError> {
        let edits: Vec<_> = edits.into_iter().collect();
        let (times, few, mut added) = (self.check(&edits)?, edits.len() <= FEW, Vec::new());
        for (edit, times) in edits.into_iter().zip(times) {
            let (id, note) = match edit {
                Edit::Add(note) => (self.next_id(), Some(note)),
                Edit::Remove(id) => (id, None),
                Edit::Replace(id, note) => (id, Some(note)),
            };
            if id == self.next_id() {
                added.push(id);
            } else if few {
                self.index(id, Spans::remove);
            }
            match note {
                Some(note) => self.store(id, note, times),
                None => self.erase(id),
            }
            if few && self.get(id).is_some() {
                self.index(id, Spans::insert);
            }
        }
        if !few {
            self.reindex();
        }
        Ok(added)
    }

    /// Replaces a group, whose notes move with its tempo and scroll; or adds one after the last.
    ///
    /// # Errors
    ///
    /// If the index is past the end, or the group's notes would no longer fit.
    pub fn set_group(&mut self, index: usize, group: Group) -> Result<(), EditError> {
        if index > self.groups.len() {
            return Err(EditError::NoSuchGroup(index));
        }
        let members = self.iter().filter(|note| note.group() == index);
        let retimed = members.map(|note| {
            Ok((
                note.id().index(),
                times_in(&group, self.columns.places[note.id().index()])?,
            ))
        });
        for (row, times) in retimed.collect::<Result<Vec<_>, _>>()? {
            self.columns.times[row] = times;
            self.columns.positions[row] = times.map(|time| group.scroll.position_at(time));
        }
        match self.groups.get_mut(index) {
            Some(old) => *old = group,
            None => self.groups.push(group),
        }
        self.reindex();
        Ok(())
    }

    /// Gives the times of each edit's note.
    fn check(&self, edits: &[Edit<K>]) -> Result<Vec<[Time; 2]>, EditError> {
        let (mut removed, mut fresh) = (BTreeSet::new(), self.next_id()..self.next_id());
        let check = |edit: &Edit<K>| {
            let (id, note) = match edit {
                Edit::Add(note) => (None, Some(note)),
                Edit::Remove(id) => (Some(*id), None),
                Edit::Replace(id, note) => (Some(*id), Some(note)),
            };
            let links = note
                .into_iter()
                .flat_map(|note| [note.parent, note.follows]);
            let is_missing = |id: &NoteId| {
                removed.contains(id) || (self.get(*id).is_none() && !fresh.contains(id))
            };
            if let Some(missing) = links.chain([id]).flatten().find(is_missing) {
                return Err(EditError::NoSuchNote(missing));
            }
            fresh.end.0 += u32::from(id.is_none());
            removed.extend(id.filter(|_| note.is_none()));
            note.map_or(Ok([Time::ZERO; 2]), |note| self.times_of(note))
        };
        edits.iter().map(check).collect()
    }

    #[inline]
    pub(super) fn times_of(&self, note: &Note<K>) -> Result<[Time; 2], EditError> {
        times_in(
            self.groups
                .get(note.group)
                .ok_or(EditError::NoSuchGroup(note.group))?,
            (note.at, note.end),
        )
    }

    /// Writes a note's row, which is either the next or one in use.
    #[inline]
    pub(super) fn store(&mut self, id: NoteId, note: Note<K>, times: [Time; 2]) {
        fn put<T>(column: &mut Vec<T>, id: NoteId, value: T) {
            match column.get_mut(id.index()) {
                Some(old) => *old = value,
                None => column.push(value),
            }
        }
        match id == self.next_id() {
            true => self.len += 1,
            false => self.unlink(id),
        }
        let (scroll, links) = (&self.groups[note.group].scroll, [note.parent, note.follows]);
        let head = scroll.position_at(times[0]);
        let tail = note.end.map_or(head, |_| scroll.position_at(times[1]));
        self.named_by
            .extend(links.into_iter().flatten().map(|named| (named, id)));
        put(&mut self.columns.kinds, id, Some(note.kind));
        put(&mut self.columns.places, id, (note.at, note.end));
        put(&mut self.columns.groups, id, note.group as u32);
        put(&mut self.columns.links, id, links);
        put(&mut self.columns.times, id, times);
        put(&mut self.columns.positions, id, [head, tail]);
    }

    pub(super) fn erase(&mut self, id: NoteId) {
        self.unlink(id);
        for other in self.naming(id).collect::<Vec<_>>() {
            self.named_by.remove(&(id, other));
            self.columns.links[other.index()]
                .iter_mut()
                .for_each(|link| _ = link.take_if(|named| *named == id));
        }
        self.columns.kinds[id.index()] = None;
        self.len -= 1;
    }

    fn unlink(&mut self, id: NoteId) {
        for named in self.columns.links[id.index()].into_iter().flatten() {
            self.named_by.remove(&(named, id));
        }
    }

    fn index(&mut self, id: NoteId, change: fn(&mut Spans, Span)) {
        let note = self.placed(id);
        let (group, times, positions) = (
            note.group(),
            [note.start(), note.end()],
            [note.head().0, note.tail().0],
        );
        change(&mut self.by_time, (times, id));
        change(&mut self.by_scroll[group], (positions, id));
    }

    pub(super) fn reindex(&mut self) {
        let mut members = vec![Vec::new(); self.groups.len()];
        self.iter()
            .for_each(|note| members[note.group()].push(note.id()));
        let positions = |id: &NoteId| {
            (
                self.columns.positions[id.index()].map(|position| position.0),
                *id,
            )
        };
        self.by_scroll = members
            .iter()
            .map(|ids| Spans::new(ids.iter().map(positions)))
            .collect();
        self.by_time = Spans::new(
            self.iter()
                .map(|note| ([note.start(), note.end()], note.id())),
        );
    }
}

#[inline]
fn times_in(group: &Group, (at, end): (Place, Option<Place>)) -> Result<[Time; 2], EditError> {
    let start = group.tempo.time_at(at);
    let end = end.map_or(start, |end| group.tempo.time_at(end));
    if end < start {
        Err(EditError::EndsEarly(at))
    } else {
        Ok([start, end])
    }
}
