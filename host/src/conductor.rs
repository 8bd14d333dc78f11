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

/// A sound's name, and an identity among its cues.
type Key = (&'static str, Identity);

#[derive(Debug)]
struct Heard {
    voice: VoiceId,
    held: bool,
    first_step: u64,
    last_step: u64,
}

/// Turns each step's cues into orders for a mixer, playing each identity once.
#[derive(Debug)]
pub struct Conductor {
    sounds: Sounds,
    heard: BTreeMap<Key, Heard>,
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
        for placed in placed(step, cues) {
            match self.heard.get_mut(&placed.key) {
                Some(heard) => {
                    heard.last_step = step;
                    if heard.held {
                        mixer.set(heard.voice, at, placed.cue.levels);
                    }
                }
                None => self.start(mixer, at, &placed),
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

    /// Takes the true cues of the latest steps, oldest first, which were conducted from a guess.
    ///
    /// A sound that did happen plays on, even if its step has moved. One that did not fades out,
    /// and one that was missed plays now. Held cues are put right by the next step.
    pub fn correct(&mut self, mixer: &mut Mixer, at: Time, redone: &[(u64, &[Cue])]) {
        let Some(&(from, _)) = redone.first() else {
            return;
        };
        let is_guess = |heard: &Heard| !heard.held && heard.first_step >= from;
        let mut guessed: Vec<_> = self
            .heard
            .extract_if(.., |_, heard| is_guess(heard))
            .collect();
        let happened = || {
            let all = redone.iter().flat_map(|&(step, cues)| placed(step, cues));
            all.filter(|placed| !placed.cue.held)
        };
        let rules: [fn(Key, Key) -> bool; 2] = [|a, b| a == b, |a, b| a.0 == b.0];
        for is_same in rules {
            for Placed { key, step, .. } in happened() {
                if !self.heard.contains_key(&key)
                    && let Some(place) = guessed.iter().position(|(guess, _)| is_same(*guess, key))
                {
                    let heard = Heard {
                        first_step: step,
                        last_step: step,
                        ..guessed.remove(place).1
                    };
                    self.heard.insert(key, heard);
                }
            }
        }
        for (_, heard) in guessed {
            mixer.stop(heard.voice, at);
        }
        for placed in happened() {
            if !self.heard.contains_key(&placed.key) {
                self.start(mixer, at, &placed);
            }
        }
    }

    fn start(
        &mut self,
        mixer: &mut Mixer,
        at: Time,
        &Placed {
            key,
            step,
            index,
            cue,
        }: &Placed,
    ) {
        if let Some(sound) = self.sounds.get(&cue) {
            let seed = Digest::of(&(cue.sound, step, index));
            let voice = mixer.play(sound, at, cue.levels, seed.into());
            self.heard.insert(
                key,
                Heard {
                    voice,
                    held: cue.held,
                    first_step: step,
                    last_step: step,
                },
            );
        } else if !self.unknown.contains(&cue.sound) {
            self.unknown.push(cue.sound);
            platform::warn(format_args!("the game has no sound called {:?}", cue.sound));
        }
    }
}

/// A cue, with its identity and its place.
struct Placed {
    key: Key,
    step: u64,
    index: usize,
    cue: Cue,
}

fn placed(step: u64, cues: &[Cue]) -> impl Iterator<Item = Placed> {
    cues.iter().enumerate().map(move |(index, &cue)| {
        let place = || {
            cues[..index]
                .iter()
                .filter(|other| other.sound == cue.sound)
                .count()
        };
        let identity = cue
            .id
            .map_or_else(|| Identity::Placed(step, place()), Identity::Given);
        Placed {
            key: (cue.sound, identity),
            step,
            index,
            cue,
        }
    })
}
