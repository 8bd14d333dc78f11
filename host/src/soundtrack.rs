use std::path::Path;

use wirework::{Node, Time, Wire};
use wirework_synth::mixer::{Engine, Feeder, Mixer};
use wirework_synth::{Render, RenderError, SampleRate, Stereo, Summary};

use crate::conductor::VOICES;
use crate::{Conductor, Cue, Frame, MusicCue, STEP, Sounds};

/// The cues and music of a game that is run without a window. They go through the same mixer.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*, wirework_host::prelude::*};
/// let mut track = Soundtrack::new(Sounds::new().with("beep", Sound::new(sine(440.0) >> decay(0.1))));
/// track.add(&Frame::new(BLACK));
/// track.add(&Frame::drawn(BLACK, |frame| frame.play(Cue::once("beep"))));
///
/// let frames = Render::new().samples(track.wire()).unwrap();
/// assert_eq!(frames.iter().position(|frame| frame.left != 0.0), Some(400));
/// ```
#[derive(Clone, Debug)]
pub struct Soundtrack {
    sounds: Sounds,
    /// Each cue, and its step.
    cues: Vec<Cue>,
    cue_steps: Vec<u64>,
    /// Each change of the music, with its step.
    music: Vec<(u64, Option<MusicCue>)>,
    steps: u64,
}

impl Soundtrack {
    /// An empty track, for a game with these sounds.
    pub fn new(sounds: Sounds) -> Self {
        Self {
            sounds,
            cues: Vec::new(),
            cue_steps: Vec::new(),
            music: Vec::new(),
            steps: 0,
        }
    }

    /// Adds the frame of the next [`STEP`].
    pub fn add(&mut self, frame: &Frame) {
        self.cues.extend(frame.cues());
        self.cue_steps.resize(self.cues.len(), self.steps);
        if frame.music() != self.music.last().and_then(|(_, cue)| cue.as_ref()) {
            self.music.push((self.steps, frame.music().cloned()));
        }
        self.steps += 1;
    }

    /// Writes a 16-bit stereo WAV file at 48 kHz, as long as the steps were, by rename.
    ///
    /// # Errors
    ///
    /// If the name ends in another format's extension, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Summary, RenderError> {
        Render::new()
            .seconds(STEP * self.steps as i64)
            .save(self.wire(), path)
    }

    /// Its sound, to be rendered at 48 kHz.
    pub fn wire(&self) -> Wire<impl Node<In = (), Out = Stereo>> {
        let (mixer, engine) = Mixer::new(SampleRate::default(), VOICES);
        let conductor = Conductor::new(self.sounds.clone());
        Wire::new(Playing {
            track: self,
            conductor,
            mixer,
            engine,
            feeder: None,
            step: 0,
            frames: [Stereo::default(); FRAMES],
            next: FRAMES,
        })
    }
}

/// The frames of sound in a step.
const FRAMES: usize = (48_000 * STEP.ticks() / Time::TICKS_PER_SECOND) as usize;

struct Playing<'t> {
    track: &'t Soundtrack,
    conductor: Conductor,
    mixer: Mixer,
    engine: Engine,
    feeder: Option<Feeder>,
    step: u64,
    frames: [Stereo; FRAMES],
    next: usize,
}

impl Playing<'_> {
    fn play_music(&mut self) {
        let changes = &self.track.music;
        if let Ok(change) = changes.binary_search_by_key(&self.step, |&(step, _)| step) {
            match &changes[change].1 {
                Some(cue) => {
                    let fresh = self.mixer.play_music(&cue.music, cue.transport, cue.gain);
                    self.feeder = fresh.or(self.feeder.take());
                }
                None => self.mixer.stop_music(),
            }
        }
        self.feeder.take_if(|feeder| !feeder.feed());
    }
}

impl Node for Playing<'_> {
    type In = ();
    type Out = Stereo;

    fn step(&mut self, _: Time, (): ()) -> Option<Stereo> {
        if self.next == FRAMES {
            let Soundtrack {
                cues,
                cue_steps,
                steps,
                ..
            } = self.track;
            if self.step == *steps {
                return None;
            }
            let [first, end] =
                [self.step, self.step + 1].map(|step| cue_steps.partition_point(|&of| of < step));
            self.conductor.conduct(
                &mut self.mixer,
                self.step,
                STEP * self.step as i64,
                &cues[first..end],
            );
            self.play_music();
            self.engine.fill(&mut self.frames);
            (self.step, self.next) = (self.step + 1, 0);
        }
        self.next += 1;
        Some(self.frames[self.next - 1])
    }
}
