use std::collections::{BTreeSet, VecDeque};

use wirework::Time;

use super::{Chart, NoteId, Placed};

impl<K> Chart<K> {
    /// The chord at a time: the notes that start just then.
    pub fn chord_at(&self, time: Time) -> impl Iterator<Item = Placed<'_, K>> {
        self.during(time..=time)
            .filter(move |note| note.start() == time)
    }

    /// The long notes that end just at a time.
    pub fn ending_at(&self, time: Time) -> impl Iterator<Item = Placed<'_, K>> {
        self.during(time..=time)
            .filter(move |note| note.end() == time && note.is_long())
    }

    /// The note that this one is a part of.
    pub fn parent(&self, id: NoteId) -> Option<Placed<'_, K>> {
        self.get(self.links(id)[0]?)
    }

    /// The notes that are parts of this one, in order of their ids.
    pub fn children(&self, id: NoteId) -> impl Iterator<Item = Placed<'_, K>> {
        self.naming(id)
            .filter(move |other| self.links(*other)[0] == Some(id))
            .map(|other| self.placed(other))
    }

    /// The whole chain that a note is in, from its first link. Where several notes follow one,
    /// it goes on with the oldest; a ring is listed once.
    pub fn chain(&self, id: NoteId) -> Vec<Placed<'_, K>> {
        let (mut chain, mut seen) = (VecDeque::from([id]), BTreeSet::from([id]));
        while let Some(before) = self.links(chain[0])[1].filter(|before| seen.insert(*before)) {
            chain.push_front(before);
        }
        let after = |last| {
            self.naming(last)
                .find(|other| self.links(*other)[1] == Some(last))
        };
        while let Some(next) = after(chain[chain.len() - 1]).filter(|next| seen.insert(*next)) {
            chain.push_back(next);
        }
        chain.into_iter().filter_map(|id| self.get(id)).collect()
    }

    fn links(&self, id: NoteId) -> [Option<NoteId>; 2] {
        self.get(id)
            .map_or([None; 2], |_| self.columns.links[id.index()])
    }

    pub(super) fn naming(&self, id: NoteId) -> impl Iterator<Item = NoteId> {
        self.named_by
            .range((id, NoteId(0))..=(id, NoteId(u32::MAX)))
            .map(|(_, other)| *other)
    }
}
