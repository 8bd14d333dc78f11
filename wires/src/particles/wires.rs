use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::{Cloud, Nozzle, Swarm};
use crate::glam::Vec2;
use crate::{Description, Node, Setup, Time, clone_in_place};

pub struct Bursts<L> {
    swarm: Swarm,
    count: RangeInclusive<usize>,
    types: PhantomData<fn(L)>,
}

clone_in_place!([L] Bursts<L> { swarm, count, types });

impl<L> Bursts<L> {
    pub fn new(swarm: Swarm, count: RangeInclusive<usize>) -> Self {
        Self {
            swarm,
            count,
            types: PhantomData,
        }
    }
}

impl<L: IntoIterator<Item = Nozzle>> Node for Bursts<L> {
    type In = L;
    type Out = Cloud;

    fn step(&mut self, dt: Time, nozzles: L) -> Option<Cloud> {
        self.swarm.advance(dt);
        let (fewest, most) = (*self.count.start(), *self.count.end());
        for nozzle in nozzles {
            let count = fewest
                + self
                    .swarm
                    .random
                    .below(most.saturating_sub(fewest).saturating_add(1));
            for _ in 0..count.min(self.swarm.room()) {
                self.swarm.emit(nozzle, 0.0);
            }
        }
        Some(self.swarm.cloud())
    }

    fn start(&mut self, setup: &mut Setup) {
        self.swarm.start(setup);
    }

    fn describe(&self) -> Description {
        self.swarm
            .describe("bursts")
            .parameter("count", &self.count)
    }
}

pub struct Emitter {
    swarm: Swarm,
    /// The time between particles, and since the last.
    interval: Time,
    since: Time,
    was_at: Option<Vec2>,
}

clone_in_place!([] Emitter { swarm, interval, since, was_at });

impl Emitter {
    pub fn new(swarm: Swarm, per_second: f64) -> Self {
        let interval = if per_second > 0.0 {
            Time::from_secs(1.0 / per_second)
        } else {
            Time::MAX
        };
        Self {
            swarm,
            interval: interval.max(Time::from_ticks(1)),
            since: Time::ZERO,
            was_at: None,
        }
    }

    fn emit_along(&mut self, dt: Time, from: Vec2, nozzle: Nozzle) {
        self.since += dt;
        let due = self.since.ticks() / self.interval.ticks();
        self.since -= self.interval * due;
        // After a very long step, only the last few can still be alive.
        let alive = Time::from_secs(self.swarm.longest_life()).steps_of(self.interval);
        for older in (0..(due as u64).min(alive).min(self.swarm.room() as u64)).rev() {
            let age = (self.since + self.interval * older as i64).as_secs();
            let at = nozzle.at.lerp(from, (age / dt.as_secs()) as f32);
            self.swarm.emit(Nozzle { at, ..nozzle }, age);
        }
    }
}

impl Node for Emitter {
    type In = Option<Nozzle>;
    type Out = Cloud;

    fn step(&mut self, dt: Time, nozzle: Option<Nozzle>) -> Option<Cloud> {
        self.swarm.advance(dt);
        if let Some(nozzle) = nozzle {
            self.emit_along(dt, self.was_at.unwrap_or(nozzle.at), nozzle);
        }
        self.was_at = nozzle.map(|nozzle| nozzle.at);
        Some(self.swarm.cloud())
    }

    fn start(&mut self, setup: &mut Setup) {
        self.swarm.start(setup);
    }

    fn describe(&self) -> Description {
        self.swarm
            .describe("emitter")
            .parameter("interval", self.interval)
    }
}
