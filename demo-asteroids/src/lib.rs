//! Asteroids, as one wire from keys to frames.
//!
//! [`rules`] is the game, and [`cabinet()`] gives it menus and touch. `effects` adds particles and shake, `look` draws it and picks its sounds,
//! [`scores`] keeps the best on disk, and `online` talks to a ranking.

mod cabinet;
mod effects;
mod layout;
mod look;
mod online;
mod report;
pub mod rules;
pub mod scores;

use std::path::PathBuf;

pub use cabinet::cabinet;
use cabinet::whole_cabinet;
pub use effects::Effects;
use look::present_all;
pub use look::{present, sounds};
pub use online::BOARD;
use online::online;
pub use report::{NAME, Report, import};
use rules::{Keys, Scene, Tally, arcade, pilot};
use wirework::prelude::*;
use wirework_host::ranking::Ranking;
use wirework_host::{Frame, STEP};

/// The whole game, keeping its high scores in `file`, or else in the user's data folder.
pub fn game(file: Option<PathBuf>) -> Wire![Keys => Frame] {
    ranked_game(file, &Ranking::default())
}

/// The same, with an online ranking if that has a server.
pub fn ranked_game(file: Option<PathBuf>, ranking: &Ranking) -> Wire![Keys => Frame; use<>] {
    let online = online(ranking);
    wire!(|keys: Keys| {
        let (scene, run, panel) = step!(whole_cabinet(), keys.clone())?;
        // A game that is given up still has its score kept.
        let before = std::mem::replace(state!(Tally::default()), scene.world.tally);
        let given_up = panel.has_quit.then(|| before.into());
        let entry = step!(scores::game_over(), scene.clone()).or(given_up);
        let board = step!(scores::keeping(file), (entry, keys.replies().clone()))?;
        let online = step!(
            online,
            (panel.clone(), keys.replies().clone(), scene.screen, run)
        );
        Some(present_all(&scene, &board, &panel, online.as_ref()))
    })
}

/// The pilot's endless play: each step's keys, and the scene that they gave.
pub fn flight(seed: u64) -> impl Iterator<Item = (Keys, Scene)> {
    let (mut game, mut pilot) = (Runner::seeded(arcade(), seed), Runner::new(pilot()));
    let mut scene = Scene::default();
    std::iter::from_fn(move || {
        let keys = pilot.step(STEP, scene.clone())?;
        scene = game.step(STEP, keys.clone())?;
        Some((keys, scene.clone()))
    })
}
