//! Entries on their way into a file.

use std::collections::BTreeMap;

use super::entry::{Entry, Header, Name};
use super::{MAX_BYTES, file};
use crate::replay::encode;

#[derive(Clone, Debug)]
pub struct Log {
    /// The step of the last entry.
    pub step: u64,
    /// Whether the file is so near its limits that no more steps should be begun.
    pub is_full: bool,
    /// The entries of the next chunk.
    pub body: Vec<u8>,
    untaken: Vec<u8>,
    hash: u32,
    names: BTreeMap<String, Name>,
    name_count: Name,
    entry_count: usize,
    taken: usize,
}

impl Log {
    pub fn new(header: &Header) -> Self {
        let (mut untaken, mut hash) = (file::opening(), 0);
        file::add_chunk(&mut untaken, &mut hash, &encode(header));
        Self {
            step: 0,
            is_full: false,
            body: Vec::new(),
            untaken,
            hash,
            names: BTreeMap::new(),
            name_count: 0,
            entry_count: 0,
            taken: 0,
        }
    }

    pub fn add(&mut self, step: u64, entry: &Entry) {
        let body = postcard::to_extend(&(step - self.step, entry), std::mem::take(&mut self.body));
        self.body = body.expect("an entry suits postcard");
        (self.step, self.entry_count) = (step, self.entry_count + 1);
        let bytes = (self.taken + self.body.len()) as u64;
        self.is_full = bytes > MAX_BYTES / 8 * 7 || self.entry_count > file::MAX_ENTRIES / 8 * 7;
    }

    /// A name's number. It is added if it is new.
    pub fn name(&mut self, step: u64, name: String) -> Name {
        let known = self.names.get(&name).copied();
        known.unwrap_or_else(|| self.add_name(step, name))
    }

    pub fn add_name(&mut self, step: u64, name: String) -> Name {
        self.add(step, &Entry::Name(name.clone()));
        self.names.insert(name, self.name_count);
        self.name_count += 1;
        self.name_count - 1
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        if !self.body.is_empty() {
            file::add_chunk(&mut self.untaken, &mut self.hash, &self.body);
            self.body.clear();
        }
        self.taken += self.untaken.len();
        std::mem::take(&mut self.untaken)
    }
}
