use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use wirework::{MAX_BLOCK, Setup};

use super::voice::Voice;
use super::{Levels, Sound, VoiceId};
use crate::{SampleRate, Stereo};

/// One playing of a sound, as an iterator of its frames, for another library's mixer. At the default
/// levels they are those that [`Render`](crate::Render) gives. Playing neither allocates nor locks.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::{prelude::*, mixer::*}};
/// let hum = Sound::new(knob(0) >> lasting(1.0));
/// let mut player = Player::new(&hum, SampleRate::default(), Levels::default(), 0);
/// assert_eq!(player.next().unwrap().left, 0.0);
///
/// player.remote().set(Levels::default().with_knobs([0.5, 0.0, 0.0, 0.0]));
/// assert_eq!(player.last().unwrap().left, 0.5);
/// ```
#[derive(Debug)]
pub struct Player {
    voice: Voice,
    rate: SampleRate,
    remote: Remote,
    frames: [Stereo; MAX_BLOCK],
    /// Those of the frames that have yet to be given.
    waiting: std::ops::Range<usize>,
}

/// Changes a [`Player`] from any thread. It takes effect within 256 frames.
#[derive(Clone, Debug)]
pub struct Remote(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of the gain, the pan and the knobs.
    levels: [AtomicU32; 6],
    is_stopped: AtomicBool,
}

impl Player {
    /// Starts a copy of `sound`, with a seed for its random wires.
    pub fn new(sound: &Sound, rate: SampleRate, levels: Levels, seed: u64) -> Self {
        let (setup, remote) = (
            Setup::new(seed).with_step(rate.step()),
            Remote(Arc::default()),
        );
        remote.set(levels);
        Self {
            voice: Voice::new(VoiceId(0), sound, levels, setup),
            rate,
            remote,
            frames: [Stereo::default(); MAX_BLOCK],
            waiting: 0..0,
        }
    }

    /// A way to change it once it has been handed to a mixer.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    /// Its sample rate.
    pub fn rate(&self) -> SampleRate {
        self.rate
    }

    /// Changes the sample rate. The sound keeps its pitch and its place.
    pub fn set_rate(&mut self, rate: SampleRate) {
        self.rate = rate;
    }
}

impl Iterator for Player {
    type Item = Stereo;

    fn next(&mut self) -> Option<Stereo> {
        if self.waiting.is_empty() && !self.voice.ended {
            match self.remote.0.is_stopped.load(Relaxed) {
                true => self.voice.stop(),
                false => self.voice.set(self.remote.levels()),
            }
            self.frames.fill(Stereo::default());
            self.waiting = 0..self.voice.add_to(self.rate.step(), &mut self.frames);
        }
        self.waiting.next().map(|place| self.frames[place])
    }
}

impl Remote {
    /// Glides the sound to new levels, over 10 ms.
    pub fn set(&self, Levels { gain, pan, knobs }: Levels) {
        for (shared, value) in self.0.levels.iter().zip([gain, pan].iter().chain(&knobs)) {
            shared.store(value.to_bits(), Relaxed);
        }
    }

    /// Fades it out over 10 ms, and ends it.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
    }

    fn levels(&self) -> Levels {
        let [gain, pan, knobs @ ..] = self
            .0
            .levels
            .each_ref()
            .map(|bits| f32::from_bits(bits.load(Relaxed)));
        Levels { gain, pan, knobs }
    }
}
