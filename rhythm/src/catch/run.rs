//! The catcher's motion and what it catches. They are one thing, as a catch can start a hyper-dash.

use std::sync::Arc;

use wirework::prelude::*;

use super::{Build, Catch, Catcher, DASH, Fall, FruitKind, LEFT, RIGHT, WIDTH};
use crate::rules::{in_turn, past};
use crate::seeded::unseeded;
use crate::units::millis;
use crate::{Event, Events, Happening, Judgement, Press, Timed, Verdict};

/// A hyper-dash that starts at once arrives this early, which leaves time to react.
const HEAD_START: Time = millis(17);

#[derive(Clone, Copy)]
pub struct Hyper {
    pub to: f64,
    pub speed: f64,
}

/// The judge. It also gives the hyper-dash, which the autoplayer steers by.
pub fn run(rules: &Catch) -> Wire![Happening => (Events, Catcher, Option<Hyper>); use<>] {
    let (falls, start) = (rules.falls.clone(), Run::new(rules));
    let lands = |fall: Fall| past(constant(fall.time)) >> constant(fall);
    unseeded(wire!(|happening: Happening| {
        let run = state!(start);
        let landed = step!(in_turn(falls, lands), happening)?;
        let events = landed.into_iter().filter_map(|fall| {
            let verdict = run.land(fall)?;
            Some(Event::new(fall.time, verdict))
        });
        let events = events.collect();
        if let Happening::Press(press) = happening {
            run.steer(press);
        }
        let catcher = Catcher {
            x: run.x_at(happening.song_time()),
            hyper: run.hyper.is_some(),
        };
        Some((events, catcher, run.hyper))
    }))
}

#[derive(Clone)]
struct Run {
    falls: Arc<[Fall]>,
    build: Build,
    /// Where it was at the last press or note. Places are worked out from here, and not summed
    /// step by step, so that the steps cannot matter.
    anchor: (Time, f64),
    down: u32,
    /// Whether the last fruit or droplet was caught. A tiny droplet that is missed does not stop
    /// the hyper-dash that it would start.
    in_stride: bool,
    hyper: Option<Hyper>,
}

impl Run {
    fn new(rules: &Catch) -> Self {
        Self {
            falls: rules.falls.clone(),
            build: rules.build,
            anchor: (Time::ZERO, WIDTH / 2.0),
            down: 0,
            in_stride: true,
            hyper: None,
        }
    }

    fn steer(&mut self, press: Press) {
        self.anchor = (press.time, self.x_at(press.time));
        self.down = press.applied_to(self.down);
    }

    fn land(&mut self, fall: Fall) -> Option<Verdict> {
        let x = self.x_at(fall.time);
        let caught = (fall.fruit.x - x).abs() <= self.build.reach / 2.0;
        if fall.fruit.kind == FruitKind::Banana {
            return caught.then_some(Verdict::Bonus(fall.id));
        }
        self.anchor = (fall.time, x);
        self.in_stride = caught || (self.in_stride && fall.fruit.kind == FruitKind::Tiny);
        self.hyper = fall
            .next
            .filter(|_| self.in_stride && fall.hyper)
            .map(|next| {
                let (to, gap) = (self.falls[next].fruit.x, self.falls[next].time - fall.time);
                let speed = (to - x).abs() / (gap - HEAD_START).max(gap.scaled(0.5)).as_secs();
                Hyper {
                    to,
                    speed: speed.max(self.build.dash),
                }
            });
        Some(match (fall.fruit.kind, caught) {
            (FruitKind::Tiny, _) => Verdict::Minor(fall.id, caught),
            (_, true) => Verdict::Hit(fall.id, Judgement::Perfect, Time::ZERO),
            (_, false) => Verdict::Miss(fall.id),
        })
    }

    fn x_at(&self, time: Time) -> f64 {
        let is_down = |button| self.down & Press::bit(button) != 0;
        let direction = f64::from(is_down(RIGHT)) - f64::from(is_down(LEFT));
        let (mut x, mut seconds) = (self.anchor.1, (time - self.anchor.0).as_secs());
        if let Some(Hyper { to, speed }) =
            self.hyper.filter(|hyper| (hyper.to - x) * direction > 0.0)
        {
            let taken = seconds.min((to - x).abs() / speed);
            (x, seconds) = (x + direction * speed * taken, seconds - taken);
        }
        let speed = if is_down(DASH) {
            self.build.dash
        } else {
            self.build.walk
        };
        (x + direction * speed * seconds).clamp(0.0, WIDTH)
    }
}
