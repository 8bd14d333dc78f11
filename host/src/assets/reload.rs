//! Reads assets in a job, and again when their files change.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, TaskError};

use super::{AssetError, Assets};
use crate::Loaded;

/// The seconds between looks at the files.
const PERIOD: f64 = 0.25;

impl Assets {
    /// Runs `read` as a job, so that no frame waits for it. In a folder, it runs again whenever a
    /// file that it read has changed. If it fails then, what it gave before stays.
    ///
    /// ```
    /// # use {wirework::{prelude::*, task::*}, wirework_host::{Sprite, assets, prelude::*}};
    /// let stripes = assets!("tests/data").load(|assets| assets.get::<Sprite>("stripes.jpg"));
    /// let game = wire!(|input: Input<()>| {
    ///     let mut frame = Frame::new(BLACK);
    ///     if let Some(stripes) = frame.loaded(step!(stripes, input.replies().clone())?) {
    ///         frame.sprite(&stripes, input.pointer());
    ///     }
    ///     Some(frame)
    /// });
    ///
    /// let mut executor = futures::executor::LocalPool::new();
    /// let (mut game, mut tasks) = (Runner::new(game), Tasks::new(executor.spawner()));
    /// tasks.want(game.step(STEP, Input::default()).unwrap().requests());
    /// executor.run_until_stalled();
    /// let frame = game.step(STEP, Input::default().with_replies(tasks.finished())).unwrap();
    /// assert_eq!(frame.shapes().len(), 1);
    /// ```
    pub fn load<T, F>(&self, read: F) -> Wire![Replies => Loaded<T>; use<T, F>]
    where
        T: Send + Sync + 'static,
        F: Fn(&Assets) -> Result<T, AssetError> + Send + Sync + 'static,
    {
        let first = Load {
            assets: self.clone(),
            read: Arc::new(read),
            seen: None,
        };
        let waiting = Loaded {
            request: Some(Request::new(first.clone())),
            ..Loaded::default()
        };
        wire!(|replies: Replies| {
            let (job, loaded) = state!((first, waiting));
            if let Some(reply) = replies.to(job) {
                loaded.request = None;
                match reply {
                    Ok(None) => {}
                    Ok(Some((Ok(value), seen))) => {
                        (loaded.value, loaded.problem, job.seen) = (Some(value), None, Some(seen))
                    }
                    Ok(Some((Err(error), seen))) => {
                        (loaded.problem, job.seen) = (Some(error.to_string().into()), Some(seen))
                    }
                    Err(error) => loaded.problem = Some(error.to_string().into()),
                }
            }
            let has_files = job.seen.as_ref().is_some_and(|seen| !seen.is_empty());
            if step!(periodically(PERIOD), ()).is_some() && has_files {
                loaded.request = Some(Request::new(job.clone()));
            }
            Some(loaded.clone())
        })
    }
}

/// A file as it was at one time.
#[derive(PartialEq)]
pub struct Seen {
    path: PathBuf,
    time_and_length: Option<(SystemTime, u64)>,
}

impl Seen {
    pub fn now(path: &Path) -> Self {
        let found = fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        Self {
            path: path.into(),
            time_and_length: found.ok(),
        }
    }
}

type Read<T> = dyn Fn(&Assets) -> Result<T, AssetError> + Send + Sync;
type Reading<T> = (Result<Arc<T>, AssetError>, Arc<[Seen]>);

/// Reads, unless every file is as it was `seen`.
struct Load<T> {
    assets: Assets,
    read: Arc<Read<T>>,
    seen: Option<Arc<[Seen]>>,
}

impl<T: Send + Sync + 'static> Job for Load<T> {
    type Output = Option<Reading<T>>;

    async fn run(self) -> Result<Self::Output, TaskError> {
        let is_unchanged = |seen: &[Seen]| seen.iter().all(|file| *file == Seen::now(&file.path));
        Ok((!self.seen.as_deref().is_some_and(is_unchanged)).then(|| self.read()))
    }

    /// Only whether anything was read is stored.
    fn record(&self, output: &Self::Output) -> Option<Vec<u8>> {
        Some(vec![output.is_some().into()])
    }

    fn recall(&self, was_read: &[u8]) -> Option<Self::Output> {
        Some((was_read == [1] || self.seen.is_none()).then(|| self.read()))
    }
}

impl<T> Load<T> {
    fn read(&self) -> Reading<T> {
        let seen = Arc::new(Mutex::default());
        let result = (self.read)(&Assets {
            seen: Some(seen.clone()),
            ..self.assets.clone()
        });
        result
            .as_ref()
            .inspect_err(|error| crate::platform::warn(error))
            .ok();
        let seen = seen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .drain(..)
            .collect();
        (result.map(Arc::new), seen)
    }
}

impl<T> Clone for Load<T> {
    fn clone(&self) -> Self {
        Self {
            assets: self.assets.clone(),
            read: self.read.clone(),
            seen: self.seen.clone(),
        }
    }
}

impl<T> PartialEq for Load<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.read, &other.read) && self.seen == other.seen
    }
}
