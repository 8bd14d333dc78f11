use wirework::music::Transport;
use wirework_synth::mixer::{Knobs, Levels, Music};

/// A sound in a [`Frame`](crate::Frame), by its name in [`Sounds`](crate::Sounds).
///
/// Each cue has an identity, so a step that is run again, as after a rollback, does not sound twice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cue {
    pub(crate) sound: &'static str,
    pub(crate) id: Option<u64>,
    pub(crate) held: bool,
    pub(crate) levels: Levels,
}

impl Cue {
    /// Starts a sound, which plays to its end. Its identity is its step, and its place among that
    /// step's cues of the same sound.
    pub fn once(sound: &'static str) -> Self {
        Self {
            sound,
            id: None,
            held: false,
            levels: Levels::default(),
        }
    }

    /// Plays a sound for as long as each frame has this cue, following its gain, pan and knobs.
    pub fn held(sound: &'static str) -> Self {
        Self {
            id: Some(0),
            held: true,
            ..Self::once(sound)
        }
    }

    /// Sets its identity: to tell held cues of one sound apart, or so that a cue sounds only once
    /// though it is in several frames. An identity is forgotten after two seconds unseen.
    pub fn id(self, id: u64) -> Self {
        Self {
            id: Some(id),
            ..self
        }
    }

    /// Multiplies the sound.
    pub fn gain(mut self, gain: f32) -> Self {
        self.levels.gain = gain;
        self
    }

    /// Places it, from -1 (left) to 1 (right).
    pub fn pan(mut self, pan: f32) -> Self {
        self.levels.pan = pan;
        self
    }

    /// Sets the numbers that the sound's [`knob`](wirework_synth::mixer::knob) wires give.
    pub fn knobs(mut self, knobs: Knobs) -> Self {
        self.levels.knobs = knobs;
        self
    }

    /// The name of its sound.
    pub fn sound(&self) -> &'static str {
        self.sound
    }

    /// Its gain, pan and knobs.
    pub fn levels(&self) -> Levels {
        self.levels
    }
}

/// The music that a [`Frame`](crate::Frame) asks for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MusicCue {
    /// What to play.
    pub music: Music,
    /// From where, and how fast.
    pub transport: Transport,
    /// What multiplies it.
    pub gain: f32,
}
