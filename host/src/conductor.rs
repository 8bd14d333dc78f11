use std::collections::BTreeMap;

use wirework::Time;
use wirework::replay::Digest;
use wirework_synth::mixer::{Mixer, Sound, VoiceId};

use crate::{Cue, STEP, platform};

/// For how many steps an identity is remembered: two seconds.
const MEMORY: u64 = (2 * Time::TICKS_PER_SECOND / STEP.ticks()) as u64;

/// How many sounds a game can play at once.
pub const VOICES: usize = 48;

/// A game's sounds, by the names that its [`Cue`]s use.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sounds(BTreeMap<&'static str, Sound>);

impl Sounds {
    /// No sounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sound.
    pub fn with(mut self, name: &'static str, sound: Sound) -> Self {
        self.0.insert(name, sound);
        self
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Given(u64),
    /// A step, and a place among its cues of the same sound.
    Placed(u64, usize),
}

#[derive(Debug)]
struct Heard {
    voice: VoiceId,
    held: bool,
    last_step: u64,
}

/// Turns each step's cues into orders for a mixer, playing each identity once.
#[derive(Debug)]
pub struct Conductor {
    sounds: Sounds,
    heard: BTreeMap<(&'static str, Identity), Heard>,
    unknown: Vec<&'static str>,
}

impl Conductor {
    /// A conductor of these sounds.
    pub fn new(sounds: Sounds) -> Self {
        Self {
            sounds,
            heard: BTreeMap::new(),
            unknown: Vec::new(),
        }
    }

    /// Carries out the cues of a step, at a time on the mixer's clock. A cue of an unknown sound
    /// is skipped, with one warning.
    pub fn conduct(&mut self, mixer: &mut Mixer, step: u64, at: Time, cues: &[Cue]) {
        for (index, cue) in cues.iter().enumerate() {
            let place = || {
                cues[..index]
                    .iter()
                    .filter(|other| other.sound == cue.sound)
                    .count()
            };
            let key = (
                cue.sound,
                cue.id
                    .map_or_else(|| Identity::Placed(step, place()), Identity::Given),
            );
            if let Some(heard) = self.heard.get_mut(&key) {
                heard.last_step = step;
                if heard.held {
                    mixer.set(heard.voice, at, cue.levels);
                }
            } else if let Some(sound) = self.sounds.0.get(cue.sound) {
                let seed = Digest::of(&(cue.sound, step, index));
                let voice = mixer.play(sound, at, cue.levels, seed.into());
                self.heard.insert(
                    key,
                    Heard {
                        voice,
                        held: cue.held,
                        last_step: step,
                    },
                );
            } else if !self.unknown.contains(&cue.sound) {
                self.unknown.push(cue.sound);
                platform::warn(format_args!("the game has no sound called {:?}", cue.sound));
            }
        }
        self.heard.retain(|_, heard| {
            let released = heard.held && heard.last_step != step;
            if released {
                mixer.stop(heard.voice, at);
            }
            !released && step <= heard.last_step + MEMORY
        });
    }
}
