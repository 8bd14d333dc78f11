mod cloud;
mod columns;
mod swarm;
mod wires;

use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub use self::cloud::Cloud;
use self::cloud::Look;
use self::swarm::Swarm;
use self::wires::{Bursts, Emitter};
use crate::Wire;
use crate::glam::{Vec2, Vec4};
use crate::prelude::{Ease, Tween};

/// A kind of particle. [`bursts`](Self::bursts) and [`emitter`](Self::emitter) make wires of it.
///
/// ```
/// # use wirework::prelude::*;
/// let debris = Particles::living(1.0..3.0).speed(5.0..10.0).drag(0.5).bursts(4..=8);
/// let blasts = [vec![Nozzle::from(vec2(40.0, 30.0))], vec![], vec![], vec![], vec![]];
/// let counts = debris.map(|cloud| cloud.len()).trace(1.0, blasts);
/// assert!((4..=8).contains(&counts[0].unwrap()) && counts[4] == Some(0));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Particles {
    life: Range<f32>,
    speed: Range<f32>,
    spread: f32,
    gravity: Vec2,
    drag: f64,
    look: Look,
}

/// One particle, ready to draw.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Particle {
    /// Its position.
    pub at: Vec2,
    /// Seconds since it was emitted.
    pub age: f32,
    /// Red, green, blue and opacity, from 0 to 1.
    pub color: Vec4,
    /// Its width.
    pub size: f32,
}

/// Where particles come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Nozzle {
    /// Its position.
    pub at: Vec2,
    /// The direction that it points in, in radians.
    pub angle: f32,
    /// A velocity that its particles get on top of their own.
    pub velocity: Vec2,
}

impl From<Vec2> for Nozzle {
    fn from(at: Vec2) -> Self {
        Self {
            at,
            ..Self::default()
        }
    }
}

impl Particles {
    /// The most particles that one wire keeps alive. Beyond it, none are emitted.
    pub const MAX: usize = 2_000_000;

    /// Still, white particles of size 1 that fade out over a random life, in seconds.
    pub fn living(life: Range<f32>) -> Self {
        Self {
            life,
            speed: 0.0..0.0,
            spread: TAU,
            gravity: Vec2::ZERO,
            drag: 0.0,
            look: Look {
                color: Tween::from(Vec4::ONE)
                    .to(Vec4::ONE.with_w(0.0), 1.0, Ease::Linear)
                    .into(),
                size: Tween::from(1.0).into(),
            },
        }
    }

    /// Gives each a random speed.
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Narrows their directions to a fan of so many radians, around the nozzle's.
    pub fn spread(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    /// Gives them a steady acceleration.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Slows them, as [`drag`](crate::prelude::drag) does.
    pub fn drag(self, drag: f64) -> Self {
        Self { drag, ..self }
    }

    /// Sets their colour: one value, or a tween that is stretched over each one's life.
    pub fn color(mut self, color: impl Into<Tween<Vec4>>) -> Self {
        self.look.color = color.into().into();
        self
    }

    /// Sets their size: one value, or a tween that is stretched over each one's life.
    pub fn size(mut self, size: impl Into<Tween<f32>>) -> Self {
        self.look.size = size.into().into();
        self
    }

    /// A wire that takes an `Option` or a list of nozzles, and emits a random `count` from each.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn bursts<L: IntoIterator<Item = Nozzle> + 'static>(
        self,
        count: RangeInclusive<usize>,
    ) -> Wire![L => Cloud] {
        Wire::new(Bursts::new(Swarm::new(self), count))
    }

    /// A wire that emits `per_second` particles while it is given a nozzle. They are spread evenly
    /// over each step and along the nozzle's path, and a fraction of one carries over.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let smoke = Particles::living(9.0..9.0).emitter(0.5).map(|cloud| cloud.len());
    /// assert_eq!(smoke.trace(1.0, [Some(Nozzle::default()); 4]), [0, 1, 1, 2].map(Some));
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn emitter(self, per_second: f64) -> Wire![Option<Nozzle> => Cloud] {
        Wire::new(Emitter::new(Swarm::new(self), per_second))
    }

    fn empty_cloud(&self) -> Cloud {
        Cloud {
            living: Arc::default(),
            look: Arc::new(self.look.clone()),
        }
    }
}
