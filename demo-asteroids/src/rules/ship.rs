use std::f32::consts::{FRAC_PI_2, PI};

use serde::Serialize;
use wirework::prelude::*;

use super::Action::{Fire, Hyperspace, Left, Right, Thrust};
use super::{FIELD, Keys, pressed};

const TURN: f32 = 1.3 * PI;
const THRUST: f32 = 260.0;
/// With the thrust, this makes a top speed of 325.
const DRAG: f64 = 0.8;
pub const SHOT_SPEED: f32 = 380.0;

/// The player's ship.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Ship {
    /// Its place and speed.
    pub body: Body,
    /// Where it points, in radians.
    pub heading: f32,
    /// Whether its engine is on.
    pub thrusting: bool,
    /// The bullet that it fires in this step.
    pub firing: Option<Body>,
    /// Whether it has only just arrived, and cannot be hurt.
    pub shielded: bool,
    /// While it is in hyperspace, how far through the jump it is, from 0 to 1.
    pub jump: Option<f32>,
}

/// A new ship, in the middle of the field.
pub fn ship((): ()) -> Wire![Keys => Ship] {
    let somewhere = when(pressed(Hyperspace)) >> random(|random| random.point(FIELD));
    let jumps = somewhere.rearm_after(after(1.5));
    let ship = flight(FIELD / 2.0).switch(jumps.map(|to| jump(to).then(flight(to))));
    let shield = (lasting(2.0) >> constant(true)).or(constant(false));
    multicast((ship, shield)).map(|(ship, shielded)| Ship { shielded, ..ship })
}

fn flight(at: Vec2) -> Wire![Keys => Ship] {
    let heading = on(|keys: &Keys| keys.axis(Left, Right) * TURN) >> integral(-FRAC_PI_2);
    let gun = when(pressed(Fire)).throttle(0.05);
    wire!(|keys: Keys| {
        let (heading, thrusting) = (step!(heading, keys.clone())?, keys.held(Thrust));
        let nose = Vec2::from_angle(heading);
        let mut body = step!(
            drag(Body::at(at), DRAG),
            nose * THRUST * f32::from(thrusting)
        )?;
        body.at = body.at.rem_euclid(FIELD);
        let (at, velocity) = (body.at + nose * 16.0, body.velocity + nose * SHOT_SPEED);
        let firing = step!(gun, keys).map(|_| Body { at, velocity });
        Some(Ship {
            body,
            heading,
            thrusting,
            firing,
            ..Ship::default()
        })
    })
}

fn jump(to: Vec2) -> Wire![Keys => Ship] {
    let progress = Tween::from(0.0).to(1.0, 0.6, Ease::Linear).play();
    progress.map(move |progress| Ship {
        body: Body::at(to),
        jump: Some(progress),
        ..Ship::default()
    })
}

impl Solid for Ship {
    fn outline(&self) -> Option<Circle> {
        let at = self.body.at;
        (!self.shielded && self.jump.is_none()).then_some(Circle { at, radius: 9.0 })
    }
}
