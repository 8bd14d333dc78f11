//! Settings and scores on disk.
//!
//! The game sends changes, never whole files. Each is made on screen at once, and then to whatever
//! the file holds by then, so two games that are open together lose none.

mod dial;
mod memory;
mod scores;
mod settings;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use dial::Dial;
pub(crate) use memory::{Memory, Remember, Section};
pub use scores::{Played, Score, Scores};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use settings::{Setting, Settings};
use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, TaskError};
use wirework_host::files;

/// What a file holds.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What the player calls it.
    const NAME: &str;
    /// The version of its format.
    const VERSION: u32;
    /// A change to it. Making one twice is the same as making it once.
    type Change: Clone + PartialEq + Send + Sync;

    /// Makes a change.
    fn apply(&mut self, change: &Self::Change);

    /// Writes any other file that a change needs, beside this one.
    ///
    /// # Errors
    ///
    /// If that file cannot be written.
    fn prepare(_change: &Self::Change, _file: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Removes any other file that a change has left unused.
    ///
    /// # Errors
    ///
    /// If that file cannot be removed.
    fn clean_up(_change: &Self::Change, _file: &Path) -> io::Result<()> {
        Ok(())
    }
}

/// A file's contents, as far as they are known.
#[derive(Clone, Debug, Default)]
pub struct Kept<T> {
    /// The contents, with every change so far.
    pub value: Arc<T>,
    /// What went wrong with the file, if anything did.
    pub notice: Option<Arc<str>>,
    /// The work on the file that is not done yet.
    pub request: Option<Request>,
}

#[derive(Clone)]
struct Save<T: Stored> {
    file: PathBuf,
    changes: Vec<T::Change>,
}

impl<T: Stored> PartialEq for Save<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, &self.changes) == (&other.file, &other.changes)
    }
}

impl<T: Stored> Job for Save<T> {
    type Output = (Arc<T>, Option<String>);
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<Self::Output, TaskError> {
        let apply = |stored: &mut T| self.changes.iter().for_each(|change| stored.apply(change));
        let prepared = self
            .changes
            .iter()
            .try_for_each(|change| T::prepare(change, &self.file));
        let updated = prepared.and_then(|()| files::update(&self.file, T::VERSION, apply));
        let clean_up = |change| T::clean_up(change, &self.file);
        let updated = updated
            .and_then(|updated| self.changes.iter().try_for_each(clean_up).map(|()| updated))
            .map_err(|error| TaskError::new(format!("{} cannot be kept: {error}", T::NAME)))?;
        Ok((Arc::new(updated.value), updated.damage))
    }

    fn record(&self, output: &Self::Output) -> Option<Vec<u8>> {
        serde_json::to_vec(output).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Self::Output> {
        serde_json::from_slice(bytes).ok()
    }
}

/// Reads a file, and saves each change to it. One that cannot be saved is tried again with the next.
pub fn kept<T: Stored>(file: PathBuf) -> Wire![(Option<T::Change>, Replies) => Kept<T>] {
    let reading = Save::<T> {
        file: file.clone(),
        changes: Vec::new(),
    };
    wire!(|(change, replies): (Option<T::Change>, Replies)| {
        let kept = state!(Kept::<T>::default());
        let saving = state!(Some(reading));
        let unsaved = state!(Vec::new());
        let mut is_due = change.is_some();
        if let Some(change) = change {
            Arc::make_mut(&mut kept.value).apply(&change);
            unsaved.push(change);
        }
        if let Some(reply) = saving.as_ref().and_then(|save| replies.to(save)) {
            is_due = !unsaved.is_empty();
            match (reply, saving.take()?) {
                (Ok((value, damage)), _) => {
                    (kept.value, kept.notice) = (value, damage.map(Arc::from));
                    unsaved
                        .iter()
                        .for_each(|change| Arc::make_mut(&mut kept.value).apply(change));
                }
                (Err(error), failed) => {
                    kept.notice = Some(error.to_string().into());
                    unsaved.splice(..0, failed.changes);
                }
            }
        }
        if is_due && saving.is_none() {
            *saving = Some(Save {
                file: file.clone(),
                changes: std::mem::take(unsaved),
            });
        }
        Some(Kept {
            request: saving.clone().map(Request::new),
            ..kept.clone()
        })
    })
}
