use std::sync::Arc;

use wirework::outline::Outline;
use wirework::prelude::constant;
use wirework::{BoxWire, Description, Node, Time, Wire};

/// The pitch of a note that is [performed](crate::prelude::perform), in Hz.
pub type Pitch = BoxWire<(), f32>;

/// A move to another pitch, by equal ratios.
#[derive(Clone, Copy)]
pub struct Bend {
    pub from: Time,
    pub to: Time,
    pub hz: f64,
}

pub fn pitch(hz: f64, bends: &[Bend]) -> Pitch {
    if bends.is_empty() {
        return constant(hz as f32).boxed();
    }
    Wire::new(Bending {
        bends: bends.into(),
        done: 0,
        hz,
        now: Time::ZERO,
    })
    .boxed()
}

#[derive(Clone)]
struct Bending {
    bends: Arc<[Bend]>,
    done: usize,
    /// Where the last bend left it.
    hz: f64,
    now: Time,
}

impl Node for Bending {
    type In = ();
    type Out = f32;

    fn step(&mut self, dt: Time, (): ()) -> Option<f32> {
        let now = self.now;
        self.now += dt;
        while let Some(bend) = self.bends.get(self.done).filter(|bend| bend.from <= now) {
            if now < bend.to {
                let progress = (now - bend.from).as_secs() / (bend.to - bend.from).as_secs();
                return Some((self.hz * libm::pow(bend.hz / self.hz, progress)) as f32);
            }
            (self.hz, self.done) = (bend.hz, self.done + 1);
        }
        Some(self.hz as f32)
    }

    fn describe(&self) -> Description {
        Description::new("pitch").parameter("hz", self.hz)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Around(Vec::new())
    }
}
