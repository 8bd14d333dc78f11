use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use wirework::Time;
use wirework::music::Playhead;
use wirework_synth::SampleRate;
use wirework_synth::mixer::{Engine, Mixer, Sound, Speaker};

use super::{reload, warn};
use crate::conductor::VOICES;
use crate::{Conductor, Frame, STEP, Sounds};

/// Live sound. Steps come in bunches, so each is played a little ahead, at its own exact time.
pub struct Band {
    conductor: Conductor,
    changes: Receiver<(&'static str, Sound)>,
    mixer: Mixer,
    /// The mixer's time less the game's.
    offset: Time,
    /// The mixer's clock moves a buffer at a time, so the game can be this far ahead of it.
    most_ahead: Time,
    /// Orders never go back in time, or a stop could come before its start.
    latest: Time,
    /// The engine waits here, and the device stays shut, until there is something to play.
    unheard: Option<(Engine, Option<u32>)>,
    speaker: Option<Speaker>,
}

impl Band {
    const SPARE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 200);
    const MOST_AHEAD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 8);

    pub fn new(sounds: Sounds, buffer: Option<u32>) -> Self {
        let (mixer, engine) = Mixer::new(SampleRate::default(), VOICES);
        let has_sounds = !sounds.is_empty();
        let mut band = Self {
            changes: reload::changes(&sounds),
            conductor: Conductor::new(sounds),
            mixer,
            offset: Time::ZERO,
            most_ahead: Self::MOST_AHEAD
                + Time::from_secs(f64::from(buffer.unwrap_or(0)) / 44_100.0),
            latest: Time::ZERO,
            unheard: Some((engine, buffer)),
            speaker: None,
        };
        if has_sounds {
            band.open_device();
        }
        band
    }

    fn open_device(&mut self) {
        if let Some((engine, buffer)) = self.unheard.take() {
            let warning =
                |reason: &str| warn(format_args!("playing without sound for now: {reason}"));
            self.speaker = Some(Speaker::new(engine, buffer, warning));
        }
    }

    /// The latest reading, timed from `start`.
    pub fn playhead(&mut self, start: Instant) -> Option<Playhead> {
        let epoch = self.speaker.as_ref()?.epoch();
        let shift = Time::from(epoch.duration_since(start)) - start.duration_since(epoch).into();
        let playhead = self.mixer.playhead(Time::ZERO)?;
        Some(Playhead {
            heard_at: playhead.heard_at + shift,
            ..playhead
        })
    }

    /// Stops the music where it is, until the next step asks for it.
    #[cfg(feature = "inspect")]
    pub fn hold(&mut self) {
        self.mixer.pause_music();
    }

    pub fn play(&mut self, step: u64, frame: &Frame) {
        match frame.music() {
            Some((music, transport, gain)) => {
                self.open_device();
                if let Some(feeder) = self.mixer.play_music(music, *transport, *gain) {
                    thread::spawn(move || feeder.run());
                }
            }
            None => self.mixer.stop_music(),
        }
        for (name, sound) in self.changes.try_iter() {
            self.conductor.replace(&mut self.mixer, name, sound);
        }
        let (game_time, heard) = (STEP * step as i64, self.mixer.now());
        // The lead shrinks by a millisecond a second, so it stays the least that keeps cues on time.
        self.offset -= STEP.scaled(0.001);
        if !(heard..heard + self.most_ahead).contains(&(game_time + self.offset)) {
            self.offset = heard + Self::SPARE - game_time;
        }
        self.latest = self.latest.max(game_time + self.offset);
        self.conductor
            .conduct(&mut self.mixer, step, self.latest, frame.cues());
    }
}
