//! The sound device and the threads that run jobs.

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::ThreadPool;
use wirework::Time;
use wirework::music::Playhead;
use wirework::task::{Replies, Tasks};
use wirework_synth::SampleRate;
use wirework_synth::mixer::{Engine, Sound, Speaker};

use super::{reload, warn};
use crate::game::Services;
use crate::live_sound::LiveSound;
use crate::{Frame, MusicCue, Sounds};

pub struct Live {
    /// The zero of the game's clock.
    pub start: Instant,
    tasks: Tasks<ThreadPool>,
    live_sound: LiveSound,
    changes: Receiver<(&'static str, Sound)>,
    /// The engine waits here, and the device stays shut, until there is something to play.
    unheard: Option<(Engine, Option<u32>)>,
    speaker: Option<Speaker>,
}

impl Live {
    pub fn new(sounds: Sounds, buffer: Option<u32>) -> Self {
        let (has_sounds, changes) = (!sounds.is_empty(), reload::changes(&sounds));
        let (live_sound, engine) = LiveSound::new(sounds, SampleRate::default(), buffer);
        let threads = ThreadPool::builder().pool_size(4).create();
        let mut live = Self {
            tasks: Tasks::new(threads.expect("threads can be started")),
            live_sound,
            changes,
            unheard: Some((engine, buffer)),
            speaker: None,
            start: Instant::now(),
        };
        if has_sounds {
            live.open_device();
        }
        live
    }

    pub fn wait_for_jobs(&mut self, longest: Duration) {
        let began = Instant::now();
        while !self.tasks.are_done() && began.elapsed() < longest {
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn wait_for_saves(&mut self) {
        while self.tasks.must_go_on() {
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn close_device(&mut self) {
        (self.speaker, self.unheard) = (None, None);
    }

    fn open_device(&mut self) {
        if let Some((engine, buffer)) = self.unheard.take() {
            let warning =
                |reason: &str| warn(format_args!("playing without sound for now: {reason}"));
            self.speaker = Some(Speaker::new(engine, buffer, warning));
        }
    }
}

impl Services for Live {
    fn playhead(&mut self) -> Option<Playhead> {
        let (epoch, start) = (self.speaker.as_ref()?.epoch(), self.start);
        let mut playhead = self.live_sound.mixer.playhead(Time::ZERO)?;
        playhead.heard_at +=
            Time::from(epoch.duration_since(start)) - start.duration_since(epoch).into();
        Some(playhead)
    }

    fn replies(&mut self) -> Replies {
        self.tasks.finished()
    }

    fn perform(&mut self, step: u64, time: Time, frame: &Frame) {
        self.tasks.want(frame.requests());
        match frame.music() {
            Some(MusicCue {
                music,
                transport,
                gain,
            }) => {
                self.open_device();
                if let Some(feeder) = self.live_sound.mixer.play_music(music, *transport, *gain) {
                    thread::spawn(move || feeder.run());
                }
            }
            None => self.live_sound.mixer.stop_music(),
        }
        for (name, sound) in self.changes.try_iter() {
            self.live_sound
                .conductor
                .replace(&mut self.live_sound.mixer, name, sound);
        }
        self.live_sound.play(step, time, frame.cues());
    }

    #[cfg(feature = "rollback")]
    fn correct(&mut self, redone: &[(u64, &[crate::Cue])]) {
        self.live_sound.correct(redone);
    }

    #[cfg(feature = "inspect")]
    fn hold(&mut self) {
        self.live_sound.mixer.pause_music();
    }
}
