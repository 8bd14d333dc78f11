//! The broad phase, beside testing every pair.

use std::hint::black_box;

use wirework::prelude::*;

use crate::race::race;

pub fn run() {
    let mut random = Random::new(0);
    let [bullets, rocks] = [(10_000, 2.0), (1000, 20.0)].map(|(count, radius)| {
        let mut discs = Pool::of(constant);
        discs.extend((0..count).map(|_| Circle {
            at: random.point(Vec2::splat(4000.0)),
            radius,
        }));
        discs.step(Time::ZERO, ());
        discs
    });
    let (mut collider, all_rocks) = (Collider::default(), rocks.to_vec());
    let every_pair = || {
        let hits = |bullet: &Circle| {
            let touches = |rock: &&Circle| {
                bullet.at.distance_squared(rock.at) < (bullet.radius + rock.radius).powi(2)
            };
            all_rocks.iter().filter(touches).count()
        };
        bullets.values().map(hits).sum::<usize>()
    };
    assert_eq!(collider.pairs(&bullets, &rocks).len(), every_pair());
    let [plain, broad] = race([&mut || _ = black_box(every_pair()), &mut || {
        _ = black_box(collider.pairs(&bullets, &rocks))
    }]);
    println!("| Every pair | `Collider` | Ratio |\n|---|---|---|");
    println!(
        "| {:.2} ms | {:.2} ms | {:.1} |",
        plain / 1e6,
        broad / 1e6,
        plain / broad
    );
}
