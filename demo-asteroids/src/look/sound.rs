use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::rules::{Event, FIELD, Scene, Screen};

/// The sounds that the game's cues name. A debug build reloads each when its file changes.
pub fn sounds() -> Sounds {
    macro_rules! built_in {
        ($($name:literal $knobs:expr),*) => {
            [$(($name, include_str!(concat!("../../sounds/", $name, ".wire")), &$knobs as &[&str])),*]
        };
    }
    let patches = built_in!("pew" [], "explosion" [], "death" [], "ufo" [], "ufo_shot" [], "thrust" ["speed"], "jump" [], "extra_life" [], "rewind" []);
    let sounds = patches
        .into_iter()
        .try_fold(Sounds::new(), |sounds, (name, text, knobs)| {
            sounds.with_patch(name, text, knobs)
        });
    let sounds = sounds.expect("the tests play the built-in patches");
    // `cargo run` sets the variable, so this is the checkout that is being worked on.
    match std::env::var_os("CARGO_MANIFEST_DIR").filter(|_| cfg!(debug_assertions)) {
        Some(root) => sounds.watching(std::path::Path::new(&root).join("sounds")),
        None => sounds,
    }
}

pub fn play(
    frame: &mut Frame,
    Scene {
        screen,
        world,
        effects,
    }: &Scene,
) {
    if *screen == Screen::Rewinding {
        frame.play(Cue::held("rewind").gain(0.08));
    }
    if *screen != Screen::Playing {
        return;
    }
    let mut play = |cue: Cue, gain: f32, at: Vec2| {
        frame.play(cue.gain(gain).pan((at.x / FIELD.x - 0.5) * 1.4))
    };
    for event in &world.events {
        match *event {
            Event::Blast(at, size) => play(Cue::once("explosion"), 0.7 - 0.2 * size as f32, at),
            Event::Death(at) => play(Cue::once("death"), 0.7, at),
        }
    }
    if let Some(ship) = world.ship {
        let speed = ship.body.velocity.length() / 325.0;
        let cues = [
            ship.firing.map(|_| (Cue::once("pew"), 0.35)),
            ship.thrusting
                .then(|| (Cue::held("thrust").knobs([speed, 0.0, 0.0, 0.0]), 0.5)),
            ship.jump.map(|_| (Cue::held("jump"), 0.15)),
        ];
        cues.into_iter()
            .flatten()
            .for_each(|(cue, gain)| play(cue, gain, ship.body.at));
    }
    if let Some(ufo) = world.ufo {
        play(Cue::held("ufo"), 0.15, ufo.at);
        ufo.firing
            .into_iter()
            .for_each(|_| play(Cue::once("ufo_shot"), 0.25, ufo.at));
    }
    if effects.extra_life {
        play(Cue::once("extra_life"), 0.4, FIELD / 2.0);
    }
}
