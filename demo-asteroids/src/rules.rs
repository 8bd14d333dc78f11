//! The game: keys in, and a [`Scene`] out.

mod pilot;
mod rock;
mod screens;
mod ship;
mod shot;
mod ufo;
mod world;

pub use pilot::pilot;
pub use rock::Rock;
pub(crate) use screens::recorded_arcade;
pub use screens::{Scene, Screen, arcade, one_game};
use serde::{Deserialize, Serialize};
pub use ship::Ship;
pub use shot::Shot;
pub use ufo::Ufo;
use wirework::prelude::*;
pub use world::{Event, Tally, World};

/// Names these rules in replays. Change it when the same keys would give another game.
pub const RULES: &str = "asteroids 1";

/// The same for a replay of [`one_game`], with no title before it.
pub const ONE_GAME_RULES: &str = "asteroids 1 game";

/// The size of the field, which wraps around.
pub const FIELD: Vec2 = vec2(800.0, 600.0);

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Action {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
    Start,
    Pause,
    Rewind,
}

/// One step's input.
pub type Keys = Input<Action>;

fn pressed(action: Action) -> impl Fn(&Keys) -> bool + Clone {
    move |keys| keys.pressed(action)
}

/// A straight path around the field.
fn drift(Body { at, velocity }: Body) -> Wire![() => Vec2] {
    constant(velocity) >> integral_with(at, |at| at.rem_euclid(FIELD))
}

/// The shortest way from one place to another, which may cross an edge.
fn way(from: Vec2, to: Vec2) -> Vec2 {
    (to - from + FIELD / 2.0).rem_euclid(FIELD) - FIELD / 2.0
}
