use std::f32::consts::TAU;
use std::sync::LazyLock;

use wirework::prelude::*;
use wirework_host::prelude::*;

use super::{DIM, GOLD, SHIP, SPACE};
use crate::rules::{FIELD, Rock, Scene, Ship, Shot, Ufo};

const ENEMY: Color = rgb(0xff5c8a);
const ROCKS: [Color; 3] = [rgb(0xc3cbe6), rgb(0xc9b8f0), rgb(0xf0c4b0)];
pub const HULL: [Vec2; 4] = [
    vec2(15.0, 0.0),
    vec2(-10.0, 9.5),
    vec2(-6.0, 0.0),
    vec2(-10.0, -9.5),
];

/// Each star's place and brightness.
static STARS: LazyLock<[(Vec2, f32); 90]> = LazyLock::new(|| {
    let mut random = Random::new(1979);
    [(); 90].map(|()| (random.point(FIELD), random.range(0.15..0.7)))
});

pub fn draw(frame: &mut Frame, Scene { world, effects, .. }: &Scene) {
    for &(at, brightness) in STARS.iter() {
        frame.rect(at, Vec2::splat(1.0 + brightness), DIM.with_w(brightness));
    }
    effects
        .clouds
        .iter()
        .for_each(|cloud| frame.particles(cloud));
    for rock in &world.rocks {
        around(frame, rock.body.at, 50.0, |frame| draw_rock(frame, rock));
    }
    world
        .shots
        .iter()
        .for_each(|shot| draw_shot(frame, shot, GOLD));
    world
        .ufo_shots
        .iter()
        .for_each(|shot| draw_shot(frame, shot, ENEMY));
    if let Some(Ufo { at, .. }) = world.ufo {
        frame.shifted(at, draw_ufo);
    }
    if let Some(ship) = &world.ship {
        frame.track("ship", ship.body.at);
        if ship.jump.is_none() {
            streak(frame, effects.wake.iter(), 2.0, SHIP.with_w(0.35));
        }
        around(frame, ship.body.at, 24.0, |frame| {
            draw_ship(frame, ship, effects.clock)
        });
    }
}

/// Draws something at a place, and again beyond each edge that it reaches across.
fn around(frame: &mut Frame, at: Vec2, reach: f32, draw: impl Fn(&mut Frame)) {
    let copies = |at: f32, size: f32| {
        [at, at - size, at + size]
            .into_iter()
            .filter(move |at| (-reach..size + reach).contains(at))
    };
    for x in copies(at.x, FIELD.x) {
        copies(at.y, FIELD.y).for_each(|y| frame.shifted(vec2(x, y), &draw));
    }
}

/// A path that brightens towards its end, without the leaps where it wrapped or jumped.
fn streak(frame: &mut Frame, path: impl Iterator<Item = Vec2> + Clone, width: f32, color: Color) {
    let len = path.clone().count() as f32;
    for (index, (from, to)) in path.clone().zip(path.skip(1)).enumerate() {
        if (0.2..30.0).contains(&from.distance(to)) {
            frame.line(
                [from, to],
                width,
                color.with_w(color.w * (index + 1) as f32 / len),
            );
        }
    }
}

fn draw_rock(frame: &mut Frame, rock: &Rock) {
    let corner =
        |index| Vec2::from_angle(rock.angle + TAU * index as f32 / 7.0) * rock.corners[index];
    let corners: [Vec2; 7] = std::array::from_fn(corner);
    frame.polygon(corners, SPACE.lerp(ROCKS[rock.size], 0.09));
    frame.outline(corners, 1.8, ROCKS[rock.size]);
}

fn draw_shot(frame: &mut Frame, Shot { path }: &Shot, color: Color) {
    streak(frame, path.iter().step_by(3), 2.0, color.with_w(0.8));
    path.newest()
        .into_iter()
        .for_each(|at| frame.circle(at, 2.2, color.lerp(WHITE, 0.6)));
}

fn draw_ufo(frame: &mut Frame) {
    let saucer = [
        (-20.0, 2.0),
        (-9.0, -4.0),
        (9.0, -4.0),
        (20.0, 2.0),
        (9.0, 8.0),
        (-9.0, 8.0),
    ]
    .map(Vec2::from);
    frame.polygon(saucer, SPACE.lerp(ENEMY, 0.2));
    frame.outline(saucer, 1.8, ENEMY);
    frame.line([saucer[0], saucer[3]], 1.0, ENEMY);
    frame.line(
        [(-8.0, -4.0), (-5.0, -11.0), (5.0, -11.0), (8.0, -4.0)].map(Vec2::from),
        1.8,
        ENEMY,
    );
}

fn draw_ship(frame: &mut Frame, ship: &Ship, clock: f64) {
    if let Some(progress) = ship.jump {
        return frame.ring(
            Vec2::ZERO,
            4.0 + 20.0 * (1.0 - progress),
            2.0,
            SHIP.with_w(progress),
        );
    }
    if ship.shielded {
        let pulse = Vec2::from_angle((clock * 14.0) as f32).x;
        frame.ring(Vec2::ZERO, 21.0, 1.5, SHIP.with_w(0.4 + 0.25 * pulse));
    }
    draw_hull(frame, Vec2::from_angle(ship.heading));
}

/// The length of `nose` scales it.
pub fn draw_hull(frame: &mut Frame, nose: Vec2) {
    let hull = HULL.map(|corner| nose.rotate(corner));
    frame.outline(hull, 6.0, SHIP.with_w(0.15));
    frame.polygon(hull, SPACE.lerp(SHIP, 0.2));
    frame.outline(hull, 2.0, SHIP);
}
