//! The half of a game that makes its sound, in an audio worklet.

use std::collections::BTreeSet;

use wasm_bindgen::prelude::*;
use wirework::Time;
use wirework_synth::mixer::{Engine, Feeder, Levels, Music};
use wirework_synth::{SampleRate, Stereo};

use super::link::{SentCue, SoundCommand, decode, encode};
use super::page::take_game;
use crate::live_sound::LiveSound;
use crate::{Cue, Sounds};

/// The frames in each of a worklet's calls.
const QUANTUM: usize = 128;

#[wasm_bindgen]
pub struct SoundRenderer {
    live_sound: LiveSound,
    engine: Engine,
    /// With its take.
    music: Option<(u64, Music)>,
    feeder: Option<Feeder>,
    names: BTreeSet<&'static str>,
    sides: [[f32; QUANTUM]; 2],
}

#[wasm_bindgen]
impl SoundRenderer {
    /// Takes the sounds of the game that `main` has just left. It plays at 48 kHz.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::of(take_game().map_or_else(Sounds::new, |(options, _)| options.sounds))
    }

    pub(super) fn of(sounds: Sounds) -> Self {
        let (live_sound, engine) = LiveSound::new(sounds, SampleRate::default(), None);
        Self {
            live_sound,
            engine,
            music: None,
            feeder: None,
            names: BTreeSet::new(),
            sides: [[0.0; QUANTUM]; 2],
        }
    }

    pub fn obey(&mut self, orders: &[u8]) {
        for order in decode::<Vec<SoundCommand>>(orders) {
            match order {
                SoundCommand::Cues { step, time, cues } => {
                    let cues: Vec<_> = cues.into_iter().map(|cue| self.cue(cue)).collect();
                    self.live_sound.play(step, time, &cues);
                }
                SoundCommand::Music(None) => self.live_sound.mixer.stop_music(),
                SoundCommand::Music(Some((hz, transport, gain))) => {
                    self.music.take_if(|(take, _)| *take != transport.take);
                    let (_, music) = self
                        .music
                        .get_or_insert_with(|| (transport.take, Music::relayed(hz)));
                    self.feeder = self
                        .live_sound
                        .mixer
                        .play_music(music, transport, gain)
                        .or(self.feeder.take());
                }
                SoundCommand::Frames(frames, status) => {
                    if let Some(feeder) = &mut self.feeder {
                        feeder.give(
                            frames
                                .into_iter()
                                .map(|[left, right]| Stereo { left, right }),
                            status,
                        );
                    }
                }
            }
        }
    }

    /// Makes the next frames, without allocating. It gives where they are in the module's memory:
    /// all the left side, and then the right.
    pub fn fill(&mut self) -> *const f32 {
        if let Some(feeder) = &mut self.feeder {
            feeder.feed();
        }
        let mut frames = [Stereo::default(); QUANTUM];
        self.engine.fill(&mut frames);
        self.sides = [
            frames.map(|frame| frame.left),
            frames.map(|frame| frame.right),
        ];
        self.sides.as_flattened().as_ptr()
    }

    /// Where the music is, if the frames since the last reading began at this time.
    pub fn reading(&mut self, began: f64, audible: bool) -> Option<Vec<u8>> {
        self.engine.publish(Time::from_secs(began), audible);
        self.live_sound
            .mixer
            .playhead(Time::ZERO)
            .as_ref()
            .map(encode)
    }

    fn cue(
        &mut self,
        SentCue {
            sound,
            id,
            held,
            levels: (gain, pan, knobs),
        }: SentCue,
    ) -> Cue {
        // Each name is kept for good, as it is in the page.
        let sound = self
            .names
            .get(&*sound)
            .copied()
            .unwrap_or_else(|| sound.leak());
        self.names.insert(sound);
        Cue {
            sound,
            id,
            held,
            levels: Levels::default()
                .with_gain(gain)
                .with_pan(pan)
                .with_knobs(knobs),
        }
    }
}
