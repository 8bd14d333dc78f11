//! A simulated sound device and game loop, in which what is heard is known exactly.

use wirework::music::Playhead;
use wirework::prelude::*;

use crate::tools::secs;

/// All in true seconds.
#[derive(Clone, Copy)]
pub struct Scenario {
    pub length: f64,
    pub buffer: f64,
    /// How fast the game's clock and the device's run.
    pub frame_clock: f64,
    pub device_clock: f64,
    /// Whether the game's clock also stamps the readings, and not only gives `dt`.
    pub stamps_too: bool,
    /// How late a callback can be, and how late one in a hundred is.
    pub lateness: f64,
    pub spike: f64,
    /// For how long frames, and sound, stop after 10 s.
    pub frame_stall: f64,
    pub sound_stall: f64,
}

pub const STEADY: Scenario = Scenario {
    length: 30.0,
    buffer: 0.01,
    frame_clock: 1.0,
    device_clock: 1.0,
    stamps_too: false,
    lateness: 0.0005,
    spike: 0.0,
    frame_stall: 0.0,
    sound_stall: 0.0,
};
pub const SLOW_FRAMES: Scenario = Scenario {
    frame_clock: 0.98,
    buffer: 0.012,
    ..STEADY
};

const LATENCY: f64 = 0.02;

pub struct Frame {
    /// The true time, and the place in the sound that is being heard.
    pub now: f64,
    pub heard: f64,
    pub dt: Time,
    pub playhead: Playhead,
}

impl Scenario {
    fn stall_from(&self) -> f64 {
        (10.0 / self.buffer).ceil() * self.buffer
    }

    /// The place in the sound that is heard at a true time.
    pub fn heard(&self, now: f64) -> f64 {
        let unstalled = (now - LATENCY) * self.device_clock;
        (unstalled - (unstalled - self.stall_from()).clamp(0.0, self.sound_stall)).max(0.0)
    }

    /// The true time at which a place in the sound is heard.
    pub fn time_of(&self, sound: f64) -> f64 {
        LATENCY
            + (sound
                + if sound > self.stall_from() - 1e-9 {
                    self.sound_stall
                } else {
                    0.0
                })
                / self.device_clock
    }

    /// Sixty frames a second, for music that plays from `from` as this take.
    pub fn frames(self, seed: u64, take: u64, from: f64) -> impl Iterator<Item = Frame> {
        let mut random = Random::new(seed);
        let callbacks = (0..).map(move |index| {
            let late = if random.chance(0.01) {
                self.spike.max(self.lateness)
            } else {
                random.unit() * self.lateness
            };
            let sound = self.buffer * f64::from(index);
            (self.time_of(sound) - LATENCY + late, sound)
        });
        let (mut callbacks, mut latest, mut last) = (callbacks.peekable(), (0.0, 0.0), 0.0);
        let stamp = move |time: f64| {
            secs(
                1e6 + time
                    * if self.stamps_too {
                        self.frame_clock
                    } else {
                        1.0
                    },
            )
        };
        let times = (1..)
            .map(|frame| f64::from(frame) / 60.0)
            .take_while(move |now| *now < self.length);
        times
            .filter(move |now| !(10.0..10.0 + self.frame_stall).contains(now))
            .map(move |now| {
                while let Some(callback) = callbacks.next_if(|(time, _)| *time <= now) {
                    latest = callback;
                }
                let sound = secs(latest.1)..secs(latest.1 + self.buffer);
                let music = sound.start + secs(from)..sound.end + secs(from);
                let playhead = Playhead::new(take, stamp(latest.0 + LATENCY), sound, music)
                    .with_now(stamp(now));
                Frame {
                    now,
                    heard: self.heard(now),
                    dt: secs((now - std::mem::replace(&mut last, now)) * self.frame_clock),
                    playhead,
                }
            })
    }
}
