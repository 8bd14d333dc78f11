mod properties;

use wirework::Rect;
use wirework::bodies::*;
use wirework::prelude::*;

const DT: Time = Time::from_rate(64).unwrap();
const SIZE: Vec2 = vec2(10.0, 14.0);

fn space(rows: &[&str]) -> Space {
    Space::new(&Terrain::from_text(16.0, &rows.join("\n")))
}

fn standing(x: f32, feet: f32) -> Mover {
    Mover::new(Rect::around(vec2(x, feet - SIZE.y / 2.0), SIZE))
}

/// Each step of a run under gravity. A speed of 64 is a unit a step.
fn run(space: &Space, mut body: Mover, speed: f32, steps: usize) -> Vec<Mover> {
    let step = |_| {
        body.velocity = vec2(speed, body.velocity.y + 16.0);
        space.slide(&mut body, DT);
        body
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_body_runs_over_the_joins_of_tiles_at_full_speed() {
    let floor = space(&["", "##--####"]);
    // The first has a side exactly on a join, and the second its middle.
    for start in [11.0, 16.0] {
        for (step, body) in (1..).zip(run(&floor, standing(start, 16.0), 64.0, 100)) {
            assert_eq!(body.at(), vec2(start + step as f32, 9.0));
            assert!(body.is_on_floor() && body.wall() == 0.0);
        }
    }
}

#[test]
fn nothing_is_passed_through_at_any_speed() {
    let thin = |area| Terrain::new(Vec2::splat(16.0), [Block::new(area)]);
    let wall = Space::new(&thin(Rect::new(vec2(500.0, -1e5), vec2(0.25, 2e5))));
    let floor = Space::new(&thin(Rect::new(vec2(-1e5, 500.0), vec2(2e5, 0.25))));
    for speed in [4e4, 1e6, 1e12, f32::INFINITY] {
        let mut body = standing(0.0, 0.0).moving(vec2(speed, 1e4));
        wall.slide(&mut body, DT);
        assert_eq!((body.area().max.x, body.velocity.x), (500.0, 0.0));
        let mut body = standing(0.0, 0.0).moving(vec2(1e4, speed));
        floor.slide(&mut body, DT);
        assert_eq!((body.area().max.y, body.is_on_floor()), (500.0, true));
    }
    let mut lost = standing(0.0, 0.0).moving(Vec2::NAN);
    wall.slide(&mut lost, DT);
    assert_eq!(lost.area(), standing(0.0, 0.0).area());
}

#[test]
fn a_fast_slanting_move_does_not_go_round_what_is_in_its_way() {
    let cup = space(&["", "", "", "", "....#.#", "....###"]);
    let mut body = standing(48.0, 32.0).moving(vec2(64.0, 64.0) * 100.0);
    cup.slide(&mut body, DT);
    assert!(body.area().max.y < 132.0, "{:?}", body.area());
}

#[test]
fn a_body_keeps_its_feet_on_a_hill() {
    let hill = space(&[r"", r"../#\", r"./###\", r"########"]);
    for speed in [64.0, 640.0] {
        for body in run(
            &hill,
            standing(5.0, 48.0),
            speed,
            (110.0 * 64.0 / speed) as usize,
        ) {
            let Rect { min, max } = body.area();
            let ground = (64.0 - max.x).max(min.x - 48.0).clamp(16.0, 48.0);
            assert_eq!((max.y, body.is_on_floor()), (ground, true), "{min}");
        }
    }
}

#[test]
fn a_slope_that_meets_a_wall_or_a_ceiling_stops_the_body() {
    let to_wall = run(
        &space(&["..#", "./#", "###"]),
        standing(5.0, 32.0),
        200.0,
        40,
    )[39];
    assert_eq!(
        (to_wall.area().max, to_wall.wall()),
        (vec2(32.0, 16.0), 1.0)
    );
    let wedged = run(
        &space(&["###", "./#", "###"]),
        standing(5.0, 32.0),
        200.0,
        40,
    )[39];
    assert_eq!((wedged.area().max, wedged.wall()), (vec2(18.0, 30.0), 1.0));
}

/// Three tiles of one-way slope, from (16, 48) up to (64, 0), over a floor.
fn stairs() -> Space {
    let piece = |n: f32| {
        let foot = vec2(16.0 + 16.0 * n, 48.0 - 16.0 * n);
        Block::polygon(&[foot, foot + vec2(16.0, -16.0), foot + vec2(16.0, 0.0)])[0].one_way()
    };
    let floor = Block::new(Rect::new(vec2(-100.0, 48.0), vec2(300.0, 8.0)));
    Space::new(&Terrain::new(
        Vec2::splat(16.0),
        [piece(0.0), piece(1.0), piece(2.0), floor],
    ))
}

#[test]
fn a_one_way_slope_is_climbed_from_its_foot_and_passed_from_behind() {
    for body in run(&stairs(), standing(5.0, 48.0), 100.0, 34) {
        assert_eq!(body.area().max.y, (64.0 - body.area().max.x).min(48.0));
    }
    let behind = run(&stairs(), standing(80.0, 48.0), -64.0, 80)[79];
    assert_eq!(behind.area(), standing(0.0, 48.0).area());
    // Its feet clear the corner of the first piece, but not the second.
    let short_jump = run(&stairs(), standing(34.0, 30.0), 0.0, 60)[59];
    assert_eq!(short_jump.area().max.y, 48.0);
}

#[test]
fn a_one_way_platform_above_the_feet_changes_no_walk_or_low_jump() {
    let floor = Block::new(Rect::new(vec2(-200.0, 0.0), vec2(400.0, 8.0)));
    let bare = Space::new(&Terrain::new(Vec2::splat(16.0), [floor]));
    // The jump rises 7 units.
    for (height, jump) in [
        (0.01, 0.0),
        (2.0, 0.0),
        (13.9, -128.0),
        (14.0, -128.0),
        (14.1, -128.0),
    ] {
        let ledge = Block::new(Rect::new(vec2(-8.0, -height), Vec2::splat(16.0))).one_way();
        let with_ledge = Space::new(&Terrain::new(Vec2::splat(16.0), [floor, ledge]));
        for side in [-1.0, 1.0] {
            let body = standing(16.0 * side, 0.0).moving(vec2(0.0, jump));
            assert_eq!(
                run(&with_ledge, body, -64.0 * side, 50),
                run(&bare, body, -64.0 * side, 50)
            );
        }
    }
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() {
    let ledge = space(&["", "-", "", "#"]);
    let mut body = run(
        &ledge,
        standing(8.0, 48.0).moving(vec2(0.0, -320.0)),
        0.0,
        60,
    )[59];
    assert_eq!((body.area().max.y, body.is_on_floor()), (16.0, true));
    body.dropping = true;
    assert_eq!(run(&ledge, body, 0.0, 60)[59].area().max.y, 48.0);
}

/// A body after a platform has gone by `each` for so many steps.
fn beside(
    space: &Space,
    area: Rect,
    each: Vec2,
    one_way: bool,
    mut body: Mover,
    steps: usize,
) -> Mover {
    let mut lift = Runner::new(platform(area));
    for step in 1..=steps {
        let lift = lift.step(DT, each * step as f32).unwrap();
        body.velocity.y += 16.0;
        space
            .clone()
            .with([if one_way { lift.one_way() } else { lift }])
            .slide(&mut body, DT);
        if body.is_crushed() {
            break;
        }
    }
    body
}

#[test]
fn a_platform_carries_its_rider_every_way_at_any_speed() {
    let area = Rect::new(vec2(-16.0, 0.0), vec2(32.0, 2.0));
    for way in [
        vec2(1.0, 0.0),
        vec2(-1.0, -1.0),
        vec2(0.0, 1.0),
        vec2(1.0, 1.0),
    ] {
        for (speed, one_way) in [(0.25, true), (0.25, false), (100.0, true), (100.0, false)] {
            let rider = beside(
                &Space::default(),
                area,
                way * speed,
                one_way,
                standing(0.0, 0.0),
                20,
            );
            assert_eq!(
                rider.area(),
                standing(0.0, 0.0).area().shifted(way * speed * 20.0)
            );
            assert!(rider.is_on_floor() && !rider.is_crushed());
        }
    }
}

#[test]
fn a_platform_pushes_and_a_crush_is_reported() {
    let (room, ram) = (
        space(&["....#", "#####"]),
        Rect::new(vec2(0.0, 4.0), Vec2::splat(8.0)),
    );
    let pushed = beside(&room, ram, Vec2::X, false, standing(20.0, 16.0), 46);
    assert_eq!((pushed.area().max.x, pushed.is_crushed()), (64.0, false));
    assert!(beside(&room, ram, Vec2::X, false, standing(20.0, 16.0), 47).is_crushed());
    assert!(beside(&room, ram, Vec2::X * 500.0, false, standing(20.0, 16.0), 1).is_crushed());

    let (roof, lift) = (space(&["#"]), Rect::new(vec2(0.0, 40.0), vec2(16.0, 2.0)));
    let rider = |one_way| beside(&roof, lift, Vec2::NEG_Y, one_way, standing(8.0, 40.0), 20);
    assert!(rider(false).is_crushed() && !rider(true).is_crushed());
}

#[test]
fn a_trigger_notices_a_body_that_passes_in_one_step_but_not_one_that_goes_by() {
    let mut body = standing(0.0, 0.0).moving(Vec2::splat(6400.0));
    Space::default().slide(&mut body, DT);
    let spot = |x, y| Rect::new(vec2(x, y), Vec2::ONE);
    assert!(body.crossed(spot(50.0, 45.0)) && !body.crossed(spot(80.0, 20.0)));
    let spikes = |at| Terrain::new(Vec2::splat(16.0), [Block::new(at)]);
    assert!(
        spikes(spot(50.0, 45.0)).is_crossed_by(&body)
            && !spikes(spot(80.0, 20.0)).is_crossed_by(&body)
    );
    let crossings = trigger(spot(50.0, 45.0)).trace(DT, [body, body]);
    assert_eq!(crossings, [Crossing::Entered, Crossing::Left].map(Some));
}

#[test]
fn a_ray_gives_the_first_surface_and_its_normal() {
    let space = space(&["", "-./", "###"])
        .with([Platform::new(Rect::new(vec2(90.0, 0.0), Vec2::splat(8.0)))]);
    let ray = |from, to| {
        space
            .ray(from, to)
            .map(|hit| (hit.at, (hit.normal * 100.0).round()))
    };
    assert_eq!(
        ray(vec2(40.0, -1e6), vec2(40.0, 1e6)),
        Some((vec2(40.0, 24.0), vec2(-71.0, -71.0)))
    );
    assert_eq!(
        ray(vec2(8.0, 0.0), vec2(8.0, 99.0)),
        Some((vec2(8.0, 16.0), vec2(0.0, -100.0)))
    );
    assert_eq!(ray(vec2(8.0, 30.0), vec2(8.0, 0.0)), None);
    assert_eq!(
        ray(vec2(200.0, 4.0), vec2(0.0, 4.0)),
        Some((vec2(98.0, 4.0), vec2(100.0, 0.0)))
    );
    // Down the join of two tiles, and from inside one.
    assert_eq!(
        ray(vec2(32.0, 99.0), vec2(32.0, 0.0)),
        Some((vec2(32.0, 48.0), vec2(0.0, 100.0)))
    );
    assert_eq!(
        ray(vec2(8.0, 40.0), vec2(8.0, 0.0)),
        Some((vec2(8.0, 40.0), Vec2::ZERO))
    );
}
