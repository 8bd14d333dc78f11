//! Asteroids, as one wire from keys to frames.
//!
//! [`rules`] is the game. `effects` adds particles and shake, `look` draws it and picks its sounds,
//! and [`scores`] keeps the best on disk.

mod effects;
mod look;
mod report;
pub mod rules;
pub mod scores;

use std::path::PathBuf;

pub use effects::Effects;
pub use look::{present, sounds};
pub use report::{NAME, Report, import};
use rules::{Keys, Scene, arcade, pilot};
use wirework::prelude::*;
use wirework_host::{Frame, STEP};

/// The whole game, keeping its high scores in `file`, or else in the user's data folder.
pub fn game(file: Option<PathBuf>) -> Wire![Keys => Frame] {
    let replies = on(|keys: &Keys| keys.replies().clone());
    let shown = scores::board(file).with_input();
    multicast((arcade(), replies)) >> shown.map(|((scene, _), board)| present(&scene, &board))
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
