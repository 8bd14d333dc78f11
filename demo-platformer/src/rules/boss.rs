use wirework::Rect;
use wirework::bodies::Mover;
use wirework::prelude::*;

use super::GRAVITY;
use super::foes::{Foe, Kind, Senses};
use super::level::standing;

/// How many times it must be hit.
pub const LIVES: u8 = 3;
const LEAP: f32 = 390.0;
const FASTEST: f32 = 150.0;

/// Waits until it sees the hero. Then, over and over, it leaps at the hero twice and sits dazed.
pub fn boss(at: Vec2) -> Wire![Senses => Foe] {
    let area = standing(at, vec2(24.0, 26.0));
    let unseen = until(move |senses: &Senses| senses.sees(area.center(), 150.0));
    let round = |from: Foe| leap(from).then_with(leap).then_with(dazed);
    let first = Foe::new(Kind::BossWaiting, area, -1.0);
    (unseen >> constant(first)).then(repeat_with(first, round))
}

/// Stays where it is, and watches the hero.
fn still(kind: Kind, area: Rect) -> Wire![Senses => Foe] {
    on(move |senses: &Senses| Foe::new(kind, area, senses.side(area.center())))
}

/// Waits, for less time the more it is hurt, and then comes down where the hero was.
fn leap(Foe { area, .. }: Foe) -> Wire![Senses => Foe] {
    let patience = on(|senses: &Senses| 0.25 * f64::from(senses.boss_lives));
    let flight = wire!(|dt, senses: Senses| {
        let launch = || {
            let across = (senses.hero.x - area.center().x) * GRAVITY.get() / (2.0 * LEAP);
            Mover::new(area).moving(vec2(across.clamp(-FASTEST, FASTEST), -LEAP))
        };
        let body = state!(None::<Mover>).get_or_insert_with(launch);
        body.velocity.y += GRAVITY.get() * dt.as_secs() as f32;
        // It crashes through planks.
        body.dropping = true;
        senses.space.slide(body, dt);
        Some(Foe {
            fires: body.is_on_floor(),
            ..Foe::new(Kind::BossLeaping, body.area(), senses.side(area.center()))
        })
    });
    (lasting_varying(patience) >> still(Kind::BossWaiting, area))
        .then(lasting(0.4) >> still(Kind::BossCrouching, area))
        .then(flight >> up_to(|foe: &Foe| foe.fires))
}

/// Until it recovers, or is hit.
fn dazed(Foe { area, .. }: Foe) -> Wire![Senses => Foe] {
    let is_hit = on(|senses: &Senses| senses.boss_lives) >> changed() >> not_yet();
    let unhurt = identity().sample(is_hit.optional().until(Option::is_some));
    lasting(2.2) >> unhurt >> still(Kind::BossDazed, area)
}
