//! The clock, the play and the calibration, joined into the one wire that a game talks to.

mod act;
mod controls;
mod cue;
mod direction;
mod log;

pub use act::Phase;
pub use controls::{Controls, Order};
use wirework::music::Transport;
use wirework::prelude::*;

use self::act::{Act, act};
use self::cue::{Timing, cues};
use self::direction::{Changes, Direction};
use self::log::Log;
use crate::seeded::unseeded;
use crate::{Calibration, Heard, PlayState, Press, Ruleset, song_clock};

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
    wire!(|controls: Controls<R>| {
        let direction = part!(Direction::default());
        let Changes {
            next,
            sought,
            began,
        } = direction.obey(controls.orders);
        let transport = direction.transport;
        let heard = step!(song_clock(), (transport, controls.playhead))?;

        // A calibration measures the whole offset, so it is given none.
        let offset = if direction.is_calibrating {
            Time::ZERO
        } else {
            controls.offset
        };
        let timing = Timing {
            transport,
            heard,
            offset,
            sought,
        };
        let cue = step!(cues(), (timing, controls.presses))?;
        let scene = step!(
            unseeded(respawning(Act::Rest(Phase::Idle), act)),
            (next, cue)
        )?;

        // A play's presses can still be read after it is stopped.
        let log = state!(Log::default());
        if let Some(latest) = scene.log.or(began.then(Log::default)) {
            *log = latest;
        }
        let is_at_rest = matches!(scene.phase, Phase::Idle | Phase::Loading | Phase::Error(_));
        direction.transport.paused |= scene.phase == Phase::Failed;
        Some(Stage {
            phase: scene.phase,
            transport: (!is_at_rest).then_some(transport),
            heard,
            play: scene.play,
            calibration: scene.calibration,
            log: log.clone(),
        })
    })
}
