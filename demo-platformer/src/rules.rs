//! The game: keys in, and a [`World`] out.

mod boss;
mod foes;
mod hero;
mod level;
mod world;

use std::sync::Arc;

pub use foes::{Foe, Kind};
pub use hero::{Hero, Pose};
pub use level::Level;
use serde::{Deserialize, Serialize};
use wirework::menu::Nav;
use wirework::prelude::*;
pub use world::{Event, World, world};

/// Names these rules in replays, before the level's number. Change it when the same keys would
/// give another game.
pub const RULES: &str = "platformer 1 level";

wirework::tunable! {
    /// In units a second squared. A tile is 16 units.
    const GRAVITY: f32 = 820.0;
}
/// The seconds that can be turned back.
const REWIND: f64 = 10.0;

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Action {
    Left,
    Right,
    Down,
    Jump,
    Rewind,
    Pause,
    Menu(Nav),
}

/// One step's input.
pub type Keys = Input<Action>;

/// A level, from a place in it. Time runs backwards while Rewind is held.
pub fn play(level: Arc<Level>, start: Vec2) -> Wire![Keys => Arc<World>] {
    world(level, start).rewind_when(REWIND, |keys: &Keys| keys.held(Action::Rewind))
}
