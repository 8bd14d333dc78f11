//! What a recording says. Entries are stored by their place in this list, so a new kind goes last.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Checkpoint;
use crate::Time;
use crate::music::Playhead;
use crate::replay::Aid;

/// A place in the list of names.
pub type Name = u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub seed: u64,
    pub dt: Time,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Entry {
    /// The next name: an action as RON, a type of job, or a number's key. Names outlast edits of
    /// the game, which an enum's numbering would not.
    Name(String),
    /// The game has got through all the steps before this one.
    Reached,
    /// The game panicked or ended in this step.
    Unfinished,
    /// The player went back to this step, so what was said of it and of later ones no longer holds.
    Back(u64),
    /// This step's `Input<Name>`, in postcard. Without one, nothing happened.
    Input(Vec<u8>),
    /// This step's playhead, and its damage. Without one, only its `now` has moved on.
    Playhead(Option<Box<(Playhead, Option<String>)>>),
    /// What a type of job's stored replies hold, from here on.
    Result(Name, Vec<u8>),
    /// A reply to a job of this type. The number is its place among those that were asked for.
    Reply(Name, u32, Outcome),
    /// The value of each number, from this step on.
    Tuning(Vec<(Name, f64)>),
    /// The game can be made afresh for this step. The input, playhead and tuning are said again.
    Checkpoint(Checkpoint),
    /// The low half of the digest of this step's output.
    Check([u8; 4]),
    /// The run has had this aid. Going back does not undo it.
    Aid(Aid),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    Stored,
    /// The job must be run again.
    NotStored,
    Failed(String),
}

/// Those of these entries that a later checkpoint does not say again, but needs.
pub fn still_in_force(entries: &[(u64, Entry)]) -> Vec<&Entry> {
    let mut latest = BTreeMap::new();
    for (_, entry) in entries {
        match entry {
            Entry::Result(job, _) => latest.insert(Some(job), entry),
            Entry::Tuning(_) => latest.insert(None, entry),
            _ => None,
        };
    }
    latest.into_values().collect()
}
