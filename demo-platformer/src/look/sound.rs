use wirework_host::prelude::*;

use super::{SCREEN, Scene};
use crate::progress::Settings;
use crate::rules::{Event, Level};

/// The tune that a level's `music` property names, or else the first.
pub fn music(level: &Level, settings: &Settings) -> Cue {
    let wanted = level.map.properties.text("music");
    let name = ["caves", "keep"]
        .into_iter()
        .find(|name| wanted == Some(name));
    Cue::held(name.unwrap_or("meadow")).gain(settings.music.clamp(0.0, 1.0))
}

pub fn play(frame: &mut Frame, scene: &Scene, settings: &Settings) {
    let gain = settings.effects.clamp(0.0, 1.0);
    if scene.is_rewinding {
        return frame.play(Cue::held("rewind").gain(gain));
    }
    for &(event, at) in &scene.world.events {
        let name = match event {
            Event::Jump => "jump",
            Event::Land => "land",
            Event::Coin => "coin",
            Event::Stomp => "stomp",
            Event::Death => "death",
            Event::Checkpoint => "checkpoint",
            Event::Spit => "spit",
            Event::Slam => "slam",
            Event::Goal => "goal",
        };
        frame.play(
            Cue::once(name)
                .gain(gain)
                .pan(scene.effects.camera.to_screen(at).x / SCREEN.x - 0.5),
        );
    }
}
