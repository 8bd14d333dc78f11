use std::sync::Arc;

use serde::Serialize;
use wirework::prelude::*;
use wirework::replay::{Recorder, recorded};

use super::Action::{Pause, Rewind, Start};
use super::world::{World, world};
use super::{Keys, ONE_GAME_RULES, pilot, pressed};
use crate::effects::{Effects, effects};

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
    let game = one_game().until(|scene| scene.world.over);
    title().then(game.then_with(game_over)).forever()
}

/// The same scenes, with the replay of the game that is on, or has just ended.
pub fn recorded_arcade() -> Wire![Keys => (Scene, Option<Recorder<Keys>>)] {
    let game = recorded(ONE_GAME_RULES, Some(Rewind), one_game())
        .map(|(scene, run)| (scene, Some(run)))
        .until(|(scene, _)| scene.world.over);
    let end = |(last, run): (_, Option<_>)| game_over(last).map(move |scene| (scene, run.clone()));
    let title = title().map(|scene| (scene, None));
    title.then(game.then_with(end)).forever()
}

/// The pilot plays until somebody presses Start.
fn title() -> Wire![Keys => Scene] {
    let games = scene(Screen::Title)
        .until(|scene| scene.world.over)
        .forever();
    let flown = on(|(_, keys): &(Keys, Keys)| keys.clone()) >> games;
    until(pressed(Start)) >> feedback(Keys::default(), flown >> pilot().with_input())
}

/// A game from its first rocks, with its pause and rewind.
pub fn one_game() -> Wire![Keys => Scene] {
    let rewind = |keys: &Keys| keys.held(Rewind);
    let played = scene(Screen::Playing).rewind_when(10.0, rewind);
    let shown = multicast((played, on(rewind))).map(|(scene, rewinding)| match rewinding {
        true => scene.on(Screen::Rewinding),
        false => scene,
    });
    let or_still = |last: Scene, now: Option<Scene>| now.unwrap_or(last.on(Screen::Paused));
    (unpaused() >> shown).optional() >> scan(Scene::default(), or_still)
}

/// Passes the keys on, except during a pause, when all that follows it sleeps.
fn unpaused() -> Wire![Keys => Keys] {
    let paused = scan(false, |paused, keys: Keys| {
        keys.lost_focus() || (paused != keys.pressed(Pause) && !keys.pressed(Start))
    });
    identity().sample(paused.unless(|paused| *paused))
}

fn game_over(last: Scene) -> Wire![Keys => Scene] {
    once().or(lasting(10.0) >> until(pressed(Start))) >> constant(last.on(Screen::GameOver))
}

fn scene(screen: Screen) -> Wire![Keys => Scene] {
    let scene = effects().with_input().map(move |(world, effects)| Scene {
        screen,
        world,
        effects,
    });
    world() >> scene
}
