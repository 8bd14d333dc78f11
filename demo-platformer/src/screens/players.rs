//! Who plays a level, and the worlds that come of it.

use std::sync::Arc;

use wirework::prelude::*;
use wirework::replay::{Recorder, Replay, recorded, rerun};

use crate::look::Figure;
use crate::progress::Run;
use crate::recordings;
use crate::rules::{Action, Keys, Level, World, play};

/// Who plays a level.
#[derive(Clone)]
pub enum Players {
    /// The player, from its start or from this place.
    Alone(Option<Vec2>),
    /// The player, against a replay.
    Race(Replay<Keys>),
    /// The replay of the player with this name.
    Watch(Replay<Keys>, String),
}

/// Each step's world, whether it came from rewinding, and the player's replay so far.
type Played = (Arc<World>, bool, Option<Recorder<Keys>>);

pub fn played(level: &Arc<Level>, number: usize, players: &Players) -> BoxWire<Keys, Played> {
    let from = |start: Option<Vec2>| play(level.clone(), start.unwrap_or(level.start));
    let live = |start| {
        recorded(
            &recordings::rules(number),
            Some(Action::Rewind),
            from(start),
        )
        .with_input()
        .map(|(keys, (world, run))| (world, keys.held(Action::Rewind), Some(run)))
    };
    match players {
        Players::Alone(start) => live(*start).boxed(),
        Players::Race(_) => live(None).boxed(),
        Players::Watch(replay, _) => {
            let worlds = rerun(replay.clone(), from(None)).hold_last();
            (constant(()) >> worlds.map(|world| (world, false, None))).boxed()
        }
    }
}

/// Takes the seconds played. It is the rival in a race, and otherwise the player's own best run.
pub fn ghost(level: &Arc<Level>, players: &Players, best: Option<Run>) -> BoxWire<f64, Figure> {
    let figure = |world: Arc<World>| {
        let hero = world.hero.filter(|_| !world.finished)?;
        Some((
            hero.body.area().point(vec2(0.5, 1.0)),
            hero.pose,
            hero.facing,
        ))
    };
    match players {
        Players::Alone(_) => identity()
            .filter_map(move |seconds| best.as_ref()?.ghost_at(seconds))
            .boxed(),
        Players::Race(replay) => {
            let worlds = rerun(replay.clone(), play(level.clone(), level.start));
            (constant(()) >> worlds.filter_map(figure)).boxed()
        }
        Players::Watch(..) => never().boxed(),
    }
}
