//! A guard who patrols, chases what it sees, and flees when hurt. The arrows move, and Space
//! strikes at close range.

use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, SIZE, steered};

/// How far the guard can see.
pub const SIGHT: f32 = 130.0;

/// What the guard knows.
#[derive(Clone, Copy, Debug)]
pub struct Senses {
    /// From the guard to the player.
    pub to_player: Vec2,
    /// Whether it has just been struck.
    pub hurt: bool,
}

/// Its mood and its velocity. Each `or` falls back on a behaviour that matters less, which sleeps
/// meanwhile, so the patrol goes on from where it left off.
pub fn guard() -> Wire![Senses => (&'static str, Vec2)] {
    let running = |mood, speed: f32| {
        on(move |senses: &Senses| (mood, senses.to_player.normalize_or_zero() * speed))
    };
    let afraid = when(|senses: &Senses| senses.hurt).hold_for(2.0);
    let alert = when(|senses: &Senses| senses.to_player.length() < SIGHT).hold_for(1.0);
    let patrol = cycle([(70.0, 3.0), (0.0, 1.0), (-70.0, 3.0), (0.0, 1.0)])
        .map(|speed| ("patrolling", Vec2::X * speed));
    running("fleeing", -170.0)
        .sample(afraid)
        .or(running("chasing", 120.0).sample(alert))
        .or(patrol)
}

/// The guard and the player.
pub fn game() -> Wire![Keys => Frame] {
    let start = vec2(200.0, 140.0);
    let body = integral_with(start, |at| at.clamp(Vec2::ZERO, SIZE));
    wire!(|keys: Keys| {
        let at = state!(start);
        let player = step!(steered(vec2(320.0, 420.0)), keys.clone())?;
        let senses = Senses {
            to_player: player - *at,
            hurt: keys.pressed('!') && player.distance(*at) < 50.0,
        };
        let (mood, velocity) = step!(guard(), senses)?;
        *at = step!(body, velocity)?;
        Some(Frame::drawn(rgb(0x10182c), |frame| {
            frame.circle(*at, SIGHT, WHITE.with_w(0.06));
            frame.circle(*at, 14.0, rgb(0xff5470));
            frame.text(mood, *at - Vec2::Y * 28.0, 16.0, Align::Center, WHITE);
            frame.circle(player, 10.0, rgb(0x4fd8ff));
        }))
    })
}
