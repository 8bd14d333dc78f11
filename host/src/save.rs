use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, TaskError};

use crate::files::{self, Updated};
use crate::{Frame, Loaded};

/// The seconds for which a problem is shown.
const NOTICE: f64 = 10.0;

/// What a [`SaveFile`] can hold: a struct with these traits.
pub trait Savable:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Savable
    for T
{
}

/// A struct that is kept between runs, as JSON in the game's [own folder](files::game_path).
///
/// ```
/// # use {wirework::prelude::*, wirework_host::{SaveFile, prelude::*}};
/// #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
/// #[serde(default)] // So that a file from before a field was added still opens.
/// struct Progress { jumps: u32 }
///
/// const PROGRESS: SaveFile<Progress> = SaveFile::new("hopper", "progress.json");
///
/// let game = wire!(|keys: Input<char>| {
///     let mut frame = Frame::new(BLACK);
///     let progress = frame.loaded(step!(PROGRESS.load(), keys.replies().clone())?);
///     if let Some(progress) = progress.filter(|_| keys.pressed('j')) {
///         frame.save(&PROGRESS, Progress { jumps: progress.jumps + 1 });
///     }
///     Some(frame)
/// });
/// assert_eq!(Runner::new(game).step(STEP, Input::default()).unwrap().requests().len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct SaveFile<T> {
    game: &'static str,
    name: &'static str,
    version: u32,
    merge: fn(&mut T, T),
}

impl<T: Savable> SaveFile<T> {
    /// The file with this name, at version 1.
    pub const fn new(game: &'static str, name: &'static str) -> Self {
        Self {
            game,
            name,
            version: 1,
            merge: |stored, new| *stored = new,
        }
    }

    /// The same file, at another version. A game never writes over a later version than its own.
    #[must_use]
    pub const fn with_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// The same file, but what is saved is merged into what it holds then, and does not replace it.
    /// So two copies of a game that are open at once can both keep their records.
    #[must_use]
    pub const fn merging(self, merge: fn(&mut T, T)) -> Self {
        Self { merge, ..self }
    }

    /// What the file holds: as it is read at the start, and as each save leaves it. A missing one is
    /// the default. So is a damaged one, which is set aside, and the player is told.
    pub fn load(&self) -> Wire![Replies => Loaded<T>; use<T>] {
        let request = Some(Request::new(Update {
            file: self.clone(),
            new: None,
        }));
        let file = self.clone();
        wire!(|replies: Replies| {
            let loaded = state!(Loaded::<T> {
                request,
                ..Loaded::default()
            });
            let mut problem = None;
            for (job, result) in replies
                .all::<Update<T>>()
                .filter(|(job, _)| job.file == file)
            {
                let Updated { value, damage } = result.unwrap_or_else(|error| {
                    // The game goes on with what could not be kept.
                    let mut value = loaded.value.as_deref().cloned().unwrap_or_default();
                    job.apply(&mut value);
                    Updated {
                        value,
                        damage: Some(error.to_string()),
                    }
                });
                (loaded.value, loaded.request) = (Some(Arc::new(value)), None);
                problem = damage.map(Arc::from).or(problem);
            }
            loaded.problem = step!(
                on(Option::clone).when(Option::is_some).hold_for(NOTICE),
                problem
            )
            .flatten();
            Some(loaded.clone())
        })
    }
}

impl<T> PartialEq for SaveFile<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.game, self.name) == (other.game, other.name)
    }
}

impl Frame {
    /// Saves a value. Call it on one step: the save finishes whatever the game does next, even if
    /// that is to close.
    pub fn save<T: Savable>(&mut self, file: &SaveFile<T>, value: T) {
        self.request(Some(&Request::new(Update {
            file: file.clone(),
            new: Some(value),
        })));
    }
}

/// Reads the file, and saves a value if there is one.
#[derive(Clone, PartialEq)]
struct Update<T> {
    file: SaveFile<T>,
    new: Option<T>,
}

impl<T: Savable> Update<T> {
    fn apply(&self, stored: &mut T) {
        self.new
            .iter()
            .for_each(|new| (self.file.merge)(stored, new.clone()));
    }

    fn update(&self) -> io::Result<Updated<T>> {
        let SaveFile {
            game,
            name,
            version,
            ..
        } = self.file;
        files::update(files::game_path(game, name)?, version, |stored| {
            self.apply(stored)
        })
    }
}

impl<T: Savable> Job for Update<T> {
    type Output = Updated<T>;
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<Updated<T>, TaskError> {
        self.update().map_err(|error| {
            let error = TaskError::new(format!("{} cannot be kept: {error}", self.file.name));
            crate::platform::warn(&error);
            error
        })
    }

    fn record(&self, updated: &Updated<T>) -> Option<Vec<u8>> {
        serde_json::to_vec(&(self.file.name, &updated.value, &updated.damage)).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Updated<T>> {
        let (name, value, damage): (String, _, _) = serde_json::from_slice(bytes).ok()?;
        (name == self.file.name).then_some(Updated { value, damage })
    }
}
