use std::fmt;

use wirework::Time;
use wirework::music::Status;

use super::music::{Music, Reader};
use super::stream::first_frame;
use super::voice::is_sane;
use crate::Stereo;

/// Reads [`Music`] a piece at a time. A mixer that shares no memory with the game, as in a browser,
/// plays the pieces as [relayed](Music::relayed) music.
pub struct Tap {
    music: Music,
    first: u64,
    reader: Option<Reader>,
}

impl Tap {
    /// Reads the frames that a mixer needs to play from a place.
    pub fn new(music: &Music, from: Time) -> Self {
        Self {
            music: music.clone(),
            first: first_frame(music, from).max(0) as u64,
            reader: None,
        }
    }

    /// Replaces `frames` with the next few, of which there are none while it seeks.
    pub fn read(&mut self, frames: &mut Vec<Stereo>) -> Status {
        match self.try_read(frames) {
            Some(true) => Status::Playing,
            Some(false) => Status::Ended,
            None => {
                frames.clear();
                Status::Damaged
            }
        }
    }

    fn try_read(&mut self, frames: &mut Vec<Stereo>) -> Option<bool> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => {
                let opened = Reader::new(self.music.clone(), self.first);
                none.insert(
                    opened
                        .inspect_err(|error| self.music.note_damage(0, error))
                        .ok()?,
                )
            }
        };
        let more = reader.read(frames).ok()?;
        frames.iter().copied().all(is_sane).then_some(more)
    }
}

impl fmt::Debug for Tap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tap({:?})", self.music)
    }
}
