//! The threads that play replays, apart from those that answer requests.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use futures::executor::ThreadPool;
use futures::task::SpawnExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::failure::Failure;
use crate::{Games, Run};

pub struct Judges {
    threads: ThreadPool,
    queue: Arc<Semaphore>,
    games: Arc<Games>,
    allows_autoplay: bool,
}

/// A run's place in the queue. It is taken before the run is received, which bounds the memory.
pub struct Place(#[expect(dead_code, reason = "dropping it frees the place")] OwnedSemaphorePermit);

impl Judges {
    pub fn new(games: Arc<Games>, queue: usize, allows_autoplay: bool) -> std::io::Result<Self> {
        let threads = ThreadPool::builder()
            .pool_size(std::thread::available_parallelism().map_or(1, NonZero::get))
            .name_prefix("judge-")
            .stack_size(8 << 20)
            .after_start(|_| give_way())
            .create()?;
        Ok(Self {
            threads,
            queue: Arc::new(Semaphore::new(queue)),
            games,
            allows_autoplay,
        })
    }

    pub fn take_place(&self) -> Result<Place, Failure> {
        let full = |_| Failure::TooMany(2, "the queue of runs to judge is full".into());
        let permit = self.queue.clone().try_acquire_owned();
        permit.map(Place).map_err(full)
    }

    /// Gives the place back with the run, which has yet to be stored.
    pub async fn judge(&self, place: Place, file: Bytes) -> Result<(Run, Place), Failure> {
        let (games, allows_autoplay) = (self.games.clone(), self.allows_autoplay);
        let judging = self.threads.spawn_with_handle(async move {
            let judged = catch_unwind(AssertUnwindSafe(|| games.judge(&file, allows_autoplay)));
            let run = judged.unwrap_or_else(|_| Err("the game failed on this replay".into()));
            run.map(|run| (run, place))
        });
        let judged = judging.expect("a pool always takes a task").await;
        judged.map_err(|cause| Failure::refused(StatusCode::UNPROCESSABLE_ENTITY, cause))
    }
}

/// Lets any other thread go first. Only Linux gives each thread a niceness of its own.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(19).ok();
}
