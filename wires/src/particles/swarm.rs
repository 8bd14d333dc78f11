use super::{Cloud, Nozzle, Particle, Particles};
use crate::glam::Vec2;
use crate::motion::{Body, Coast};
use crate::{Description, Publisher, Random, Setup, Time};

#[derive(Clone, Copy)]
struct Live {
    body: Body,
    age: f32,
    life: f32,
}

/// The living particles of one kind.
pub struct Swarm {
    kind: Particles,
    living: Vec<Live>,
    pub random: Random,
    clouds: Publisher<Particle>,
}

crate::clone_in_place!([] Swarm { kind, living, random, clouds });

impl Swarm {
    pub fn new(kind: Particles) -> Self {
        Self {
            kind,
            living: Vec::new(),
            random: Random::default(),
            clouds: Publisher::default(),
        }
    }

    pub fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
    }

    /// How many more it may hold.
    pub fn room(&self) -> usize {
        Particles::MAX - self.living.len()
    }

    pub fn longest_life(&self) -> f64 {
        self.kind.life.start.max(self.kind.life.end).into()
    }

    pub fn advance(&mut self, dt: Time) {
        let (coast, seconds) = (
            Coast::new(self.kind.drag, dt.as_secs()),
            dt.as_secs() as f32,
        );
        self.living.retain_mut(|particle| {
            particle.body = coast.apply(particle.body, self.kind.gravity);
            particle.age += seconds;
            particle.age < particle.life
        });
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
            self.living.push(Live { body, age, life });
        }
    }

    pub fn cloud(&mut self) -> Cloud {
        let Particles { color, size, .. } = &self.kind;
        self.clouds
            .publish(self.living.iter().map(|&Live { body, age, life }| {
                let spent = f64::from(age / life);
                Particle {
                    at: body.at,
                    age,
                    color: color.at_progress(spent),
                    size: size.at_progress(spent),
                }
            }))
    }

    pub fn describe(&self, name: &'static str) -> Description {
        Description::new(name).parameter("particles", self.living.len())
    }
}
