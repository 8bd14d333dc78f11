//! Random levels and inputs. What is solid is worked out here from the letters.

use super::*;

const COLUMNS: usize = 12;
const WIDTH: f32 = 16.0 * COLUMNS as f32;

fn level(random: &mut Random) -> Vec<String> {
    let mut letter = |column, row| match (column, row) {
        (5 | 6, 4 | 5) => '.',
        _ if column % (COLUMNS - 1) == 0 || row % 9 == 0 => '#',
        _ => br"#-/\........"[random.below(12)] as char,
    };
    (0..10)
        .map(|row| (0..COLUMNS).map(|column| letter(column, row)).collect())
        .collect()
}

fn is_inside(level: &[String], body: &Mover) -> bool {
    let area = body.area().grown(-0.001);
    let tiles = (0..).zip(level).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .map(move |(x, letter)| (x, y, letter))
    });
    tiles.into_iter().any(|(x, y, letter): (u8, u8, char)| {
        let tile = Rect::new(vec2(x.into(), y.into()) * 16.0, Vec2::splat(16.0));
        let Rect { min, max } = area.shifted(-tile.min);
        tile.overlaps(area)
            && match letter {
                '/' => max.x + max.y > 16.0,
                '\\' => max.y > min.x,
                other => other == '#',
            }
    })
}

/// A body's wandering among two platforms, until it is crushed. `side` is -1 for the mirror image.
fn wander(level: &[String], mut random: Random, side: f32) -> Vec<(Mover, Vec<Platform>)> {
    let space = Space::new(&Terrain::from_text(16.0, &level.join("\n")));
    let flip = vec2(side, 1.0);
    let lift = |x: f32, y| {
        Runner::new(platform(Rect::around(
            vec2(WIDTH / 2.0 + x * side, y),
            vec2(24.0, 8.0),
        )))
    };
    let mut lifts = [
        (lift(-40.0, 60.0), Vec2::ZERO),
        (lift(30.0, 120.0), Vec2::ZERO),
    ];
    let (mut body, mut path) = (standing(WIDTH / 2.0, 90.0), Vec::new());
    while path.len() < 200 && !body.is_crushed() {
        let mut platforms = Vec::new();
        for (lift, offset) in &mut lifts {
            *offset += random.direction() * 3.0 * flip;
            platforms.extend(lift.step(DT, *offset));
        }
        platforms[1] = platforms[1].one_way();
        body.velocity.y += 30.0;
        if random.chance(0.3) {
            let speed = [60.0, 400.0, 9000.0][random.below(3)];
            body.velocity = random.direction() * speed * flip;
        }
        body.dropping = random.chance(0.1);
        space.clone().with(platforms.clone()).slide(&mut body, DT);
        path.push((body, platforms));
    }
    path
}

#[test]
fn a_body_never_ends_inside_a_solid_unless_it_is_crushed() {
    let mut crushes = 0;
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let level = level(&mut random);
        for (step, (body, platforms)) in wander(&level, random, 1.0).into_iter().enumerate() {
            assert!(!is_inside(&level, &body), "seed {seed}, step {step}");
            let is_in_platform = platforms[0].area().overlaps(body.area().grown(-0.001));
            assert!(
                !is_in_platform || body.is_crushed(),
                "seed {seed}, step {step}"
            );
            crushes += u32::from(body.is_crushed());
        }
    }
    assert!((10..200).contains(&crushes), "{crushes}");
}

#[test]
fn a_mirrored_level_gives_the_mirrored_path() {
    let mirror = |letter| match letter {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let level = level(&mut random);
        let mirrored: Vec<String> = level
            .iter()
            .map(|row| row.chars().rev().map(mirror).collect())
            .collect();
        let (path, image) = (
            wander(&level, random.clone(), 1.0),
            wander(&mirrored, random, -1.0),
        );
        assert_eq!(path.len(), image.len(), "seed {seed}");
        for ((body, _), (image, _)) in path.iter().zip(&image) {
            let Rect { min, max } = image.area();
            let expected = Rect {
                min: vec2(WIDTH - max.x, min.y),
                max: vec2(WIDTH - min.x, max.y),
            };
            assert_eq!(body.area(), expected, "seed {seed}");
            assert_eq!(
                (body.wall(), body.is_on_floor()),
                (-image.wall(), image.is_on_floor())
            );
        }
    }
}

#[test]
fn bodies_that_slide_together_never_overlap() {
    let rows = [
        "#############",
        "#...........#",
        "#...........#",
        "#...........#",
        r"#../#\....-.#",
        "#############",
    ];
    let (room, mut random) = (space(&rows), Random::new(1));
    let mut bodies: Vec<_> = (0..45)
        .map(|n| standing(22.0 + (n % 15) as f32 * 11.0, 31.0 + (n / 15) as f32 * 15.0))
        .collect();
    let mut stopped_by_others = 0;
    for _ in 0..300 {
        for body in &mut bodies {
            body.velocity = random.direction() * [100.0, 3000.0][random.below(2)];
        }
        room.slide_all(&mut bodies, DT);
        for (number, body) in bodies.iter().enumerate() {
            assert!(
                bodies[..number]
                    .iter()
                    .all(|other| !other.area().overlaps(body.area()))
            );
            assert!(!is_inside(&rows.map(String::from), body));
            stopped_by_others +=
                u32::from(body.wall() != 0.0 && (110.0..170.0).contains(&body.at().x));
        }
    }
    assert!(stopped_by_others > 100);
}
