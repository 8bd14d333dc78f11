//! The clock, the play and the calibration, joined into the one wire that a game talks to.

mod controls;
mod log;

use std::sync::Arc;

pub use controls::{Controls, Order};
use wirework::music::{Playhead, Transport};
use wirework::prelude::*;
use wirework::{Description, Setup};

use self::log::Log;
use crate::ramps::ratio;
use crate::units::{TICK, millis};
use crate::{
    Calibration, Heard, Moment, Outcome, PlayState, Press, Presses, Ruleset, calibration,
    song_clock,
};

/// What a [`stage`] is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Nothing.
    #[default]
    Idle,
    /// Waiting for a song.
    Loading,
    /// Playing.
    Playing,
    /// In a pause.
    Paused,
    /// The play came to its end. The music goes on.
    Finished,
    /// Life ran out, and the music has stopped.
    Failed,
    /// Listening to taps.
    Calibrating,
    /// It could not go on, for this reason.
    Error(Arc<str>),
}

/// All that a game reads of a [`stage`] on each step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage<R: Ruleset> {
    /// What it is doing.
    pub phase: Phase,
    /// How the music should be played, while there is a play or a calibration.
    pub transport: Option<Transport>,
    /// The clock, before the player's offset.
    pub heard: Heard,
    /// The play, if there is one.
    pub play: Option<PlayState<R>>,
    /// The calibration, if there is one.
    pub calibration: Option<Calibration>,
    log: Log,
}

impl<R: Ruleset> Stage<R> {
    /// Every press of the play so far, for a [`Recording`](crate::Recording).
    pub fn presses(&self) -> Vec<Press> {
        self.log.to_vec()
    }
}

/// Runs plays and calibrations on the song clock, from a game's orders and keys. Each press is
/// put at the song time at which it was made. What the keys did in a pause counts at its end.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*}};
/// let lanes = Lanes::new(1, Chart::new([], [Note::short(Beat::ZERO, LaneNote::tap(0))])?)?;
/// let (mut stage, dt) = (Runner::new(stage()), Time::from_secs(2.5));
///
/// let start = Controls::default().with(Order::play(Play::new(&lanes)));
/// assert_eq!(stage.step(dt, start).unwrap().heard.time, -dt);
/// stage.step(dt, Controls::default());
///
/// let keys = Input::default().then_holding(['d']);
/// let hit = stage.step(dt, Controls::new(&keys, |key| (key == 'd').then_some(0))).unwrap();
/// assert_eq!((hit.phase, hit.play.unwrap().tally.score), (Phase::Finished, 1_000_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn stage<R: Ruleset>() -> Wire![Controls<R> => Stage<R>] {
    Wire::new(Director {
        clock: song_clock().boxed(),
        act: Act::Rest(Phase::Idle),
        transport: Transport::new(0, Time::ZERO),
        seeds: Setup::default(),
        reached: None,
        keys: 0,
        told: 0,
        log: Log::default(),
    })
}

#[derive(Clone)]
struct Director<R: Ruleset> {
    clock: BoxWire<(Transport, Option<Playhead>), Heard>,
    act: Act<R>,
    transport: Transport,
    seeds: Setup,
    /// The song time of the last step, with the player's offset. There is none just after a seek.
    reached: Option<Time>,
    /// The buttons that are down, and those that the play has been told are.
    keys: u32,
    told: u32,
    log: Log,
}

#[derive(Clone)]
enum Act<R: Ruleset> {
    Rest(Phase),
    Calibrate(BoxWire<Moment, Calibration>),
    /// As it is now, and a snapshot from its start.
    Play(Performance<R>, Arc<Performance<R>>),
}

#[derive(Clone)]
struct Performance<R: Ruleset> {
    play: BoxWire<Moment, PlayState<R>>,
    player: Option<BoxWire<Time, Moment>>,
    outcome: Option<Outcome>,
}

impl<R: Ruleset> Director<R> {
    fn obey(&mut self, order: Order<R>) {
        match order {
            Order::Stop => self.act = Act::Rest(Phase::Idle),
            Order::Load => self.act = Act::Rest(Phase::Loading),
            Order::Error(reason) => self.act = Act::Rest(Phase::Error(reason)),
            Order::Play(play, mut player) => {
                let (from, mut setup) = (play.lead_in(), self.seeds.branch());
                let mut play = play.wire().boxed();
                player
                    .iter_mut()
                    .for_each(|player| player.start(&mut setup));
                play.start(&mut setup);
                let performance = Performance {
                    play,
                    player,
                    outcome: None,
                };
                self.begin(Act::Play(performance.clone(), Arc::new(performance)), from);
            }
            Order::Calibrate(bpm) => {
                self.transport.rate = 1.0;
                self.begin(Act::Calibrate(calibration(bpm).boxed()), millis(-1000));
            }
            Order::Pause => self.transport.paused = true,
            Order::Resume => self.transport.paused = false,
            Order::Rate(rate) => self.transport.rate = rate,
            Order::Seek(time) => self.seek(time),
        }
    }

