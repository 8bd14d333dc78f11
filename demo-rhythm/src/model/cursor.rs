use std::sync::Arc;

use wirework_host::Key;

use super::context::Context;
use super::pick::Pick;
use crate::songs::{Entry, searchable};

/// Where the player is in the list.
#[derive(Clone, Default)]
pub struct Cursor {
    pub query: String,
    /// The songs that match it, by their places in the list; and how many have been tested.
    pub matches: Arc<Vec<usize>>,
    tested: usize,
    /// How many would match an empty query.
    pub listed: usize,
    /// How many songs had been removed, replaced and added when they were.
    known: [usize; 3],
    pub row: usize,
    /// The chart, which stays the same from song to song where it can.
    pub column: usize,
}

impl Cursor {
    /// Follows typing and changes to the list. A song that has just been added is selected.
    pub fn search(&mut self, context: &Context) {
        let (list, removed, before) = (&context.list, &context.memory.removed, self.query.clone());
        for letter in context.keys.text() {
            match letter {
                '\u{8}' => _ = self.query.pop(),
                _ if !letter.is_control() && self.query.chars().count() < 32 => {
                    self.query.push(letter)
                }
                _ => {}
            }
        }
        let known = [removed.len(), list.replaced.len(), list.added.len()];
        let added = list.added.last().filter(|_| known[2] != self.known[2]);
        if context.keys.pressed(Key::Escape) || added.is_some() {
            self.query.clear();
        }
        let chosen = added.or(self.matches.get(self.row)).copied();
        if self.query != before || known != self.known {
            (self.matches, self.tested, self.known) = (Arc::default(), 0, known);
            self.listed = 0;
        }
        if self.tested < list.entries.len() {
            let query = searchable(&self.query);
            for (place, entry) in list.entries.iter().enumerate().skip(self.tested) {
                let is_removed = removed.contains(&entry.key) && added != Some(&place);
                if is_removed || list.replaced.contains(&place) {
                    continue;
                }
                self.listed += 1;
                if query
                    .split_whitespace()
                    .all(|word| entry.words.contains(word))
                {
                    Arc::make_mut(&mut self.matches).push(place);
                }
            }
            self.tested = list.entries.len();
            self.row = chosen
                .and_then(|chosen| self.matches.binary_search(&chosen).ok())
                .unwrap_or(0);
        }
    }

    pub fn entry<'c>(&self, context: &'c Context) -> Option<&'c Arc<Entry>> {
        context.list.entries.get(*self.matches.get(self.row)?)
    }

    pub fn column(&self, entry: &Entry) -> usize {
        self.column.min(entry.charts.len() - 1)
    }

    pub fn pick(&self, context: &Context) -> Option<Pick> {
        self.entry(context).map(|entry| Pick {
            entry: entry.clone(),
            chart: entry.charts[self.column(entry)].clone(),
        })
    }
}
