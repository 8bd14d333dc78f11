use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use wirework::{Block, BoxWire, MAX_BLOCK, Setup};

use super::Sound;
use super::marks::Marks;
use crate::sample::{Decoded, Decoder, frames_of};
use crate::{SampleError, SampleRate, Stereo};

/// A long sound that a [`Mixer`](super::Mixer) streams, and can pause, seek in and speed up.
/// Copies are equal, and share their memory.
#[derive(Clone, Debug)]
pub struct Music {
    source: Arc<Source>,
    hz: u32,
}

/// The most frames of damage that silence stands in for.
const MOST_LOST: u64 = 1 << 20;

type Synth = BoxWire<(), Stereo>;

#[derive(Debug)]
enum Source {
    /// With the first damage that has been found in it.
    File(PathBuf, OnceLock<Arc<str>>),
    Wire(Sound, Mutex<Marks>),
    Relay,
}

impl Music {
    /// Music that is synthesised as it plays, at 48 kHz with seed 0. To seek, it is run silently
    /// up to the place, from the last of the snapshots that it leaves behind it as it goes.
    pub fn new(sound: Sound) -> Self {
        let marks = Mutex::new(Marks::new(sound.size));
        Self {
            source: Arc::new(Source::Wire(sound, marks)),
            hz: SampleRate::default().hz(),
        }
    }

    /// A file of any length, in a format that a [`Sample`](crate::Sample) may have. Only its start
    /// is read now.
    ///
    /// # Errors
    ///
    /// If it cannot be opened, or does not start with sound.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SampleError> {
        let hz = Decoder::open(path.as_ref())?.hz()?;
        Ok(Self {
            source: Arc::new(Source::File(path.as_ref().into(), OnceLock::new())),
            hz,
        })
    }

    /// Stands for music that a [`Tap`](super::Tap) reads elsewhere, at `hz`. Its feeder must be
    /// [given](super::Feeder::give) the frames.
    #[doc(hidden)]
    pub fn relayed(hz: u32) -> Self {
        Self {
            source: Arc::new(Source::Relay),
            hz: hz.clamp(1000, 768_000),
        }
    }

    /// Its sample rate.
    pub fn hz(&self) -> u32 {
        self.hz
    }

    /// What is wrong with its file, once playing it has come to any damage. Silence stands in for a
    /// damaged part, so that the rest stays in time.
    pub fn damage(&self) -> Option<Arc<str>> {
        match &*self.source {
            Source::File(_, damage) => damage.get().cloned(),
            _ => None,
        }
    }

    pub(super) fn note_damage(&self, frame: u64, error: &SampleError) {
        if let Source::File(_, damage) = &*self.source {
            let seconds = frame / u64::from(self.hz);
            let cause = match error {
                SampleError::Undecodable(cause) => cause.clone(),
                other => other.to_string(),
            };
            damage
                .get_or_init(|| format!("at {}:{:02}, {cause}", seconds / 60, seconds % 60).into());
        }
    }

    pub(super) fn is_relayed(&self) -> bool {
        matches!(*self.source, Source::Relay)
    }
}

impl PartialEq for Music {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

/// Gives music's frames from a given one on, a little at a time.
pub(super) struct Reader {
    music: Music,
    first: u64,
    /// How many frames have been made or passed over.
    made: u64,
    open: Open,
}

enum Open {
    File(Decoder, Decoded),
    Wire(Synth),
}

impl Reader {
    pub fn new(music: Music, first: u64) -> Result<Self, SampleError> {
        let (made, opened) = match &*music.source {
            Source::File(path, _) => (0, Open::File(Decoder::open(path)?, Decoded::default())),
            Source::Relay => return Err(SampleError::Undecodable("it is relayed".into())),
            Source::Wire(sound, marks) => {
                let mark = marks
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .before(first);
                let fresh = || {
                    let mut synth = sound.wire.clone();
                    synth.start(&mut Setup::new(0).with_step(SampleRate::default().step()));
                    (0, synth)
                };
                let (made, synth) = mark.unwrap_or_else(fresh);
                (made, Open::Wire(synth))
            }
        };
        Ok(Self {
            music,
            first,
            made,
            open: opened,
        })
    }

    /// Replaces `out` with the next frames, of which there are none while it seeks. Gives false
    /// once there will be no more.
    pub fn read(&mut self, out: &mut Vec<Stereo>) -> Result<bool, SampleError> {
        self.try_read(out)
            .inspect_err(|error| self.music.note_damage(self.made, error))
    }

    fn try_read(&mut self, out: &mut Vec<Stereo>) -> Result<bool, SampleError> {
        out.clear();
        let to_skip = self.first.saturating_sub(self.made);
        let more = match &mut self.open {
            Open::File(decoder, part) => {
                let Some(piece) = decoder.next_piece()? else {
                    return Ok(false);
                };
                let (lost, len) = (piece.lost, piece.len);
                if lost > MOST_LOST {
                    return Err(SampleError::Undecodable("a long part is missing".into()));
                }
                // A packet leans on those before it, so decoding starts half a second early.
                if len > 0 && to_skip > lost + len + u64::from(self.music.hz / 2) {
                    self.made += lost + len;
                    return Ok(true);
                }
                match decoder.decode(&piece, part) {
                    Ok(()) => out.extend(frames_of::<Stereo>(part.channels, &part.samples)),
                    // Just after a skip, a packet may lack what it leans on.
                    Err(_) if to_skip > 0 => {}
                    Err(error) => self.music.note_damage(self.made, &error),
                }
                if lost > 0 {
                    let error = SampleError::Undecodable("a part is missing".into());
                    self.music.note_damage(self.made, &error);
                }
                // A packet takes its stated time even if it gives nothing or, having been joined to
                // the wrong neighbour by a skip, too little. Otherwise the rest would come early.
                if out.is_empty() || (1..=to_skip).contains(&len) {
                    out.resize(len.min(1 << 16) as usize, Stereo::default());
                }
                out.splice(..0, std::iter::repeat_n(Stereo::default(), lost as usize));
                true
            }
            Open::Wire(synth) => {
                if let Source::Wire(_, marks) = &*self.music.source {
                    let mut marks = marks.lock().unwrap_or_else(PoisonError::into_inner);
                    marks.offer(self.made, synth, self.made == self.first && self.made > 0);
                }
                let len = if to_skip > 0 {
                    to_skip.min(MAX_BLOCK as u64) as usize
                } else {
                    MAX_BLOCK
                };
                let mut block = Block::new();
                synth.block(
                    SampleRate::default().step(),
                    &mut Block::repeat((), len),
                    &mut block,
                );
                let gap = block.steps().first_gap();
                out.extend(block.values().iter().take(gap.unwrap_or(len)));
                gap.is_none()
            }
        };
        self.made += out.len() as u64;
        out.drain(..to_skip.min(out.len() as u64) as usize);
        Ok(more)
    }
}
