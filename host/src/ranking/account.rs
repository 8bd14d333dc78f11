//! What is kept for each server: the player's tokens, and the runs that it has yet to be given.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::link::Link;
use crate::files::{self, Updated};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    servers: BTreeMap<String, Account>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// The last that the player gave.
    pub name: Option<String>,
    /// By name, so that going back to an earlier one works.
    pub tokens: BTreeMap<String, String>,
    /// In base64, oldest first.
    pub waiting: Vec<String>,
}

impl Account {
    /// Makes a change, and gives the account with any word of a damaged file.
    pub fn update(
        link: &Link,
        change: impl FnOnce(&mut Self),
    ) -> io::Result<(Self, Option<String>)> {
        let usual = || files::game_path(link.game, "ranking.json");
        let file = link.file.clone().map_or_else(usual, Ok)?;
        let mut account = Self::default();
        let Updated { damage, .. } = files::update(file, VERSION, |Stored { servers }| {
            let stored = servers.entry(link.server.to_string()).or_default();
            change(stored);
            account = stored.clone();
        })?;
        Ok((account, damage))
    }

    /// The server takes names that differ only in case for one.
    pub fn token_of(&self, name: &str) -> Option<&String> {
        self.tokens.get(&name.to_lowercase())
    }
}
