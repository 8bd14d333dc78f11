//! The level and all that is in it.

use wirework::Rect;
use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{Animation, Sprite};

use super::{Figure, GOLD, NIGHT, SCREEN, Scene};
use crate::content::Art;
use crate::rules::Pose;

const FEET: Vec2 = vec2(0.5, 1.0);

pub fn draw(frame: &mut Frame, scene: &Scene, art: &Art, ghost: Option<Figure>, device: Device) {
    let Scene {
        level,
        world,
        effects,
        ..
    } = scene;
    let camera = effects.camera;
    frame.rect(Vec2::ZERO, SCREEN, level.map.background.unwrap_or(NIGHT));
    // The things on the map have moved on, and are drawn from the world.
    for layer in level
        .map
        .layers
        .iter()
        .filter(|layer| layer.objects().iter().all(|object| object.class.is_empty()))
    {
        frame.map_layer(layer, camera, world.clock);
    }
    frame.through(camera, |frame| {
        scene
            .signs
            .iter()
            .for_each(|sign| sign.draw(frame, world.focus, device));
        things(frame, scene, art, camera.view().grown(32.0));
        let figure =
            |pose: Pose, facing: f32| standing(&art.hero[pose as usize], world.clock, facing);
        if let Some((feet, pose, facing)) = ghost {
            frame.sprite(
                &figure(pose, facing).tinted(rgb(0x9cd0ff).with_w(0.5)),
                feet,
            );
        }
        if let Some(hero) = world.hero {
            let (figure, feet) = (figure(hero.pose, hero.facing), hero.body.area().point(FEET));
            frame.track("hero", feet);
            glow(frame, art, feet - vec2(0.0, 14.0), GOLD);
            frame.sprite(
                &figure
                    .clone()
                    .sized(figure.size() * (1.0 + effects.squash * vec2(1.0, -1.0))),
                feet,
            );
        }
        effects
            .clouds
            .iter()
            .for_each(|cloud| frame.particles(cloud));
    });
}

fn things(frame: &mut Frame, Scene { level, world, .. }: &Scene, art: &Art, view: Rect) {
    for platform in world.platforms.iter().map(|platform| platform.area()) {
        let (tile, area) = match platform.size().y < 16.0 {
            true => (
                &art.lift,
                Rect::new(platform.min, platform.size().with_y(16.0)),
            ),
            false => (&art.crusher, platform),
        };
        frame.pattern(&tile.clone().anchored(Vec2::ZERO), area.min, area);
    }
    for (number, lamp) in level.checkpoints.iter().enumerate() {
        let is_lit = world.checkpoint == Some(number);
        is_lit.then(|| glow(frame, art, lamp.point(FEET) - vec2(0.0, 20.0), GOLD));
        frame.sprite(
            &standing(&art.lamp[usize::from(is_lit)], world.clock, 1.0),
            lamp.point(FEET),
        );
    }
    for goal in level.goals.iter().filter(|_| world.boss_lives == 0) {
        glow(
            frame,
            art,
            goal.point(FEET) - vec2(0.0, 18.0),
            rgb(0x80c0ff),
        );
        frame.sprite(&standing(&art.goal, world.clock, 1.0), goal.point(FEET));
    }
    for (coin, _) in level
        .coins
        .iter()
        .zip(&world.taken)
        .filter(|(coin, taken)| !**taken && coin.overlaps(view))
    {
        // A wave runs along each row of them.
        frame.sprite(
            &standing(&art.coin, world.clock - f64::from(coin.min.x) / 200.0, 1.0),
            coin.point(FEET),
        );
    }
    for foe in world.foes.iter().filter(|foe| foe.area.overlaps(view)) {
        frame.sprite(
            &standing(&art.foes[foe.kind as usize], world.clock, foe.facing),
            foe.area.point(FEET),
        );
    }
}

fn standing(animation: &Animation, seconds: f64, facing: f32) -> Sprite {
    animation
        .at(seconds)
        .clone()
        .anchored(FEET)
        .flipped(facing < 0.0, false)
}

fn glow(frame: &mut Frame, art: &Art, at: Vec2, color: Color) {
    frame.sprite(&art.glow.clone().tinted(color), at);
}
