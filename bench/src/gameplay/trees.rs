//! The logic as bonsai-bt's behaviour trees.

use bonsai_bt::Behavior::{Action, Sequence, Wait, WaitForever, WhenAll, While};
use bonsai_bt::{BT, Event, RUNNING, Status, UpdateArgs};
use wirework::prelude::{Time, Vec2};
use wirework_examples::boss::Act;

use super::Logic;

fn update(dt: Time) -> Event {
    UpdateArgs { dt: dt.as_secs() }.into()
}

/// An action that takes no time, and waits until `done`.
fn until(done: bool, dt: f64) -> (Status, f64) {
    if done { (Status::Success, dt) } else { RUNNING }
}

/// The blackboard is its position and velocity.
pub struct Spark(BT<(), (Vec2, Vec2)>);

impl Spark {
    pub fn new((at, velocity, life): (Vec2, Vec2, f64)) -> Self {
        Self(BT::new(
            While(Box::new(Wait(life)), vec![Action(())]),
            (at, velocity),
        ))
    }
}

impl Logic<(), Vec2> for Spark {
    fn step(&mut self, dt: Time, (): ()) -> Option<Vec2> {
        self.0.tick(&update(dt), &mut |args, (at, velocity)| {
            *at += *velocity * args.dt as f32;
            RUNNING
        })?;
        Some(self.0.blackboard().0)
    }
}

#[derive(Clone)]
enum Trigger {
    Press,
    Release,
}

pub struct Gun(BT<Trigger, ()>);

impl Gun {
    pub fn new() -> Self {
        let cool_down = WhenAll(vec![Wait(0.05), Action(Trigger::Release)]);
        Self(BT::new(
            While(
                Box::new(WaitForever),
                vec![Action(Trigger::Press), cool_down],
            ),
            (),
        ))
    }
}

impl Logic<bool, bool> for Gun {
    fn step(&mut self, dt: Time, held: bool) -> Option<bool> {
        let mut fired = false;
        self.0.tick(&update(dt), &mut |args, ()| match args.action {
            Trigger::Press => {
                fired |= held;
                until(held, args.dt)
            }
            Trigger::Release => until(!held, args.dt),
        });
        fired.then_some(true)
    }
}

#[derive(Clone)]
enum Deed {
    Do(Act),
    Roar,
    Spin,
    FallTo(f32),
}

/// The blackboard is how long it has spun.
pub struct Boss(BT<Deed, f64>);

impl Boss {
    pub fn new() -> Self {
        let every = |period, deed| vec![Wait(period), Action(deed)];
        let above = |share, body| While(Box::new(Action(Deed::FallTo(share))), body);
        let burst = While(Box::new(Wait(0.31)), every(0.1, Deed::Do(Act::Aim)));
        let phases = vec![
            above(0.66, vec![burst, Wait(0.99)]),
            While(Box::new(Wait(1.5)), vec![Action(Deed::Roar)]),
            above(0.33, every(0.8, Deed::Do(Act::Ring))),
            above(0.0, every(0.1, Deed::Spin)),
        ];
        Self(BT::new(Sequence(phases), 0.0))
    }
}

impl Logic<f32, Act> for Boss {
    fn step(&mut self, dt: Time, health: f32) -> Option<Act> {
        let mut act = Act::Wait;
        self.0.tick(&update(dt), &mut |args, spun| {
            match *args.action {
                Deed::FallTo(share) => return until(health <= share, args.dt),
                Deed::Do(deed) => act = deed,
                Deed::Roar => act = Act::Roar,
                Deed::Spin => {
                    *spun += 0.1;
                    act = Act::Spiral(*spun);
                }
            }
            until(act != Act::Roar, args.dt)
        })?;
        Some(act)
    }
}
