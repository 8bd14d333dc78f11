use serde::Serialize;
use wirework::Rect;
use wirework::bodies::{Mover, Space};
use wirework::prelude::*;

use super::GRAVITY;
use super::level::{feet, standing};

/// Something that hurts, on one step.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Foe {
    /// What it is, and what it is doing.
    pub kind: Kind,
    /// Where it is.
    pub area: Rect,
    /// -1 or 1, for left or right.
    pub facing: f32,
    /// Whether it spits in this step.
    pub fires: bool,
}

/// What a foe is, and what it is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub enum Kind {
    Beetle,
    BatAsleep,
    Bat,
    Spitter,
    SpitterOpen,
    Seed,
    BossWaiting,
    BossCrouching,
    BossLeaping,
    BossDazed,
}

impl Foe {
    pub(super) fn new(kind: Kind, area: Rect, facing: f32) -> Self {
        Self {
            kind,
            area,
            facing,
            fires: false,
        }
    }

    /// Whether it is the boss.
    pub fn is_boss(&self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            BossWaiting | BossCrouching | BossLeaping | BossDazed
        )
    }

    /// Whether the hero can land on it.
    pub fn is_soft(&self) -> bool {
        matches!(
            self.kind,
            Kind::Beetle | Kind::BatAsleep | Kind::Bat | Kind::BossDazed
        )
    }
}

/// What a foe knows.
#[derive(Clone)]
pub struct Senses {
    pub space: Space,
    pub hero: Vec2,
    /// How many more times the boss must be hit.
    pub boss_lives: u8,
}

impl Senses {
    /// -1 or 1, for the side of a place that the hero is on.
    pub fn side(&self, of: Vec2) -> f32 {
        (self.hero.x - of.x).signum()
    }

    pub fn sees(&self, from: Vec2, range: f32) -> bool {
        from.distance(self.hero) < range && self.space.ray(from, self.hero).is_none()
    }
}

/// The foe that an object of some class stands for.
pub fn placed(class: &str, area: Rect) -> Option<BoxWire<Senses, Foe>> {
    Some(match class.to_ascii_lowercase().as_str() {
        "beetle" => beetle(feet(area)).boxed(),
        "bat" => bat(area.center()).boxed(),
        "spitter" => spitter(feet(area)).boxed(),
        "boss" => super::boss::boss(feet(area)).boxed(),
        _ => return None,
    })
}

/// Walks, and turns at walls, at ledges, and three tiles from home.
fn beetle(at: Vec2) -> Wire![Senses => Foe] {
    wire!(|dt, Senses { space, .. }: Senses| {
        let (body, facing) = state!((Mover::new(standing(at, vec2(12.0, 8.0))), -1.0));
        let ahead = feet(body.area()) + vec2(*facing * 7.0, -2.0);
        let is_at_ledge = body.is_on_floor() && space.ray(ahead, ahead + vec2(0.0, 12.0)).is_none();
        let is_straying = (ahead.x - at.x) * *facing > 48.0;
        if is_at_ledge || is_straying || body.wall() != 0.0 {
            *facing = -*facing;
        }
        body.velocity = vec2(
            *facing * 28.0,
            body.velocity.y + GRAVITY.get() * dt.as_secs() as f32,
        );
        space.slide(body, dt);
        Some(Foe::new(Kind::Beetle, body.area(), *facing))
    })
}

/// Sleeps until it sees the hero, swoops at where the hero was, and flies home.
fn bat(home: Vec2) -> Wire![Senses => Foe] {
    let bat = |kind, at, facing| Foe::new(kind, Rect::around(at, vec2(10.0, 8.0)), facing);
    let asleep = move || constant(bat(Kind::BatAsleep, home, 1.0));
    let swoop = move |senses: Senses| {
        let dive = Tween::from(home)
            .wait(0.35)
            .to(senses.hero, 0.9, Ease::InOut(Curve::Sine));
        let path = dive.to(home, 1.4, Ease::InOut(Curve::Sine)).play();
        let facing = senses.side(home);
        path.map(move |at| bat(Kind::Bat, at, facing))
            .then(asleep())
    };
    let woken = when(move |senses: &Senses| senses.sees(home, 100.0)).throttle(3.5);
    asleep().switch(woken.map(swoop))
}

/// Faces the hero, and spits while the hero is in sight.
fn spitter(at: Vec2) -> Wire![Senses => Foe] {
    let area = standing(at, vec2(10.0, 12.0));
    let mouth = cycle([(Kind::Spitter, 1.5), (Kind::SpitterOpen, 0.5)]);
    wire!(|senses: Senses| {
        let kind = step!(mouth, ())?;
        let closes = step!(becomes(|kind: &Kind| *kind == Kind::Spitter), kind).is_some();
        Some(Foe {
            fires: closes && senses.sees(area.center(), 170.0),
            ..Foe::new(kind, area, senses.side(at))
        })
    })
}

/// Flies level until it meets something.
pub fn seed(at: Vec2, facing: f32) -> BoxWire<Senses, Foe> {
    let flight = wire!(|dt, senses: Senses| {
        let body =
            state!(Mover::new(Rect::around(at, Vec2::splat(4.0))).moving(vec2(facing * 95.0, 0.0)));
        senses.space.slide(body, dt);
        (body.wall() == 0.0).then(|| Foe::new(Kind::Seed, body.area(), facing))
    });
    (flight >> lasting(3.5)).boxed()
}
