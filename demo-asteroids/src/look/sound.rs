use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_synth::Preset;
use wirework_synth::prelude::*;

use crate::rules::{Event, FIELD, Scene, Screen};

/// The sounds that the game's cues name.
pub fn sounds() -> Sounds {
    let preset = |name| {
        Preset::named(name)
            .expect("the presets are built in")
            .patch()
            .wire()
    };
    let note = |hz| triangle(hz) >> decay(0.11);
    // The first knob is the ship's speed, from 0 to 1.
    let thrust = (noise() >> lowpass(420.0, 1.2)) * 2.0 + triangle(knob(0) * 45.0 + 55.0) * 0.25;
    Sounds::new()
        .with("pew", Sound::new(preset("pew")))
        .with("explosion", Sound::new(preset("explosion")))
        .with("death", Sound::new(preset("death")))
        .with("ufo", Sound::new(preset("ufo").forever()))
        .with("ufo shot", Sound::new(preset("pew").time_scaled(1.8)))
        .with("thrust", Sound::live(thrust))
        .with(
            "jump",
            Sound::new(sine(time() * 2400.0 + 150.0 + sine(40.0) * 90.0)),
        )
        .with(
            "extra life",
            Sound::new(note(660.0).then(note(880.0)).then(note(1320.0))),
        )
        .with("rewind", Sound::new(triangle(saw(7.0) * 260.0 + 620.0)))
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
            .for_each(|_| play(Cue::once("ufo shot"), 0.25, ufo.at));
    }
    if effects.extra_life {
        play(Cue::once("extra life"), 0.4, FIELD / 2.0);
    }
}
