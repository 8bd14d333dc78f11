//! What moves but cannot be hit. A scene holds it, so that it pauses and rewinds with the rules.

use std::f32::consts::PI;
use std::sync::Arc;

use serde::Serialize;
use wirework::prelude::*;

use crate::rules::{Event, World};

/// Particles, and the other things that only show.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Effects {
    /// Debris, wreckage and exhaust.
    pub clouds: [Cloud; 3],
    /// Where the ship has been.
    pub wake: Trail<Vec2, 16>,
    /// How far the field is knocked aside.
    pub shake: Vec2,
    /// How strongly the wave's number shows, from 0 to 1.
    pub banner: f32,
    /// Whether a life has just been won.
    pub extra_life: bool,
    /// Seconds of play, for things that blink.
    pub clock: f64,
}

pub fn effects() -> Wire![Arc<World> => Effects] {
    let clouds = multicast([debris().boxed(), wreckage().boxed(), exhaust().boxed()]);
    let ship = identity().filter_map(|world: Arc<World>| Some(world.ship?.body.at));
    let wake = (ship.throttle(0.025) >> trail()).hold(Trail::default());
    let wave = on(|world: &Arc<World>| world.tally.wave) >> changed();
    let fade = Tween::from(1.0).wait(1.0).to(0.0, 1.0, Ease::Linear).play();
    let banner = never().switch_on(wave, fade).hold(0.0);
    let won =
        on(|world: &Arc<World>| world.tally.lives() + world.tally.deaths) >> changed() >> not_yet();
    multicast((clouds, wake, shake(), banner, won.optional(), time())).map(
        |(clouds, wake, shake, banner, won, clock)| Effects {
            clouds,
            wake,
            shake,
            banner,
            extra_life: won.is_some(),
            clock,
        },
    )
}

fn fading(from: Vec4, to: Vec4) -> Tween<Vec4> {
    Tween::from(from).to(to.with_w(0.0), 1.0, Ease::Linear)
}

fn places(world: &World, pick: fn(&Event) -> Option<Vec2>) -> Vec<Nozzle> {
    world
        .events
        .iter()
        .filter_map(pick)
        .map(Nozzle::from)
        .collect()
}

fn debris() -> Wire![Arc<World> => Cloud] {
    let blast = |&(Event::Blast(at, _) | Event::Death(at)): &Event| Some(at);
    let sparks = Particles::living(0.5..2.0).speed(15.0..150.0).drag(1.5);
    let sparks = sparks.color(fading(
        vec4(1.0, 0.95, 0.75, 1.0),
        vec4(1.0, 0.35, 0.1, 1.0),
    ));
    on(move |world: &Arc<World>| places(world, blast))
        >> sparks
            .size(Tween::from(3.0).to(1.0, 1.0, Ease::Linear))
            .bursts(12..=20)
}

fn wreckage() -> Wire![Arc<World> => Cloud] {
    let death = |event: &Event| match *event {
        Event::Death(at) => Some(at),
        Event::Blast(..) => None,
    };
    let shards = Particles::living(1.0..3.0)
        .speed(20.0..260.0)
        .drag(1.2)
        .size(2.5);
    let shards = shards.color(fading(Vec4::ONE, vec4(0.1, 0.7, 1.0, 1.0)));
    on(move |world: &Arc<World>| places(world, death)) >> shards.bursts(70..=90)
}

fn exhaust() -> Wire![Arc<World> => Cloud] {
    let nozzle = on(|world: &Arc<World>| {
        let ship = world.ship.filter(|ship| ship.thrusting)?;
        let at = ship.body.at - Vec2::from_angle(ship.heading) * 9.0;
        Some(Nozzle {
            at,
            angle: ship.heading + PI,
            velocity: ship.body.velocity,
        })
    });
    let flame = Particles::living(0.15..0.45)
        .speed(90.0..170.0)
        .spread(0.6)
        .size(2.5);
    nozzle
        >> flame
            .color(fading(vec4(1.0, 0.9, 0.5, 1.0), vec4(1.0, 0.2, 0.1, 1.0)))
            .emitter(140.0)
}

fn shake() -> Wire![Arc<World> => Vec2] {
    let strength = |event: &Event| match event {
        Event::Blast(_, size) => 5.0 / (*size + 1) as f32,
        Event::Death(_) => 14.0,
    };
    let jolt = identity()
        .filter_map(move |world: Arc<World>| world.events.iter().map(strength).reduce(f32::max));
    let dying = jolt.map(|jolt| {
        Tween::from(jolt)
            .to(0.0, 0.45, Ease::Out(Curve::Quad))
            .play()
    });
    never().switch(dying).hold(0.0) * time().map(|now| Vec2::from_angle((now * 70.0) as f32))
}
