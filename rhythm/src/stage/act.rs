//! The things that a stage can be doing. Each is a wire, and an order switches to a fresh one.

use std::sync::Arc;

use wirework::Setup;
use wirework::prelude::*;

use super::cue::{Cue, keyboard};
use super::log::Log;
use crate::seeded::{seeded_by, unseeded};
use crate::units::TICK;
use crate::{Bpm, Calibration, Moment, Outcome, Play, PlayState, Press, Ruleset};
use crate::{calibration, replayed};

/// What a [`stage`](crate::stage) is doing.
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

pub enum Act<R: Ruleset> {
    Rest(Phase),
    Calibrate(Bpm),
    /// With a wire that plays in place of the keys, if there is one, and the seeds for both.
    Play(Box<Play<R>>, Option<BoxWire<Time, Moment>>, Setup),
}

/// What an act shows.
#[derive(Clone)]
pub struct Scene<R: Ruleset> {
    pub phase: Phase,
    pub play: Option<PlayState<R>>,
    pub calibration: Option<Calibration>,
    /// A play's presses, on the steps that change them.
    pub log: Option<Log>,
}

impl<R: Ruleset> Scene<R> {
    fn of(phase: Phase) -> Self {
        Self {
            phase,
            play: None,
            calibration: None,
            log: None,
        }
    }
}

pub fn act<R: Ruleset>(act: Act<R>) -> BoxWire<Cue, Scene<R>> {
    match act {
        Act::Rest(phase) => constant(phase).map(Scene::of).boxed(),
        Act::Calibrate(bpm) => calibrating(bpm).boxed(),
        Act::Play(play, player, seeds) => playing(play.wire().boxed(), player, seeds).boxed(),
    }
}

fn calibrating<R: Ruleset>(bpm: Bpm) -> Wire![Cue => Scene<R>] {
    (keyboard(None) >> calibration(bpm)).map(|found| Scene {
        calibration: Some(found),
        ..Scene::of(Phase::Calibrating)
    })
}

/// Each seek starts the play afresh, with the same seeds, and runs it up to that place in one step.
fn playing<R: Ruleset>(
    play: BoxWire<Moment, PlayState<R>>,
    player: Option<BoxWire<Time, Moment>>,
    seeds: Setup,
) -> Wire![Cue => Scene<R>] {
    let unplayed = Arc::new((play, player));
    let attempt = move |earlier: Vec<Press>| {
        let (play, player) = (*unplayed).clone();
        let player = match player {
            Some(player) => (on(|cue: &Cue| cue.now) >> player).boxed(),
            None => unseeded(keys_after(earlier)).boxed(),
        };
        seeded_by(seeds.clone(), player >> play.with_input())
    };
    wire!(|cue: Cue| {
        let (log, is_over) = (state!(Log::default()), state!(false));
        let attempt = part!(respawning(Vec::new(), attempt));
        if cue.sought {
            let earlier = std::mem::take(log).before(cue.now);
            let catch_up = (Some(earlier), Cue::still(cue.now - TICK));
            log.extend(&attempt.step(Time::ZERO, catch_up)?.0.presses);
            *is_over = false;
        }
        let (sought, is_paused) = (cue.sought, cue.is_paused);
        let (moment, play) = step!(attempt, (None, cue))?;
        if !*is_over {
            log.extend(&moment.presses);
        }
        *is_over = play.outcome.is_some();

        let standing = (sought.then_some(()), (play.outcome, is_paused));
        let phase = step!(respawning((), |()| phase()), standing)?;
        Some(Scene {
            play: Some(play),
            log: (sought || !moment.presses.is_empty()).then(|| log.clone()),
            ..Scene::of(phase)
        })
    })
}

/// First the presses from before a seek, and from then on the keys.
fn keys_after(earlier: Vec<Press>) -> Wire![Cue => Moment] {
    let down = earlier.iter().fold(0, |down, press| press.applied_to(down));
    (once() >> on(|cue: &Cue| cue.now) >> replayed(earlier)).then(keyboard(Some(down)))
}

/// From a play's outcome, and whether it is paused.
fn phase() -> Wire![(Option<Outcome>, bool) => Phase] {
    let ended = |how| move |(outcome, _): &(Option<Outcome>, bool)| *outcome == Some(how);
    let paused = when(|(_, is_paused): &(_, bool)| *is_paused) >> constant(Phase::Paused);
    let under_way = until(|(outcome, _): &(Option<_>, _)| outcome.is_some())
        >> paused.or(constant(Phase::Playing));
    let failed = when(ended(Outcome::Failed)) >> constant(Phase::Failed);
    under_way.then(failed.or(constant(Phase::Finished)))
}
