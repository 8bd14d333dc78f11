//! The same boss without wires.

use wirework::Time;

use super::Act::{self, *};

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Burst,
    Rest,
    Roar,
    Rings,
    Spiral,
    Beaten,
}

/// The boss's state.
#[derive(Clone, Debug, Default)]
pub struct Boss {
    phase: Phase,
    age: Time,
    reload: Time,
}

impl Boss {
    /// From its health to its act, until it is beaten.
    pub fn step(&mut self, dt: Time, health: f32) -> Option<Act> {
        while let Some(phase) = match self.phase {
            Phase::Burst | Phase::Rest if health <= 0.66 => Some(Phase::Roar),
            Phase::Burst if self.age >= Time::from_secs(0.3) => Some(Phase::Rest),
            Phase::Rest if self.age >= Time::from_secs(1.0) => Some(Phase::Burst),
            Phase::Roar if self.age >= Time::from_secs(1.5) => Some(Phase::Rings),
            Phase::Rings if health <= 0.33 => Some(Phase::Spiral),
            Phase::Spiral if health <= 0.0 => Some(Phase::Beaten),
            _ => None,
        } {
            (self.phase, self.age, self.reload) = (phase, Time::ZERO, Time::ZERO);
        }
        (self.age, self.reload) = (self.age + dt, self.reload + dt);
        let (period, act) = match self.phase {
            Phase::Burst => (0.1, Aim),
            Phase::Rest => return Some(Wait),
            Phase::Roar => return Some(Roar),
            Phase::Rings => (0.8, Ring),
            Phase::Spiral => (0.1, Spiral(self.age.as_secs())),
            Phase::Beaten => return None,
        };
        if self.reload < Time::from_secs(period) {
            return Some(Wait);
        }
        self.reload -= Time::from_secs(period);
        Some(act)
    }
}
