//! The logic without wires. The jump and the boss are the manual's.

// Compiled here, so that they can be inlined as the wires are.
#[path = "../../../examples/src/boss/by_hand.rs"]
mod boss;
#[path = "../../../examples/src/jump/by_hand.rs"]
mod jump;

use wirework::prelude::{Time, Vec2};
use wirework_examples::boss::Act;
use wirework_examples::jump::{BUFFER, COYOTE, GRAVITY, LEAP, Pad};

pub use self::boss::Boss;
pub use self::jump::Jump;
use super::Logic;

pub struct Spark {
    at: Vec2,
    velocity: Vec2,
    life: i64,
}

impl Spark {
    pub fn new((at, velocity, life): (Vec2, Vec2, f64)) -> Self {
        Self {
            at,
            velocity,
            life: Time::from_secs(life).ticks(),
        }
    }
}

impl Logic<(), Vec2> for Spark {
    #[inline]
    fn step(&mut self, dt: Time, (): ()) -> Option<Vec2> {
        if self.life <= 0 {
            return None;
        }
        self.life -= dt.ticks();
        self.at += self.velocity * dt.as_secs() as f32;
        Some(self.at)
    }
}

#[derive(Default)]
pub struct Gun {
    cool_down: i64,
    awaits_release: bool,
}

impl Logic<bool, bool> for Gun {
    #[inline]
    fn step(&mut self, dt: Time, held: bool) -> Option<bool> {
        self.awaits_release &= held;
        if self.cool_down > 0 {
            self.cool_down -= dt.ticks();
            return None;
        }
        if !held || self.awaits_release {
            return None;
        }
        (self.cool_down, self.awaits_release) = (Time::TICKS_PER_SECOND / 20, true);
        Some(true)
    }
}

impl Logic<Pad, f32> for Jump {
    #[inline]
    fn step(&mut self, dt: Time, pad: Pad) -> Option<f32> {
        Some(Jump::step(self, dt, pad))
    }
}

impl Logic<f32, Act> for Boss {
    #[inline]
    fn step(&mut self, dt: Time, health: f32) -> Option<Act> {
        Boss::step(self, dt, health)
    }
}
