//! Two ships, each with the arrows and Space. Nothing here knows of the network.

use std::f32::consts::PI;

use serde::Serialize;
use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, SIZE};

/// How a duel stands.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Duel {
    ships: [Ship; 2],
    /// Where each player's shots are.
    shots: [Vec<Vec2>; 2],
    /// How often each player has hit the other, and whether that was in this step.
    pub hits: [u32; 2],
    struck: [bool; 2],
    seconds_left: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Ship {
    at: Vec2,
    nose: Vec2,
    firing: Option<Body>,
}

fn ship(at: Vec2, heading: f32) -> Wire![Keys => Ship] {
    let nose =
        (on(|keys: &Keys| keys.axis('<', '>') * 4.0) >> integral(heading)).map(Vec2::from_angle);
    let gun = when(|keys: &Keys| keys.held('!')).throttle(0.25);
    let hull = drag(Body::at(at), 1.0);
    wire!(|keys: Keys| {
        let nose = step!(nose, keys.clone())?;
        let body = step!(hull, nose * 280.0 * f32::from(keys.held('^')))?;
        let (at, velocity) = (body.at.rem_euclid(SIZE), body.velocity + nose * 350.0);
        let firing = step!(gun, keys).map(|_| Body { at, velocity });
        Some(Ship { at, nose, firing })
    })
}

fn shot(Body { at, velocity }: Body) -> Wire![() => Vec2] {
    constant(velocity) >> integral_with(at, |at| at.rem_euclid(SIZE)) >> lasting(1.2)
}

/// A duel of so many seconds.
pub fn duel(seconds: f64) -> Wire![[Keys; 2] => Duel] {
    let play = wire!(|dt, [first, second]: [Keys; 2]| {
        let duel = state!(Duel::default());
        duel.ships = [
            step!(ship(SIZE * vec2(0.25, 0.5), 0.0), first)?,
            step!(ship(SIZE * vec2(0.75, 0.5), PI), second)?,
        ];
        let shots = part!([Pool::of(shot), Pool::of(shot)]);
        for (player, shots) in shots.iter_mut().enumerate() {
            shots.extend(duel.ships[player].firing);
            shots.step(dt, ());
            let hit = shots
                .iter()
                .find(|(_, at)| at.distance(duel.ships[1 - player].at) < 14.0)
                .map(|(id, _)| id);
            duel.struck[player] = hit.and_then(|id| shots.remove(id)).is_some();
            duel.hits[player] += u32::from(duel.struck[player]);
            duel.shots[player] = shots.to_vec();
        }
        duel.seconds_left = seconds - step!(time(), ())?;
        Some(duel.clone())
    });
    lasting(seconds) >> play
}

/// Holds other keys ten times a second, which is hard to guess.
pub fn pilot() -> Wire![() => Vec<char>] {
    let choose = |random: &mut Random| "<>^!".chars().filter(|_| random.below(2) == 0).collect();
    (periodically(0.1) >> random(choose))
        .rearm()
        .hold(Vec::new())
}

/// The sounds that [`present`] names.
pub fn sounds() -> Sounds {
    let sounds = Sounds::new()
        .with_patch(
            "shot",
            "square(exp_sweep(1200, 200, 0.15)) * 0.15 >> decay(0.15)",
            &[],
        )
        .and_then(|sounds| sounds.with_patch("hit", "chip_noise(3000) * 0.4 >> decay(0.4)", &[]));
    sounds.expect("they are patches")
}

/// How a duel looks and sounds.
pub fn present(duel: &Duel) -> Frame {
    Frame::drawn(rgb(0x10182c), |frame| {
        for (player, color) in [rgb(0x7cc7ff), rgb(0xffd75e)].into_iter().enumerate() {
            let Ship { at, nose, firing } = duel.ships[player];
            let corners = [vec2(15.0, 0.0), vec2(-10.0, 9.0), vec2(-10.0, -9.0)];
            frame.polygon(corners.map(|corner| at + nose.rotate(corner)), color);
            duel.shots[player]
                .iter()
                .for_each(|&shot| frame.circle(shot, 3.0, color));
            let place = vec2(SIZE.x * (0.25 + 0.5 * player as f32), 24.0);
            frame.text(
                duel.hits[player].to_string(),
                place,
                28.0,
                Align::Center,
                color,
            );
            firing.inspect(|_| frame.play(Cue::once("shot")));
            duel.struck[player].then(|| frame.play(Cue::once("hit")));
        }
        frame.text(
            duel.seconds_left.ceil().to_string(),
            vec2(SIZE.x / 2.0, 24.0),
            20.0,
            Align::Center,
            WHITE,
        );
    })
}
