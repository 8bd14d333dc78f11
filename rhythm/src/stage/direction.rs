//! Turns a game's orders into a transport for the music, and the act to switch to.

use wirework::music::Transport;
use wirework::{Description, Parts, Setup, Time};

use super::act::{Act, Phase};
use super::controls::Order;
use crate::Ruleset;
use crate::units::millis;

#[derive(Clone)]
pub struct Direction {
    pub transport: Transport,
    pub is_calibrating: bool,
    /// For each play, and for the number of each take.
    seeds: Setup,
}

/// What a step's orders did.
pub struct Changes<R: Ruleset> {
    /// The act to switch to.
    pub next: Option<Act<R>>,
    /// Whether they moved the music.
    pub sought: bool,
    /// Whether they began a play or a calibration, even one that a later order stopped.
    pub began: bool,
}

impl Direction {
    pub fn obey<R: Ruleset>(&mut self, orders: Vec<Order<R>>) -> Changes<R> {
        let (mut next, mut sought, mut began) = (None, false, false);
        for order in orders {
            let mut from = None;
            began |= matches!(order, Order::Play(..) | Order::Calibrate(_));
            match order {
                Order::Stop => next = Some(Act::Rest(Phase::Idle)),
                Order::Load => next = Some(Act::Rest(Phase::Loading)),
                Order::Error(reason) => next = Some(Act::Rest(Phase::Error(reason))),
                Order::Play(play, player) => {
                    (from, self.transport.paused) = (Some(play.lead_in()), false);
                    next = Some(Act::Play(play, player, self.seeds.branch()));
                }
                Order::Calibrate(bpm) => {
                    (from, self.transport.paused) = (Some(millis(-1000)), false);
                    self.transport.rate = 1.0;
                    next = Some(Act::Calibrate(bpm));
                }
                Order::Pause => self.transport.paused = true,
                Order::Resume => self.transport.paused = false,
                Order::Rate(rate) => self.transport.rate = rate,
                Order::Seek(time) => from = Some(time),
            }
            if let Some(from) = from {
                let take = self.seeds.random().bits();
                self.transport = self.transport.with_take(take).with_from(from);
                sought = true;
            }
        }
        if let Some(act) = &next {
            self.is_calibrating = matches!(act, Act::Calibrate(_));
        }
        Changes {
            next,
            sought,
            began,
        }
    }
}

impl Default for Direction {
    fn default() -> Self {
        Self {
            transport: Transport::new(0, Time::ZERO),
            is_calibrating: false,
            seeds: Setup::default(),
        }
    }
}

impl Parts for Direction {
    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
    }

    fn describe_in(&self, parent: Description) -> Description {
        parent
    }
}
