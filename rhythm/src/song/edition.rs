//! Reading a file as the first release did.
//!
//! Scores and replays name a chart by the digest of its notes, so a correction to an importer would
//! orphan them. Each correction therefore offers both readings, and a file on which they differ is
//! read a second time for the charts that it used to give.

use std::cell::Cell;

/// Which reading one pass over a file takes.
#[derive(Default)]
pub struct Edition {
    is_first_release: bool,
    matters: Cell<bool>,
}

impl Edition {
    pub fn first_release() -> Self {
        Self {
            is_first_release: true,
            ..Self::default()
        }
    }

    /// Picks what is `right`, or what the first release made of the same text.
    pub fn choose<T: PartialEq>(&self, right: T, released: T) -> T {
        if right != released {
            self.matters.set(true);
        }
        if self.is_first_release {
            released
        } else {
            right
        }
    }

    /// Whether the two readings have differed.
    pub fn matters(&self) -> bool {
        self.matters.get()
    }
}
