use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, thread};

use rtrb::Producer;
use wirework::music::Status;

use super::Tap;
use crate::Stereo;

/// Decodes or synthesises [`Music`](super::Music) a second ahead of the engine. It is the slow half of a
/// stream, so [`run`](Self::run) it on a thread of its own.
#[must_use = "the music waits until it is fed"]
pub struct Feeder {
    /// There is none for music that is relayed.
    tap: Option<Tap>,
    /// Read, and not yet in the queue.
    spare: Vec<Stereo>,
    status: Status,
    queue: Producer<Stereo>,
    /// Set once the last frame is in the queue.
    end: Arc<OnceLock<Status>>,
}

impl Feeder {
    pub(super) fn new(
        tap: Option<Tap>,
        queue: Producer<Stereo>,
        end: Arc<OnceLock<Status>>,
    ) -> Self {
        Self {
            tap,
            spare: Vec::new(),
            status: Status::Playing,
            queue,
            end,
        }
    }

    /// Fills the queue. Gives false once the music has run out or been stopped.
    pub fn feed(&mut self) -> bool {
        while !self.queue.is_abandoned() {
            let room = self.queue.slots().min(self.spare.len());
            for frame in self.spare.drain(..room) {
                self.queue.push(frame).ok();
            }
            if !self.spare.is_empty() {
                return true;
            }
            if self.status != Status::Playing {
                self.end.set(self.status).ok();
                break;
            }
            match &mut self.tap {
                Some(tap) => self.status = tap.read(&mut self.spare),
                None => return true,
            }
        }
        false
    }

    /// Feeds the music until it has run out or been stopped.
    pub fn run(mut self) {
        while self.feed() {
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Takes the next frames of [relayed](super::Music::relayed) music, and what the tap said of them.
    #[doc(hidden)]
    pub fn give(&mut self, frames: impl IntoIterator<Item = Stereo>, status: Status) {
        self.spare.extend(frames);
        self.status = status;
    }
}

/// Whether it was dropped early or a decoder panicked, the playhead must not wait for ever.
impl Drop for Feeder {
    fn drop(&mut self) {
        self.end.set(Status::Damaged).ok();
    }
}

impl fmt::Debug for Feeder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feeder")
            .field("tap", &self.tap)
            .finish_non_exhaustive()
    }
}
