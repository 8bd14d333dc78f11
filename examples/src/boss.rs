//! A boss with phases: aimed bursts, a roar, rings, and a spiral. The arrows dodge, and Space hurts
//! it from below.

pub mod by_hand;
pub mod wire;

use std::f32::consts::TAU;

use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, steered};

const BOSS: Vec2 = vec2(320.0, 110.0);

/// What the boss does on a step. Its input is its health, from 1 down to 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Nothing.
    Wait,
    /// It is between phases.
    Roar,
    /// One shot at the player.
    Aim,
    /// Shots all around.
    Ring,
    /// Three shots, turned by so many seconds of its spin.
    Spiral(f64),
}

/// The directions of an act's bullets.
fn volley(act: Act, player: Vec2) -> Vec<Vec2> {
    let around = |count: u8, turn: f32| {
        (0..count)
            .map(move |shot| Vec2::from_angle(turn + TAU * f32::from(shot) / f32::from(count)))
            .collect()
    };
    match act {
        Act::Wait | Act::Roar => Vec::new(),
        Act::Aim => vec![(player - BOSS).normalize_or(Vec2::Y)],
        Act::Ring => around(24, 0.0),
        Act::Spiral(spin) => around(3, 2.0 * spin as f32),
    }
}

fn bullet(direction: Vec2) -> Wire![() => Vec2] {
    constant(direction * 160.0) >> integral(BOSS) >> lasting(4.0)
}

/// The fight. It starts again when either side wins.
pub fn game() -> Wire![Keys => Frame] {
    let fight = wire!(|dt, keys: Keys| {
        let health = state!(1.0);
        let player = step!(steered(vec2(320.0, 420.0)), keys.clone())?;
        let is_hurt = keys.held('!') && (player.x - BOSS.x).abs() < 60.0 && player.y > BOSS.y;
        *health -= f32::from(is_hurt) * dt.as_secs() as f32 / 15.0;
        let act = step!(wire::boss(), *health)?;
        let bullets = part!(Pool::of(bullet));
        bullets.extend(volley(act, player));
        bullets.step(dt, ());
        let frame = Frame::drawn(rgb(0x180c1c), |frame| {
            if is_hurt {
                frame.line([player, BOSS], 2.0, rgb(0x4fd8ff));
            }
            frame.circle(
                BOSS,
                40.0,
                if act == Act::Roar {
                    WHITE
                } else {
                    rgb(0xb040c0)
                },
            );
            frame.rect(vec2(20.0, 14.0), vec2(600.0 * *health, 8.0), rgb(0xff5470));
            bullets
                .values()
                .for_each(|at| frame.circle(*at, 4.0, rgb(0xffd75e)));
            frame.circle(player, 6.0, WHITE);
        });
        bullets
            .values()
            .all(|at| at.distance(player) > 8.0)
            .then_some(frame)
    });
    fight
        .then_with(|last| constant(last) >> lasting(1.0))
        .forever()
}
