use std::mem;
use std::sync::Arc;

use super::cloud::Live;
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
    spare: Option<Arc<Vec<Live>>>,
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
        let (coast, seconds) = (
            Coast::new(self.kind.drag, dt.as_secs()),
            dt.as_secs() as f32,
        );
        let gravity = self.kind.gravity;
        let advanced = move |&Live { body, age, life }: &Live| Live {
            body: coast.apply(body, gravity),
            age: age + seconds,
            life,
        };
        if self.cloud.is_empty() {
            return;
        }
        if let Some(living) = Arc::get_mut(&mut self.cloud.living) {
            // Few die in a step, so a branch is quicker than making each place depend on the last.
            let mut kept = 0;
            for index in 0..living.len() {
                let particle = advanced(&living[index]);
                if particle.age < particle.life {
                    living[kept] = particle;
                    kept += 1;
                }
            }
            return living.truncate(kept);
        }
        let mut next = self
            .spare
            .take()
            .filter(|spare| Arc::strong_count(spare) == 1)
            .unwrap_or_default();
        let living = Arc::make_mut(&mut next);
        living.clear();
        living.reserve(self.cloud.len());
        living.extend(
            self.cloud
                .living
                .iter()
                .map(advanced)
                .filter(|particle| particle.age < particle.life),
        );
        self.spare = Some(mem::replace(&mut self.cloud.living, next));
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
            Arc::make_mut(&mut self.cloud.living).push(Live { body, age, life });
        }
    }

    pub fn cloud(&self) -> Cloud {
        self.cloud.clone()
    }

    pub fn describe(&self, name: &'static str) -> Description {
        Description::new(name).parameter("particles", self.cloud.len())
    }
}
