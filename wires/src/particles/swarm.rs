use std::mem;
use std::sync::Arc;

use super::columns::Columns;
use super::{Cloud, Nozzle, Particles};
use crate::glam::Vec2;
use crate::motion::{Body, Coast};
use crate::{Description, Random, Setup, Time};

/// The living particles of one kind.
pub struct Swarm {
    kind: Particles,
    /// Clouds and snapshots share it.
    cloud: Cloud,
    /// Where to step them while the last cloud is still held.
    spare: Option<Arc<Columns>>,
    pub random: Random,
}

impl Clone for Swarm {
    fn clone(&self) -> Self {
        Self {
            kind: self.kind.clone(),
            cloud: self.cloud.clone(),
            spare: None,
            random: self.random.clone(),
        }
    }
}

impl Swarm {
    pub fn new(kind: Particles) -> Self {
        Self {
            cloud: kind.empty_cloud(),
            kind,
            spare: None,
            random: Random::default(),
        }
    }

    pub fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
    }

    /// How many more it may hold.
    pub fn room(&self) -> usize {
        Particles::MAX - self.cloud.len()
    }

    pub fn longest_life(&self) -> f64 {
        self.kind.life.start.max(self.kind.life.end).into()
    }

    pub fn advance(&mut self, dt: Time) {
        if self.cloud.is_empty() {
            return;
        }
        if Arc::get_mut(&mut self.cloud.living).is_none() {
            let spare = self.spare.take();
            let mut next = spare
                .filter(|spare| Arc::strong_count(spare) == 1)
                .unwrap_or_default();
            Arc::make_mut(&mut next).clone_from(&self.cloud.living);
            self.spare = Some(mem::replace(&mut self.cloud.living, next));
        }
        let coast = Coast::new(self.kind.drag, dt.as_secs());
        Arc::make_mut(&mut self.cloud.living).advance(
            coast,
            self.kind.gravity,
            dt.as_secs() as f32,
        );
    }

    /// Adds a particle that left `nozzle` so many seconds ago.
    pub fn emit(&mut self, nozzle: Nozzle, age: f64) {
        let Self { kind, random, .. } = self;
        let direction = Vec2::from_angle(nozzle.angle + random.range(-0.5..0.5) * kind.spread);
        let velocity = nozzle.velocity + direction * random.range(kind.speed.clone());
        let body = Coast::new(kind.drag, age).apply(
            Body {
                at: nozzle.at,
                velocity,
            },
            kind.gravity,
        );
        let (age, life) = (age as f32, random.range(kind.life.clone()));
        if age < life {
            Arc::make_mut(&mut self.cloud.living).push(body, age, life);
        }
    }

    pub fn cloud(&self) -> Cloud {
        self.cloud.clone()
    }

    pub fn describe(&self, name: &'static str) -> Description {
        Description::new(name).parameter("particles", self.cloud.len())
    }
}