    fn begin(&mut self, act: Act<R>, from: Time) {
        (self.act, self.log, self.transport.paused) = (act, Log::default(), false);
        self.seek(from);
    }

    fn seek(&mut self, from: Time) {
        self.transport = self
            .transport
            .with_take(self.seeds.random().bits())
            .with_from(from);
        self.reached = None;
    }

    /// The presses of this step, moved from the step's own time to the song's.
    fn stamp(&mut self, dt: Time, keys: &Presses, before: Time, now: Time) -> Presses {
        let (speed, mut presses) = (self.transport.speed(), Presses::new());
        let changed = (0..32)
            .filter(|&button| speed > 0.0 && (self.keys ^ self.told) & Press::bit(button) != 0);
        presses.extend(changed.map(|button| Press {
            time: before,
            button,
            down: self.keys & Press::bit(button) != 0,
        }));
        // The game's clock may be a little fast or slow. Any greater difference is a jump or a wait.
        let pace = ratio(now - before, dt.max(TICK)).clamp(0.95 * speed, 1.05 * speed);
        for key in keys {
            self.keys = key.applied_to(self.keys);
            let earliest = presses.last().map_or(before, |last| last.time);
            presses.extend((speed > 0.0).then(|| Press {
                time: (now - (dt - key.time).scaled(pace)).clamp(earliest, now),
                ..*key
            }));
        }
        presses
    }
}

impl<R: Ruleset> Node for Director<R> {
    type In = Controls<R>;
    type Out = Stage<R>;

    fn step(&mut self, dt: Time, controls: Controls<R>) -> Option<Stage<R>> {
        controls
            .orders
            .into_iter()
            .for_each(|order| self.obey(order));
        let heard = self.clock.step(dt, (self.transport, controls.playhead))?;
        let offset = if let Act::Calibrate(_) = self.act {
            Time::ZERO
        } else {
            controls.offset
        };
        // The offset does not shrink in a pause, so that the notes stay where they are.
        let speed = self.transport.with_paused(false).speed();
        let now = Heard { speed, ..heard }
            .delayed(offset)
            .time
            .max(self.reached.unwrap_or(-Time::MAX));
        let before = self.reached.replace(now);

        if let (None, Act::Play(performance, start)) = (before, &mut self.act) {
            // A seek judges afresh whatever was pressed before that place.
            performance.clone_from(start);
            let earlier = match &mut performance.player {
                Some(player) => player.step(Time::ZERO, now - TICK)?.presses,
                None => self
                    .log
                    .to_vec()
                    .into_iter()
                    .filter(|press| press.time < now)
                    .collect(),
            };
            self.log = Log::default();
            self.log.extend(&earlier);
            self.told = earlier.iter().fold(0, |down, press| press.applied_to(down));
            performance.play.step(
                Time::ZERO,
                Moment {
                    time: now - TICK,
                    presses: earlier,
                },
            );
        }
        let moment = Moment {
            time: now,
            presses: self.stamp(dt, &controls.presses, before.unwrap_or(now), now),
        };
        self.told = moment
            .presses
            .iter()
            .fold(self.told, |down, press| press.applied_to(down));

        let (mut play, mut calibration, mut transport) = (None, None, Some(self.transport));
        let phase = match &mut self.act {
            Act::Rest(phase) => {
                transport = None;
                phase.clone()
            }
            Act::Calibrate(wire) => {
                calibration = wire.step(dt, moment);
                Phase::Calibrating
            }
            Act::Play(performance, _) => {
                let moment = performance
                    .player
                    .as_mut()
                    .map_or(Some(moment), |player| player.step(dt, now))?;
                if performance.outcome.is_none() {
                    self.log.extend(&moment.presses);
                }
                performance.outcome = play.insert(performance.play.step(dt, moment)?).outcome;
                match performance.outcome {
                    Some(Outcome::Failed) => {
                        self.transport.paused = true;
                        Phase::Failed
                    }
                    Some(Outcome::Finished) => Phase::Finished,
                    None if self.transport.paused => Phase::Paused,
                    None => Phase::Playing,
                }
            }
        };
        Some(Stage {
            phase,
            transport,
            heard,
            play,
            calibration,
            log: self.log.clone(),
        })
    }

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
    }

    fn describe(&self) -> Description {
        let stage = Description::new("stage").child(&self.clock);
        match &self.act {
            Act::Rest(phase) => stage.parameter("phase", phase),
            Act::Calibrate(wire) => stage.child(wire),
            Act::Play(performance, _) => performance
                .player
                .iter()
                .fold(stage, Description::child)
                .child(&performance.play),
        }
    }
}
