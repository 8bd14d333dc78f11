use wirework::Time;
use wirework_synth::SampleRate;
use wirework_synth::mixer::{Engine, Mixer};

use crate::conductor::VOICES;
use crate::{Conductor, Cue, STEP, Sounds};

const SPARE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 200);
const MOST_AHEAD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 8);

/// Live sound. Steps come in bunches, so each is played a little ahead, at its own exact time.
pub struct LiveSound {
    pub conductor: Conductor,
    pub mixer: Mixer,
    /// The mixer's time less the game's.
    offset: Time,
    /// The mixer's clock moves a buffer at a time, so the game can be this far ahead of it.
    most_ahead: Time,
    /// Orders never go back in time, or a stop could come before its start.
    latest: Time,
}

impl LiveSound {
    /// `buffer` is the device's, in frames, if it is not small.
    pub fn new(sounds: Sounds, rate: SampleRate, buffer: Option<u32>) -> (Self, Engine) {
        let (mixer, engine) = Mixer::new(rate, VOICES);
        let live_sound = Self {
            conductor: Conductor::new(sounds),
            mixer,
            offset: Time::ZERO,
            most_ahead: MOST_AHEAD + Time::from_secs(f64::from(buffer.unwrap_or(0)) / 44_100.0),
            latest: Time::ZERO,
        };
        (live_sound, engine)
    }

    /// Plays the cues of a step that ends at `time`.
    pub fn play(&mut self, step: u64, time: Time, cues: &[Cue]) {
        let heard = self.mixer.now();
        // The lead shrinks by a millisecond a second, so it stays the least that keeps cues on time.
        self.offset -= STEP.scaled(0.001);
        if !(heard..heard + self.most_ahead).contains(&(time + self.offset)) {
            self.offset = heard + SPARE - time;
        }
        self.latest = self.latest.max(time + self.offset);
        self.conductor
            .conduct(&mut self.mixer, step, self.latest, cues);
    }

    #[cfg(feature = "rollback")]
    pub fn correct(&mut self, redone: &[(u64, &[Cue])]) {
        self.conductor.correct(&mut self.mixer, self.latest, redone);
    }
}
