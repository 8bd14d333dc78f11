use std::collections::BTreeMap;

use wirework::Time;
use wirework::replay::Digest;
use wirework_synth::mixer::{Mixer, Sound, VoiceId};

use crate::{Cue, STEP, Sounds, platform};

/// For how many steps an identity is remembered: two seconds.
const MEMORY: u64 = (2 * Time::TICKS_PER_SECOND / STEP.ticks()) as u64;

/// How many sounds a game can play at once.
pub const VOICES: usize = 48;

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

    /// Gives a name another sound. Held cues of it start afresh on the next step.
    pub fn replace(&mut self, mixer: &mut Mixer, name: &'static str, sound: Sound) {
        self.sounds = std::mem::take(&mut self.sounds).with(name, sound);
        self.heard.retain(|&(of, _), heard| {
            let outdated = heard.held && of == name;
            if outdated {
                mixer.stop(heard.voice, Time::ZERO);
            }
            !outdated
        });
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
            } else if let Some(sound) = self.sounds.get(cue.sound) {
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
