use std::sync::Arc;

use serde::Serialize;
use wirework::prelude::*;

use super::Action::{Pause, Rewind, Start};
use super::effects::{Effects, effects};
use super::world::{World, world};
use super::{Keys, pilot, pressed};

/// Which part of the game is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub enum Screen {
    #[default]
    Title,
    Playing,
    Paused,
    Rewinding,
    GameOver,
}

/// All that there is to show on one step.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Scene {
    pub screen: Screen,
    pub world: Arc<World>,
    pub effects: Effects,
}

impl Scene {
    fn on(self, screen: Screen) -> Self {
        Self { screen, ..self }
    }
}

/// The title, a game, its end, and round again.
pub fn arcade() -> Wire![Keys => Scene] {
    title().then(game().then_with(game_over)).forever()
}

/// The pilot plays until somebody presses Start.
fn title() -> Wire![Keys => Scene] {
    let flown = on(|(_, keys): &(Keys, Keys)| keys.clone()) >> scene(Screen::Title).forever();
    until(pressed(Start)) >> feedback(Keys::default(), flown >> multicast((identity(), pilot())))
}

fn game() -> Wire![Keys => Scene] {
    let rewinding = |keys: &Keys| keys.held(Rewind);
    let played = multicast((
        scene(Screen::Playing).rewind_when(10.0, rewinding),
        on(rewinding),
    ))
    .map(|(scene, rewinding)| {
        if rewinding {
            scene.on(Screen::Rewinding)
        } else {
            scene
        }
    });
    let paused = scan(false, |paused, keys: Keys| {
        keys.lost_focus() || (paused != keys.pressed(Pause) && !keys.pressed(Start))
    });
    circuit(
        (paused, played),
        Scene::default(),
        |(paused, played), last, dt, keys: Keys| {
            if paused.step(dt, keys.clone())? {
                return Some(last.clone().on(Screen::Paused));
            }
            *last = played.step(dt, keys)?;
            Some(last.clone())
        },
    )
}

fn game_over(last: Scene) -> Wire![Keys => Scene] {
    once().or(lasting(10.0) >> until(pressed(Start))) >> constant(last.on(Screen::GameOver))
}

fn scene(screen: Screen) -> Wire![Keys => Scene] {
    world()
        >> multicast((identity(), effects())).map(move |(world, effects)| Scene {
            screen,
            world,
            effects,
        })
}
