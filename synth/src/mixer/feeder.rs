use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, thread};

use rtrb::Producer;
use wirework::music::Status;

use super::music::{Music, Reader};
use super::voice::is_sane;
use crate::Stereo;

/// Decodes or synthesises [`Music`] a second ahead of the engine. It is the slow half of a
/// stream, so [`run`](Self::run) it on a thread of its own.
#[must_use = "the music waits until it is fed"]
pub struct Feeder {
    music: Music,
    first: u64,
    reader: Option<Reader>,
    /// Read, and not yet in the queue.
    spare: Vec<Stereo>,
    status: Status,
    queue: Producer<Stereo>,
    /// Set once the last frame is in the queue.
    end: Arc<OnceLock<Status>>,
}

impl Feeder {
    pub(super) fn new(
        music: Music,
        first: u64,
        queue: Producer<Stereo>,
        end: Arc<OnceLock<Status>>,
    ) -> Self {
        Self {
            music,
            first,
            reader: None,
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
            self.status = self.read().unwrap_or(Status::Damaged);
        }
        false
    }

    /// Feeds the music until it has run out or been stopped.
    pub fn run(mut self) {
        while self.feed() {
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn read(&mut self) -> Option<Status> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => none.insert(Reader::new(self.music.clone(), self.first).ok()?),
        };
        let more = reader.read(&mut self.spare).ok()?;
        if !self.spare.iter().copied().all(is_sane) {
            self.spare.clear();
            return None;
        }
        Some(if more { Status::Playing } else { Status::Ended })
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
            .field("music", &self.music)
            .finish_non_exhaustive()
    }
}
