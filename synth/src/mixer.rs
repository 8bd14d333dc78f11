//! Playing many sounds at once, live.
//!
//! A [`Mixer`] takes orders on the game's thread, and its [`Engine`] makes the samples on the
//! audio thread, where it never allocates, frees, locks or waits, unless a wire that it is given
//! does (as `switch` can). With the `device` feature,
//! `Speaker` runs an engine on the sound device. A [`Player`] plays one sound in another library's mixer.
//!
//! ```
//! # use {wirework::prelude::*, wirework_synth::{prelude::*, mixer::*}};
//! let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 32);
//! let beep = Sound::new(sine(440.0) >> decay(0.1));
//! mixer.play(&beep, Time::from_secs(0.001), Levels::default(), 0);
//!
//! let mut frames = [Stereo::default(); 64];
//! engine.fill(&mut frames);
//! assert_eq!(frames.iter().position(|frame| frame.left != 0.0), Some(48));
//! ```

#[cfg(all(feature = "device", not(target_family = "wasm")))]
mod device;
mod engine;
mod feeder;
mod glide;
mod knobs;
#[cfg(all(feature = "device", not(target_family = "wasm")))]
mod latency;
mod marks;
mod master;
mod music;
mod music_link;
mod now_playing;
mod player;
mod sound;
#[cfg(all(feature = "device", not(target_family = "wasm")))]
mod speaker;
mod stream;
mod tap;
mod voice;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

pub use engine::Engine;
pub use feeder::Feeder;
pub use knobs::{Knobs, knob};
pub use music::Music;
#[doc(hidden)]
pub use now_playing::{MusicChange, NowPlaying};
pub use player::{Player, Remote};
use rtrb::{Consumer, Producer, RingBuffer};
pub use sound::{Levels, Sound};
#[cfg(all(feature = "device", not(target_family = "wasm")))]
pub use speaker::Speaker;
#[doc(hidden)]
pub use tap::Tap;
use wirework::music::{Playhead, Transport};
use wirework::{Setup, Time};

use self::voice::Voice;
use crate::SampleRate;

/// The most orders that can wait, and the most voices that can be playing or waiting.
const CAPACITY: usize = 4096;
/// Room in the queue that only stops may use, so that a flood cannot leave a sound stuck on.
const RESERVE: usize = 1024;

/// Names one playing of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceId(u64);

#[derive(Debug)]
enum VoiceCommand {
    Play(Voice),
    Set(VoiceId, Levels),
    Stop(VoiceId),
}

/// What the engine tells the mixer.
#[derive(Debug, Default)]
struct Gauges {
    now: AtomicI64,
    step: AtomicI64,
    dropped: AtomicU64,
    stolen: AtomicU64,
}

/// Starts, changes and stops sounds, at exact times on its [`Engine`]'s clock. An order takes
/// effect on the first frame at or after its time; one that is late, at once.
#[derive(Debug)]
pub struct Mixer {
    orders: Producer<(Time, VoiceCommand)>,
    /// Voices come back here to be freed.
    finished: Consumer<Voice>,
    gauges: Arc<Gauges>,
    music: music_link::MusicSender,
    lent: usize,
    next_id: u64,
}

impl Mixer {
    /// A mixer and its engine. Beyond so many `voices` (up to 1,024), a new sound takes the place
    /// of the one that has gone longest without an order.
    pub fn new(rate: SampleRate, voices: usize) -> (Self, Engine) {
        let (orders, incoming) = RingBuffer::new(CAPACITY);
        let (outgoing, finished) = RingBuffer::new(CAPACITY);
        let gauges = Arc::<Gauges>::default();
        let (music, music_player) = music_link::music_link();
        let engine = Engine::new(
            rate,
            voices.clamp(1, 1024),
            incoming,
            outgoing,
            gauges.clone(),
            music_player,
        );
        (
            Self {
                orders,
                finished,
                gauges,
                music,
                lent: 0,
                next_id: 0,
            },
            engine,
        )
    }

    /// Starts a copy of `sound`, with a seed for its random wires.
    pub fn play(&mut self, sound: &Sound, at: Time, levels: Levels, seed: u64) -> VoiceId {
        self.collect();
        let id = VoiceId(self.next_id);
        self.next_id += 1;
        if self.lent < CAPACITY && self.orders.slots() > RESERVE {
            let setup =
                Setup::new(seed).with_step(Time::from_ticks(self.gauges.step.load(Relaxed)));
            self.lent += 1;
            self.send(at, VoiceCommand::Play(Voice::new(id, sound, levels, setup)));
        } else {
            self.gauges.dropped.fetch_add(1, Relaxed);
        }
        id
    }

    /// Glides a voice to new levels, over 10 ms.
    pub fn set(&mut self, voice: VoiceId, at: Time, levels: Levels) {
        if self.orders.slots() > RESERVE {
            self.send(at, VoiceCommand::Set(voice, levels));
        }
    }

    /// Fades a voice out over 10 ms, so that it does not click.
    pub fn stop(&mut self, voice: VoiceId, at: Time) {
        self.send(at, VoiceCommand::Stop(voice));
    }

    /// Plays `music` as the transport says, in place of any other. Call it whenever something
    /// changes, or on every step. Other music, or another take, gives a feeder that must be run.
    ///
    /// ```
    /// # use {wirework::{music::*, prelude::*}, wirework_synth::{prelude::*, mixer::*}};
    /// let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 1);
    /// let music = Music::new(Sound::new(sine(440.0)));
    /// let [from, now, heard_at] = [1.0, 5.0, 5.02].map(Time::from_secs);
    /// mixer.play_music(&music, Transport::new(1, from), 1.0).unwrap().feed();
    ///
    /// engine.fill(&mut [Stereo::default(); 480]);
    /// engine.publish(heard_at, true);
    /// assert_eq!(mixer.playhead(now).unwrap().music, from..Time::from_secs(1.01));
    /// ```
    #[must_use = "the music waits until its feeder is run"]
    pub fn play_music(&mut self, music: &Music, transport: Transport, gain: f32) -> Option<Feeder> {
        self.music.play(music, transport, gain)
    }

    /// Pauses the music, until [`play_music`](Self::play_music) says otherwise.
    pub fn pause_music(&mut self) {
        self.music.pause();
    }

    /// Fades the music out over 10 ms.
    pub fn stop_music(&mut self) {
        self.music.stop();
    }

    /// The latest reading of the music's playhead, stamped `now`, while there is any music.
    pub fn playhead(&mut self, now: Time) -> Option<Playhead> {
        self.music.playhead(now)
    }

    /// How much sound the engine has made.
    pub fn now(&self) -> Time {
        Time::from_ticks(self.gauges.now.load(Relaxed))
    }

    /// How many sounds are playing or waiting to.
    pub fn active(&mut self) -> usize {
        self.collect();
        self.lent
    }

    /// How many sounds were never played, for lack of room.
    pub fn dropped(&self) -> u64 {
        self.gauges.dropped.load(Relaxed)
    }

    /// How many sounds were faded out early, to make room.
    pub fn stolen(&self) -> u64 {
        self.gauges.stolen.load(Relaxed)
    }

    fn send(&mut self, at: Time, order: VoiceCommand) {
        self.collect();
        self.orders.push((at, order)).ok();
    }

    fn collect(&mut self) {
        while self.finished.pop().is_ok() {
            self.lent -= 1;
        }
    }
}
