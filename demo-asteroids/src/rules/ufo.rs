use serde::Serialize;
use wirework::prelude::*;

use super::{FIELD, way};

pub const WORTH: u32 = 200;

/// A flying saucer.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ufo {
    /// Its place.
    pub at: Vec2,
    /// The bullet that it fires in this step.
    pub firing: Option<Body>,
}

/// Weaves across the field from `start`, firing once a second near the place that it is given.
pub fn ufo(start: Vec2) -> Wire![Vec2 => Ufo] {
    let across = vec2(if start.x > 0.0 { -80.0 } else { 80.0 }, 0.0);
    let weave = cycle([(0.0, 1.0), (-70.0, 1.0), (0.0, 1.0), (70.0, 1.0)]) >> smooth(0.15);
    let path = weave.map(move |down| across.with_y(down)) >> integral(start);
    let aim = (identity() + random(|random| random.direction() * 60.0)).rearm();
    let target = (periodically(1.0) >> aim).optional();
    let ufo = multicast((path, target)).map(|(at, target)| {
        let fire = |target| Body {
            at,
            velocity: way(at, target).normalize_or(Vec2::X) * 220.0,
        };
        Ufo {
            at,
            firing: target.map(fire),
        }
    });
    ufo >> lasting(f64::from(FIELD.x / across.x.abs()))
}

impl Solid for Ufo {
    fn outline(&self) -> Option<Circle> {
        Some(Circle {
            at: self.at,
            radius: 16.0,
        })
    }
}
