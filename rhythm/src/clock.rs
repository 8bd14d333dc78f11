//! The song clock.
//!
//! It locks to the *device*, whose sound runs on evenly through pauses, seeks and changes of rate.
//! The readings then say which part of the music is in the sound that is being heard.

mod fit;

use std::collections::VecDeque;

use wirework::music::{Playhead, Status, Transport};
use wirework::{Description, Node, Time, Wire};

use self::fit::Fit;
use crate::ramps::{carry, ratio};
use crate::units::millis;

/// Further out than this, the clock jumps or waits. Nearer, it eases.
const TOLERANCE: Time = millis(60);
/// The time constant of that easing.
const EASING: Time = millis(250);
/// After the device has run dry, a reading this late is a gap in the sound, not a late callback.
const GAP: Time = millis(10);

/// What a [`song_clock`] says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The place in the music that is being heard.
    pub time: Time,
    /// The seconds of music in each real second.
    pub speed: f64,
    /// Whether a take began on this step. Only then can `time` have gone back.
    pub sought: bool,
    /// Whether it is following the playhead, and neither running free nor waiting for sound.
    pub locked: bool,
    /// How far it is behind its best estimate of the playhead.
    pub error: Time,
    /// How often it has been over 60 ms out.
    pub jumps: u32,
    /// Whether the music has run out.
    pub status: Status,
}

impl Heard {
    /// The time for a player who hears the music `offset` later than the device says. That is
    /// real time, so it is more of the song at a higher speed.
    #[must_use]
    pub fn delayed(self, offset: Time) -> Self {
        Self {
            time: self.time - offset.scaled(self.speed),
            ..self
        }
    }
}

/// Song time, from the transport that a game asks for and the playhead that comes back.
///
/// It follows the playhead smoothly, never runs past the sound that the device has been given,
/// and goes back only when a new take begins. With no playhead, or one from another take, it runs
/// on `dt`.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::prelude::*};
/// let lead_in = Transport::new(1, Time::from_secs(-1.0));
/// let clock = constant((lead_in, None)) >> song_clock().map(|heard| heard.time.as_secs());
/// assert_eq!(clock.trace(0.5, [(); 4]), [-1.0, -0.5, 0.0, 0.5].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn song_clock() -> Wire![(Transport, Option<Playhead>) => Heard] {
    Wire::new(Clock::default())
}

#[derive(Default)]
struct Clock {
    heard: Heard,
    take: Option<(u64, Time)>,
    fit: Fit,
    /// When the playhead was last read, and how much of the device's sound had been heard by then.
    last: Option<(Time, Time)>,
    /// Whether it has stood still for sound to arrive, and so should set off without easing.
    waiting: bool,
    /// Places in the sound and in the music, from the last that has been heard on.
    marks: VecDeque<(Time, Time)>,
}

wirework::clone_in_place!([] Clock { heard, take, fit, last, waiting, marks });

impl Clock {
    fn note(&mut self, playhead: &Playhead) {
        let Playhead { sound, music, .. } = playhead;
        // A clock that went back is another device's, so nothing that was learnt still holds.
        if self.last.is_some_and(|(then, _)| playhead.now < then)
            || self.marks.back().is_some_and(|(end, _)| sound.end < *end)
        {
            (self.fit, self.last) = Default::default();
            self.marks.clear();
        }
        // A game may step many times in one buffer. Counting it again would weigh down the fit.
        if self.marks.back().is_none_or(|(end, _)| sound.end > *end) {
            self.marks
                .extend([(sound.start, music.start), (sound.end, music.end)]);
            self.fit.add(
                sound.start,
                playhead.heard_at,
                if self.waiting { GAP } else { TOLERANCE },
            );
        }
    }

    /// How much of the device's sound has been heard.
    fn sound_heard(&mut self, playhead: &Playhead) -> Time {
        let target = self.fit.sound_at(playhead.now);
        let sound = match self.last {
            None => target,
            // It cannot go back, so it stands still until the estimate has caught up.
            Some((_, before)) if self.waiting => {
                self.waiting = target < before;
                target.max(before)
            }
            Some((then, before)) => {
                // Each reading moves the estimate a little. Following it exactly would make the
                // notes jitter, so it goes on at the device's pace and closes a share of the gap.
                let passed = playhead.now - then;
                let coasted = before + passed.scaled(self.fit.pace());
                let error = target - coasted;
                if error.abs() > TOLERANCE {
                    self.heard.jumps += 1;
                    self.waiting = target < before;
                    target.max(before)
                } else {
                    (coasted + error.scaled(ratio(passed, EASING).min(1.0))).max(before)
                }
            }
        };
        // Sound that the device was never given has not been heard: it has run dry.
        self.waiting |= sound > playhead.sound.end;
        let sound = sound.min(playhead.sound.end);
        (self.last, self.heard.error) = (Some((playhead.now, sound)), target - sound);
        sound
    }

    fn music_at(&mut self, sound: Time) -> Time {
        while self.marks.get(1).is_some_and(|(next, _)| *next <= sound) {
            self.marks.pop_front();
        }
        match (self.marks[0], self.marks.get(1)) {
            (last, Some(next)) if last.0 < sound => carry(sound, last.0..next.0, last.1..next.1),
            (last, _) => last.1,
        }
    }
}

impl Node for Clock {
    type In = (Transport, Option<Playhead>);
    type Out = Heard;

    fn step(&mut self, dt: Time, (transport, playhead): Self::In) -> Option<Heard> {
        let take = Some((transport.take, transport.from));
        let sought = std::mem::replace(&mut self.take, take) != take;
        self.heard = Heard {
            speed: transport.speed(),
            sought,
            locked: false,
            error: Time::ZERO,
            ..self.heard
        };
        match playhead.filter(|playhead| playhead.take == transport.take) {
            _ if sought => {
                (self.heard.time, self.heard.status) = (transport.from, Status::Playing);
                (self.last, self.waiting) = (None, false);
                self.marks.clear();
            }
            None => {
                self.heard.time += dt.scaled(self.heard.speed);
                self.last = None;
            }
            // The device has taken no sound of this take yet.
            Some(playhead) if playhead.sound.is_empty() => {}
            Some(playhead) => {
                self.note(&playhead);
                let sound = self.sound_heard(&playhead);
                self.heard.time = self.heard.time.max(self.music_at(sound));
                (self.heard.locked, self.heard.status) = (!self.waiting, playhead.status);
            }
        }
        Some(self.heard)
    }

    fn describe(&self) -> Description {
        Description::new("song_clock")
            .parameter("time", self.heard.time)
            .parameter("locked", self.heard.locked)
    }
}
