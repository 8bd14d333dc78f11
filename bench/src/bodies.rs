//! Boxes that run and jump over hills, as many to a hill whatever their number.

use wirework::Rect;
use wirework::bodies::{Mover, Space, Terrain};
use wirework::prelude::*;
use wirework_host::STEP;

use crate::race::race;
use crate::table;

const STEPS: usize = 20;

pub fn run() {
    table::head(
        "Bodies | A step, against tiles | Share of a step | And against each other | Share of a step",
    );
    let counts = [1000, 10_000];
    let [mut a, mut b] = counts.map(|count| stepping(count, false));
    let [mut c, mut d] = counts.map(|count| stepping(count, true));
    let times = race([&mut a, &mut b, &mut c, &mut d]).map(|time| time / STEPS as f64 / 1e9);
    let shown = |seconds: f64| {
        format!(
            "{:.2} ms | {:.0} %",
            seconds * 1e3,
            100.0 * seconds / STEP.as_secs()
        )
    };
    for (index, count) in counts.into_iter().enumerate() {
        println!(
            "| {count} | {} | {} |",
            shown(times[index]),
            shown(times[index + 2])
        );
    }
}

fn stepping(count: usize, together: bool) -> impl FnMut() {
    let rows = ["#.........", "#......--.", r"#../#\....", "##########"]
        .map(|row| row.repeat(count / 5) + "#");
    let (space, mut random) = (
        Space::new(&Terrain::from_text(16.0, &rows.join("\n"))),
        Random::new(1),
    );
    let start = |n: usize| vec2((n / 5 * 160 + n % 5 * 28 + 20) as f32, 0.0);
    let mut bodies: Vec<_> = (0..count)
        .map(|n| Mover::new(Rect::new(start(n), vec2(10.0, 14.0))))
        .collect();
    move || {
        for _ in 0..STEPS {
            for body in &mut bodies {
                body.velocity.y += 7.0;
                if body.is_on_floor() && body.velocity.x == 0.0 {
                    body.velocity = vec2(random.range(-120.0..120.0), random.range(-200.0..0.0));
                }
            }
            match together {
                true => space.slide_all(&mut bodies, STEP),
                false => bodies.iter_mut().for_each(|body| space.slide(body, STEP)),
            }
        }
    }
}
