//! A million particles, beside a loop over one array for each field.

use std::f32::consts::TAU;
use std::hint::black_box;

use wirework::prelude::*;

use crate::race::race;
use crate::table::head;

const FRAME: Time = Time::from_rate(60).unwrap();
/// They live for two seconds on average.
const PER_SECOND: f64 = 500_000.0;
const GRAVITY: f32 = 98.0;
const DRAG: f32 = 0.5;

#[derive(Default)]
struct Arrays {
    /// x, y, their speeds, age, life and opacity.
    fields: [Vec<f32>; 7],
    random: Random,
}

impl Arrays {
    fn step(&mut self, dt: f32) {
        let kept = (-DRAG * dt).exp();
        let [x, y, dx, dy, age, life, opacity] = &mut self.fields;
        for (places, speeds, pull) in [(x, dx, 0.0), (y, dy, GRAVITY * dt)] {
            for (place, speed) in places.iter_mut().zip(speeds) {
                *speed = *speed * kept + pull;
                *place += *speed * dt;
            }
        }
        for ((age, life), opacity) in age.iter_mut().zip(life).zip(opacity) {
            *age += dt;
            *opacity = 1.0 - *age / *life;
        }
        let mut from = 0;
        while let Some(skipped) = self.fields[6][from..]
            .iter()
            .position(|&opacity| opacity <= 0.0)
        {
            from += skipped;
            self.fields
                .iter_mut()
                .for_each(|field| _ = field.swap_remove(from));
        }
        for _ in 0..(PER_SECOND as f32 * dt) as usize {
            let (sin, cos) = self.random.range(0.0..TAU).sin_cos();
            let (speed, life) = (self.random.range(20.0..200.0), self.random.range(1.0..3.0));
            let values = [0.0, 0.0, cos * speed, sin * speed, 0.0, life, 1.0];
            self.fields
                .iter_mut()
                .zip(values)
                .for_each(|(field, value)| field.push(value));
        }
    }

    fn vertices(&self) -> impl Iterator<Item = [f32; 3]> {
        let [x, y, .., opacity] = &self.fields;
        x.iter()
            .zip(y)
            .zip(opacity)
            .map(|((&x, &y), &opacity)| [x, y, opacity])
    }
}

/// What a renderer does with them.
fn upload(buffer: &mut Vec<[f32; 3]>, vertices: impl Iterator<Item = [f32; 3]>) {
    buffer.clear();
    buffer.extend(vertices);
    black_box(buffer);
}

pub fn run() {
    let kind = Particles::living(1.0..3.0)
        .speed(20.0..200.0)
        .gravity(Vec2::Y * GRAVITY)
        .drag(DRAG.into());
    let mut fountain = Runner::new(kind.emitter(PER_SECOND));
    let (mut arrays, mut ours, mut theirs) = (Arrays::default(), Vec::new(), Vec::new());
    let mut by_wire = || {
        let cloud = fountain.step(FRAME, Some(Nozzle::default())).unwrap();
        upload(
            &mut ours,
            cloud
                .iter()
                .map(|particle| [particle.at.x, particle.at.y, particle.color.w]),
        );
    };
    let mut by_hand = || {
        arrays.step(FRAME.as_secs() as f32);
        upload(&mut theirs, arrays.vertices());
    };
    for _ in 0..200 {
        by_wire();
        by_hand();
    }
    let [wire, hand] = race([&mut by_wire, &mut by_hand]).map(|time| time / 1e6);

    for field in 1..3 {
        let [ours, theirs] = [&ours, &theirs].map(|all| {
            all.iter()
                .map(|vertex| f64::from(vertex[field]))
                .sum::<f64>()
        });
        assert!(
            (ours / theirs - 1.0).abs() < 0.03,
            "the two fountains differ: {ours} and {theirs}"
        );
    }
    head("Particles | Wire | By hand | Ratio");
    println!(
        "| {} | {wire:.1} ms | {hand:.1} ms | {:.2} |",
        ours.len(),
        wire / hand
    );
}
