use wirework::prelude::*;

use super::Action::{Fire, Hyperspace, Left, Right, Start, Thrust};
use super::ship::SHOT_SPEED;
use super::{Action, Keys, Scene, Screen, World, way};

/// A computer player: sees a scene, and gives the keys for the next step.
pub fn pilot() -> Wire![Scene => Keys] {
    let tapping = cycle([(true, 0.05), (false, 0.2)]);
    tapping.with_input()
        >> scan(Keys::default(), |keys, (scene, tap): (Scene, bool)| {
            let start = (Start, tap && scene.screen != Screen::Playing);
            let wishes = plan(&scene.world, tap).into_iter().flatten().chain([start]);
            keys.then_holding(wishes.filter(|wish| wish.1).map(|wish| wish.0))
        })
}

/// Aims ahead of whatever is nearest, closes in on it if it is far, and jumps if it is too near.
fn plan(world: &World, tap: bool) -> Option<[(Action, bool); 5]> {
    let ship = world.ship?;
    let targets = world
        .rocks
        .iter()
        .map(|rock| rock.body)
        .chain(world.ufo.map(|ufo| Body::at(ufo.at)));
    let seen = targets.map(|body| {
        (
            way(ship.body.at, body.at),
            body.velocity - ship.body.velocity,
        )
    });
    let (offset, closing) = seen.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
    let distance = offset.length();
    let error = Vec2::from_angle(ship.heading).angle_to(offset + closing * distance / SHOT_SPEED);
    let aimed = error.abs() < 0.15;
    Some([
        (Left, error < -0.04),
        (Right, error > 0.04),
        (Fire, tap && aimed),
        (
            Thrust,
            aimed && distance > 220.0 && ship.body.velocity.length() < 70.0,
        ),
        (Hyperspace, distance < 28.0 && !aimed),
    ])
}
