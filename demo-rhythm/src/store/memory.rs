use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wirework::replay::Digest;
use wirework_host::Key;

use super::Stored;
use crate::keys::{name, us_mark};

/// What the game remembers besides settings and scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// What is printed on each key that a US keyboard has otherwise, by its name.
    key_marks: BTreeMap<String, char>,
    /// By the chart's digest.
    practice: BTreeMap<String, Section>,
    /// The songs that the list leaves out.
    pub removed: BTreeSet<String>,
}

/// What to practise. Measures are counted from 0, and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub first: i64,
    pub last: i64,
    pub percent: i32,
    pub looped: bool,
}

/// A change to the [`Memory`].
#[derive(Clone, Debug, PartialEq)]
pub enum Remember {
    KeyMark(Key, char),
    Practice(Digest, Section),
    Removed(String),
    Restored(Vec<String>),
}

impl Memory {
    /// What is printed on a key, as far as that is known.
    pub fn mark(&self, key: Key) -> Option<char> {
        self.key_marks.get(name(key)).copied().or(us_mark(key))
    }

    /// What the screen calls a key.
    pub fn key_name(&self, key: Key) -> String {
        let learnt = self.key_marks.get(name(key));
        learnt.map_or(name(key).into(), char::to_string)
    }

    /// Their names, with spaces between.
    pub fn key_names(&self, keys: &[Key]) -> String {
        let names: Vec<_> = keys.iter().map(|key| self.key_name(*key)).collect();
        names.join(" ")
    }

    pub fn practice(&self, chart: Digest) -> Option<Section> {
        self.practice.get(&chart.to_string()).copied()
    }
}

impl Stored for Memory {
    const NAME: &str = "Practice ranges and removed songs";
    const VERSION: u32 = 1;
    type Change = Remember;

    fn apply(&mut self, change: &Remember) {
        match change.clone() {
            Remember::KeyMark(key, mark) if us_mark(key) == Some(mark) => {
                _ = self.key_marks.remove(name(key))
            }
            Remember::KeyMark(key, mark) => _ = self.key_marks.insert(name(key).into(), mark),
            Remember::Practice(chart, section) => {
                _ = self.practice.insert(chart.to_string(), section)
            }
            Remember::Removed(song) => _ = self.removed.insert(song),
            Remember::Restored(songs) => self.removed.retain(|song| !songs.contains(song)),
        }
    }
}
