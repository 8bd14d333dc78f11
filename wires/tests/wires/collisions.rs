use wirework::prelude::*;

fn discs(circles: &[Circle]) -> Pool<Circle, impl Node<In = (), Out = Circle> + use<>> {
    let mut discs = Pool::of(constant);
    discs.extend(circles.iter().copied());
    discs.step(Time::ZERO, ());
    discs
}

#[test]
fn the_broad_phase_finds_what_testing_every_pair_does() {
    let (field, mut found) = (vec2(400.0, 300.0), 0);
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut scatter = || {
            let (count, largest) = (random.below(60), [0.0, 3.0, 30.0, 70.0][random.below(4)]);
            discs(
                &(0..count)
                    .map(|_| Circle {
                        at: random.point(field * 2.0) - 100.0,
                        radius: random.range(0.0..largest),
                    })
                    .collect::<Vec<_>>(),
            )
        };
        let (first, second) = (scatter(), scatter());
        for wraps in [false, true] {
            let gap = |by: Vec2| {
                if wraps {
                    by - (by / field).round() * field
                } else {
                    by
                }
            };
            let every = first
                .iter()
                .flat_map(|a| second.iter().map(move |b| (a, b)));
            let touching =
                every.filter(|((_, a), (_, b))| gap(a.at - b.at).length() < a.radius + b.radius);
            let expected: Vec<_> = touching.map(|((a, _), (b, _))| (a, b)).collect();
            let mut collider = if wraps {
                Collider::wrapping(field)
            } else {
                Collider::default()
            };
            assert_eq!(collider.pairs(&first, &second), expected, "seed {seed}");
            found += expected.len();
        }
    }
    assert!(found > 10_000);
}

#[test]
fn one_shot_breaks_one_rock() {
    let at = |x| Circle {
        at: Vec2::X * x,
        radius: 5.0,
    };
    let (mut shots, mut rocks) = (
        discs(&[at(0.0), at(1.0), at(2.0)]),
        discs(&[at(4.0), at(3.0)]),
    );
    assert_eq!(
        Collider::default().crashes(&mut shots, &mut rocks),
        [(at(0.0), at(4.0)), (at(1.0), at(3.0))]
    );
    assert_eq!((shots.to_vec(), rocks.len()), (vec![at(2.0)], 0));
}

#[test]
fn wild_positions_and_sizes_do_not_hang_it() {
    let circle = |y, radius| Circle {
        at: Vec2::Y * y,
        radius,
    };
    let specks = discs(&[
        circle(-1e15, 0.0),
        circle(0.0, 0.0),
        circle(1e15, 0.0),
        circle(f32::NAN, 1.0),
    ]);
    assert_eq!(
        Collider::default()
            .pairs(&discs(&[circle(0.0, 1e18)]), &specks)
            .len(),
        3
    );
}
