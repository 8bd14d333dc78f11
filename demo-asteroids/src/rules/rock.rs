use serde::Serialize;
use wirework::prelude::*;

use super::drift;

/// For each size, largest first: its radius, its top speed, and its worth.
const SIZES: [(f32, f32, u32); 3] = [(38.0, 50.0, 10), (21.0, 85.0, 50), (11.0, 125.0, 100)];

/// An asteroid.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rock {
    /// Its place and speed.
    pub body: Body,
    /// 0 for the largest, and 2 for the smallest.
    pub size: usize,
    /// How far it has turned.
    pub angle: f32,
    /// How far out each of its corners is.
    pub corners: [f32; 7],
}

impl Rock {
    pub(super) fn new(at: Vec2, size: usize, random: &mut Random) -> Self {
        let (radius, speed, _) = SIZES[size];
        let velocity = random.direction() * speed * random.range(0.4..1.0);
        let corners = [(); 7].map(|()| radius * random.range(0.75..1.3));
        Self {
            body: Body { at, velocity },
            size,
            angle: 0.0,
            corners,
        }
    }

    pub(super) fn worth(&self) -> u32 {
        SIZES[self.size].2
    }

    /// The two that it breaks into, or none.
    pub(super) fn pieces(self, random: &mut Random) -> impl Iterator<Item = Self> {
        let sizes = [self.size + 1; 2]
            .into_iter()
            .filter(|&size| size < SIZES.len());
        sizes.map(move |size| Self::new(self.body.at, size, random))
    }
}

pub fn rock(rock: Rock) -> Wire![() => Rock] {
    let angle = random(|random| random.range(-1.2..1.2)) >> integral(0.0);
    multicast((drift(rock.body), angle)).map(move |(at, angle)| {
        let body = Body { at, ..rock.body };
        Rock {
            body,
            angle,
            ..rock
        }
    })
}

impl Solid for Rock {
    fn outline(&self) -> Option<Circle> {
        let (at, radius) = (self.body.at, SIZES[self.size].0);
        Some(Circle { at, radius })
    }
}
