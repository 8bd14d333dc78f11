//! The high scores. The wire only asks for them to be read and written.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::prelude::*;
use wirework::task::{Job, JobQueue, Replies, Request, TaskError};
use wirework_host::files;

use crate::rules::{Scene, Screen, Tally};

const VERSION: u32 = 1;
const PLACES: usize = 5;
/// The seconds between tries at a save that has failed.
const RETRY: f64 = 5.0;

/// One game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Its score.
    pub score: u32,
    /// The wave that it reached.
    pub wave: u32,
}

impl From<Tally> for Entry {
    fn from(Tally { score, wave, .. }: Tally) -> Self {
        Self { score, wave }
    }
}

/// The high scores, as far as they are known.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Highest first.
    pub best: Arc<[Entry]>,
    /// What went wrong with the file, if anything did.
    pub notice: Option<Arc<str>>,
    /// The work on the file that is not done yet.
    pub request: Option<Request>,
}

/// Reads the scores at the start, and adds one at the end of each game. One that cannot be saved
/// stays on the board, and is tried again every few seconds.
pub fn board(file: Option<PathBuf>) -> Wire![(Scene, Replies) => Board] {
    wire!(|(scene, replies): (Scene, Replies)| {
        let entry = step!(game_over(), scene);
        step!(keeping(file), (entry, replies))
    })
}

/// The entry of each game that ends.
pub(crate) fn game_over() -> Wire![Scene => Entry] {
    becomes(|scene: &Scene| scene.screen == Screen::GameOver).map(|scene| scene.world.tally.into())
}

/// The [`board`], with each entry that it is given.
pub(crate) fn keeping(file: Option<PathBuf>) -> Wire![(Option<Entry>, Replies) => Board] {
    let update = move |entries| Update {
        file: file.clone(),
        entries,
    };
    wire!(|(entry, replies): (Option<Entry>, Replies)| {
        let (board, unsaved) = (state!(Board::default()), state!(Vec::new()));
        let updates = state!(JobQueue::from([update(Vec::new())]));
        let stored = state!(Arc::<[Entry]>::default());
        if let Some((job, reply)) = updates.finish(&replies) {
            match reply {
                Ok(updated) => (*stored, board.notice) = (updated.best, updated.notice),
                Err(error) => {
                    board.notice = Some(error.to_string().into());
                    unsaved.extend(job.entries);
                }
            }
            board.best = ranked([&stored[..], unsaved].concat()).into();
        }
        let is_due = !unsaved.is_empty() && step!(periodically(RETRY), ()).is_some();
        if entry.is_some() || is_due {
            updates.extend([update(unsaved.drain(..).chain(entry).collect())]);
        }
        board.request = updates.request().cloned();
        Some(board.clone())
    })
}

fn ranked(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| entry.score > 0);
    entries.sort_by_key(|entry| Reverse(entry.score));
    entries.truncate(PLACES);
    entries
}

/// Reads the file, and adds any entries.
#[derive(Clone, PartialEq)]
struct Update {
    file: Option<PathBuf>,
    entries: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    scores: Vec<Entry>,
}

impl Job for Update {
    type Output = Board;
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<Board, TaskError> {
        let file = self
            .file
            .map_or_else(|| files::data_path("asteroids-scores.json"), Ok);
        let updated = file.and_then(|file| update(&file, &self.entries));
        updated.map_err(|error| TaskError::new(format!("High scores cannot be kept: {error}")))
    }

    fn record(&self, board: &Board) -> Option<Vec<u8>> {
        serde_json::to_vec(&(&board.best, &board.notice)).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Board> {
        let (best, notice) = serde_json::from_slice(bytes).ok()?;
        Some(Board {
            best,
            notice,
            request: None,
        })
    }
}

fn update(file: &Path, entries: &[Entry]) -> io::Result<Board> {
    let updated = files::update(file, VERSION, |Stored { scores }| {
        *scores = ranked([scores, entries].concat());
    })?;
    Ok(Board {
        best: updated.value.scores.into(),
        notice: updated.damage.map(Arc::from),
        request: None,
    })
}
