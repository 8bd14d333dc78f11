//! The camera, the particles and the hero's squash.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use wirework::Rect;
use wirework::camera::{Camera, aim, follow, shake};
use wirework::prelude::*;
use wirework_host::prelude::*;

use super::SCREEN;
use crate::rules::{Event, World};

/// How far the camera looks ahead of the hero, and above.
const LEAD: Vec2 = vec2(36.0, -18.0);

#[derive(Clone)]
pub struct Effects {
    pub camera: Camera,
    pub clouds: [Cloud; 3],
    /// How much wider and shorter the hero is.
    pub squash: f32,
}

type Moment = (Arc<World>, bool);

pub fn effects(bounds: Rect) -> Wire![Moment => Effects] {
    let fading = |from: u32, to: u32| {
        Tween::from(rgb(from)).to(rgb(to).with_w(0.0), 1.0, Ease::In(Curve::Quad))
    };
    let dust = Particles::living(0.2..0.4)
        .speed(12.0..45.0)
        .spread(3.0)
        .drag(4.0)
        .size(2.0);
    let sparks = Particles::living(0.25..0.6)
        .speed(25.0..80.0)
        .drag(3.0)
        .size(1.5);
    let wax = Particles::living(0.5..1.1)
        .speed(40.0..150.0)
        .gravity(vec2(0.0, 300.0))
        .size(2.0);
    let clouds = multicast([
        bursts(
            &[Event::Jump, Event::Land, Event::Slam],
            dust.color(fading(0xe8dcc8, 0xb0a090)),
            6,
        )
        .boxed(),
        bursts(
            &[Event::Coin, Event::Checkpoint, Event::Goal],
            sparks.color(fading(0xfff6c0, 0xffa020)),
            10,
        )
        .boxed(),
        bursts(
            &[Event::Death, Event::Stomp, Event::Goal],
            wax.color(fading(0xffffff, 0xff9a3c)),
            20,
        )
        .boxed(),
    ]);
    let kick = first_of(&[(Event::Land, 0.3), (Event::Jump, -0.25)]);
    let settling = |from: f32| {
        Tween::from(from)
            .to(0.0, 0.2, Ease::Out(Curve::Quad))
            .play()
    };
    let squash = never()
        .switch(kick.when(|kick| *kick != 0.0).map(settling))
        .hold(0.0);
    multicast((camera(bounds), clouds, squash)).map(|(camera, clouds, squash)| Effects {
        camera,
        clouds,
        squash,
    })
}

fn camera(bounds: Rect) -> Wire![Moment => Camera] {
    let facing = identity()
        .filter_map(|(world, _): Moment| Some(world.hero?.facing))
        .hold(1.0)
        >> smooth(0.45);
    let focus = on(|(world, _): &Moment| world.focus) >> follow(vec2(6.0, 22.0));
    let path = (focus + facing.map(|facing| LEAD * vec2(facing, 1.0))) >> smooth(0.07);
    let jolts =
        first_of(&[(Event::Death, 4.0), (Event::Slam, 4.0), (Event::Stomp, 1.5)]) >> shake(0.3);
    (path + jolts) >> aim(Camera::new(SCREEN), bounds)
}

/// The events that are new. Those seen in rewinding have had their effects already.
fn events((world, is_rewinding): &Moment) -> &[(Event, Vec2)] {
    if *is_rewinding { &[] } else { &world.events }
}

/// The value of the first of these events that has happened, or 0.
fn first_of(values: &'static [(Event, f32)]) -> Wire![Moment => f32] {
    on(|moment: &Moment| {
        let has_happened =
            |(wanted, _): &&(Event, f32)| events(moment).iter().any(|(event, _)| event == wanted);
        values
            .iter()
            .find(has_happened)
            .map_or(0.0, |(_, value)| *value)
    })
}

fn bursts(causes: &'static [Event], particles: Particles, count: usize) -> Wire![Moment => Cloud] {
    let nozzles = on(|moment: &Moment| {
        let events = events(moment)
            .iter()
            .filter(|(event, _)| causes.contains(event));
        events
            .map(|&(_, at)| Nozzle {
                angle: -FRAC_PI_2,
                ..at.into()
            })
            .collect::<Vec<_>>()
    });
    nozzles >> particles.bursts(count..=count)
}
