use std::sync::Arc;

use wirework_host::Key;

use super::context::Context;
use super::pick::Pick;
use crate::songs::Entry;

/// Where the player is in the list.
#[derive(Clone, Default)]
pub struct Cursor {
    pub query: String,
    /// The songs that match it, by their places in the list; and how many have been tested.
    pub matches: Arc<Vec<usize>>,
    tested: usize,
    pub row: usize,
    /// The chart, which stays the same from song to song where it can.
    column: usize,
}

impl Cursor {
    pub fn moved(mut self, context: Context) -> Self {
        let (entries, before) = (&context.list.entries, self.query.clone());
        for letter in context.keys.text() {
            match letter {
                '\u{8}' => _ = self.query.pop(),
                _ if !letter.is_control() && self.query.chars().count() < 32 => {
                    self.query.push(letter)
                }
                _ => {}
            }
        }
        if context.keys.pressed(Key::Escape) {
            self.query.clear();
        }
        let chosen = self.matches.get(self.row).copied();
        if self.query != before {
            (self.matches, self.tested) = Default::default();
        }
        if self.tested < entries.len() {
            let query = self.query.to_lowercase();
            let is_match = |place: &usize| {
                query
                    .split_whitespace()
                    .all(|word| entries[*place].words.contains(word))
            };
            Arc::make_mut(&mut self.matches).extend((self.tested..entries.len()).filter(is_match));
            self.tested = entries.len();
            self.row = chosen
                .and_then(|chosen| self.matches.binary_search(&chosen).ok())
                .unwrap_or(0);
        }
        self.row = (self.row as i32 + context.nudge.y).rem_euclid(self.matches.len().max(1) as i32)
            as usize;
        if let Some(entry) = self.entry(&context).filter(|_| context.nudge.x != 0) {
            self.column = (self.column(entry) as i32 + context.nudge.x)
                .rem_euclid(entry.charts.len() as i32) as usize;
        }
        self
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
