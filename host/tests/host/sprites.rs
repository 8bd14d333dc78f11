use std::f32::consts::FRAC_PI_2;

use wirework::Rect;
use wirework::camera::Camera;
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{Font, Sprite};

const SIZE: Vec2 = vec2(64.0, 48.0);
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn image(size @ [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let bytes: Vec<_> = (0..width * height)
        .flat_map(|n| pixel(n % width, n / width))
        .collect();
    Image::from_pixels(size, &bytes).unwrap()
}

/// A green tile among red ones.
fn tile() -> Sprite {
    let sheet = image([48, 48], |x, y| {
        if (x / 16, y / 16) == (1, 1) {
            GREEN
        } else {
            RED
        }
    });
    Sprite::new(&sheet).cells([16, 16])[4].clone()
}

fn picture(scale: f32, draw: impl FnOnce(&mut Frame)) -> Picture {
    Picture::of(&Frame::drawn(BLACK, draw), SIZE, scale)
}

/// The smallest rectangle around what is not black.
fn drawn(picture: &Picture) -> Option<Rect> {
    let [width, height] = picture.size();
    let lit = (0..width * height)
        .map(|n| (n % width, n / width))
        .filter(|&(x, y)| picture.pixel(x, y) != Some([0; 3]));
    let pixels = lit.map(|(x, y)| Rect::new(vec2(x as f32, y as f32), Vec2::ONE));
    pixels.reduce(|a, b| Rect {
        min: a.min.min(b.min),
        max: a.max.max(b.max),
    })
}

#[test]
fn things_that_touch_show_no_seam_and_no_neighbour_in_the_sheet() {
    let (tile, plain, mut random) = (tile(), image([5, 5], |_, _| GREEN), Random::new(1));
    for round in 0..300 {
        let at = match round % 2 {
            0 => random.point(Vec2::splat(16.0)),
            _ => (random.point(Vec2::splat(64.0))).round() / 4.0,
        };
        let (side, zoom) = (
            [16.0, 21.3, 7.5][round % 3],
            [1.0, 1.5, random.range(0.7..5.0)][round / 3 % 3],
        );
        let camera = Camera::new(SIZE).looking_at(at).zoomed(zoom);
        let picture = picture([1.0, 1.25][round / 9 % 2], |frame| {
            frame.through(camera, |frame| {
                for n in 0..400 {
                    let area = Rect::new(
                        vec2((n % 20 - 10) as f32, (n / 20 - 10) as f32) * side,
                        Vec2::splat(side),
                    );
                    let tile = tile.clone().sized(area.size());
                    match random.below(4) {
                        0 => frame.sprite(&tile, area.center()),
                        1 => frame.sprite(&tile.smooth().anchored(Vec2::ZERO), area.min),
                        2 => frame.image(&plain, area.center(), area.size(), 0.0, 1.0),
                        _ => frame.rect(area.min, area.size(), rgb(0x00ff00)),
                    }
                }
            })
        });
        assert!(
            picture.bytes().chunks(4).all(|pixel| pixel == GREEN),
            "round {round}"
        );
    }
}

#[test]
fn a_pattern_fills_its_area_and_no_more() {
    let area = Rect::new(vec2(3.0, 5.0), vec2(50.0, 30.0));
    let picture = picture(1.0, |frame| {
        frame.pattern(&tile().scaled(0.37), vec2(-999.3, 0.4), area)
    });
    assert_eq!(drawn(&picture), Some(area));
    assert_eq!(
        picture
            .bytes()
            .chunks(4)
            .filter(|pixel| *pixel == GREEN)
            .count(),
        1500
    );
}

#[test]
fn a_slow_camera_moves_by_screen_pixels_and_what_it_follows_stays_still() {
    let tile = tile().scaled(0.25);
    let seen = |step: u8, follows| {
        let at = vec2(1000.0 + f32::from(step) * 0.05, 700.0);
        let camera = Camera::new(SIZE).zoomed(4.0).looking_at(at);
        let place = if follows { at } else { vec2(1002.0, 700.0) };
        drawn(&picture(1.0, |frame| {
            frame.through(camera, |frame| frame.sprite(&tile, place))
        }))
        .unwrap()
    };
    for step in 0..60 {
        assert_eq!(
            seen(step, true),
            Rect::around(SIZE / 2.0, Vec2::splat(16.0))
        );
        let left = (32.0 - f32::from(step) * 0.2).round();
        assert_eq!(
            seen(step, false),
            Rect::new(vec2(left, 16.0), Vec2::splat(16.0))
        );
    }
}

#[test]
fn tint_and_opacity_blend_as_the_sum_says_on_any_path() {
    let pixel = |x: u32, y: u32| {
        [x * 9, 200, y * 20, (x * 37 + y * 11) % 400].map(|part| part.min(255) as u8)
    };
    let (tint, under) = (vec4(1.0, 0.5, 0.8, 0.9), vec3(40.0, 90.0, 250.0));
    let sprite = Sprite::new(&image([27, 12], pixel)).anchored(Vec2::ZERO);
    for (tint, angle) in [(WHITE, 0.0), (tint, 0.0), (tint, 1e-9)] {
        let sprite = sprite.clone().tinted(tint).turned(angle);
        let picture = Picture::of(
            &Frame::drawn((under / 255.0).extend(1.0), |frame| {
                frame.sprite(&sprite, vec2(-2.0, 0.0))
            }),
            SIZE,
            1.0,
        );
        for (x, y) in (0..25 * 12).map(|n| (n % 25, n / 25)) {
            let top = Vec4::from(pixel(x + 2, y).map(f32::from)) * tint;
            let expected = under.lerp(top.truncate(), top.w / 255.0);
            let found = Vec3::from(picture.pixel(x, y).unwrap().map(f32::from));
            assert!(found.abs_diff_eq(expected, 2.0), "{found} for {expected}");
        }
    }
}

#[test]
fn a_sprite_is_flipped_and_turned_about_its_anchor() {
    let bar =
        Sprite::new(&image([8, 2], |x, _| if x == 0 { RED } else { GREEN })).anchored(Vec2::ZERO);
    let shown = |sprite: Sprite, red: [u32; 2]| {
        let picture = picture(1.0, |frame| frame.sprite(&sprite, vec2(20.0, 20.0)));
        assert_eq!(picture.pixel(red[0], red[1]), Some([255, 0, 0]));
        drawn(&picture).unwrap()
    };
    assert_eq!(
        shown(bar.clone().flipped(true, true), [19, 19]),
        Rect::new(vec2(12.0, 18.0), vec2(8.0, 2.0))
    );
    assert_eq!(
        shown(bar.turned(FRAC_PI_2), [19, 20]),
        Rect::new(vec2(18.0, 20.0), vec2(2.0, 8.0))
    );
}

#[test]
fn a_smooth_sprite_runs_straight_from_one_pixel_to_the_next() {
    let ramp = Sprite::new(&image([2, 1], |x, _| [200 * x as u8, 0, 0, 255]))
        .sized(vec2(20.0, 4.0))
        .anchored(Vec2::ZERO);
    let reds = |sprite: Sprite| {
        let picture = picture(1.0, |frame| frame.sprite(&sprite, Vec2::ZERO));
        [0, 5, 9, 12, 19].map(|x| picture.pixel(x, 0).unwrap()[0])
    };
    assert_eq!(
        (reds(ramp.clone()), reds(ramp.smooth())),
        ([0, 0, 0, 200, 200], [0, 10, 90, 150, 200])
    );
}

#[test]
fn a_large_sprite_is_the_same_before_and_after_it_is_remembered() {
    let noise = Sprite::new(&image([31, 17], |x, y| {
        [x * y * 7, x * 8, y * 15, x * y].map(|part| part as u8)
    }));
    let frame = Frame::drawn(WHITE, |frame| {
        frame.sprite(&noise.smooth().scaled(29.3), vec2(40.0, 9.0))
    });
    let mut picture = Picture::of(&frame, SIZE, 1.0);
    let first = picture.bytes().to_vec();
    picture.redraw(&frame);
    assert!(picture.bytes() == first && first[..4] != first[first.len() - 4..]);
}

#[test]
fn a_higher_layer_covers_a_lower_whatever_the_order() {
    let fill =
        |frame: &mut Frame, width, color| frame.rect(Vec2::ZERO, vec2(width, 1.0), rgb(color));
    let picture = picture(1.0, |frame| {
        frame.layer(1, |frame| fill(frame, 1.0, 1));
        fill(frame, 3.0, 3);
        frame.layer(-1, |frame| fill(frame, 4.0, 4));
        fill(frame, 2.0, 2);
    });
    assert_eq!(
        [0, 1, 2, 3].map(|x| picture.pixel(x, 0).unwrap()[2]),
        [1, 2, 3, 4]
    );
}

#[test]
fn every_kind_of_shape_is_clipped() {
    let shapes: [&dyn Fn(&mut Frame); 6] = [
        &|frame| frame.circle(Vec2::ZERO, 99.0, WHITE),
        &|frame| frame.line([Vec2::ZERO, SIZE], 99.0, WHITE),
        &|frame| frame.rect(-SIZE, SIZE * 3.0, WHITE),
        &|frame| frame.text("█", SIZE / 2.0, 200.0, Align::Center, WHITE),
        &|frame| frame.sprite(&tile().scaled(9.0), Vec2::ZERO),
        &|frame| frame.sprite(&tile().scaled(9.0).turned(1.0), Vec2::ZERO),
    ];
    for draw in shapes {
        let picture = picture(2.0, |frame| {
            frame.clipped(Rect::new(vec2(4.0, 6.0), vec2(20.0, 20.0)), |frame| {
                frame.shifted(vec2(10.0, 0.0), |frame| {
                    frame.clipped(Rect::new(Vec2::ZERO, vec2(99.0, 9.0)), draw)
                });
                frame.clipped(Rect::new(SIZE, SIZE), draw);
            });
        });
        assert_eq!(
            drawn(&picture),
            Some(Rect {
                min: vec2(20.0, 12.0),
                max: vec2(48.0, 18.0)
            })
        );
    }
}

#[test]
fn wild_numbers_do_not_panic_or_hang() {
    for wild in [f32::NAN, f32::INFINITY, -1e30, 1e30, 1e9, 1e-30, 0.0, -1.0] {
        let (at, area) = (Vec2::splat(wild), Rect::new(Vec2::ZERO, SIZE));
        let sprites = [
            tile().scaled(wild),
            tile().turned(wild),
            tile().turned(1.0).scaled(wild),
            tile().faded(wild),
            tile().anchored(at),
        ];
        let picture = picture(1.0, |frame| {
            for sprite in sprites.iter().chain([&tile().part([99, 0], [9, 9])]) {
                frame.sprite(sprite, at);
                frame.sprite(sprite, Vec2::ZERO);
                frame.pattern(sprite, at, area);
                frame.through(Camera::new(SIZE).zoomed(wild), |frame| {
                    frame.pattern(sprite, Vec2::ZERO, area)
                });
                frame.clipped(Rect::new(at, at), |frame| {
                    frame.circle(Vec2::ZERO, 9.0, WHITE)
                });
            }
        });
        assert!(
            picture
                .bytes()
                .chunks(4)
                .all(|pixel| pixel[3] == 255 && pixel[0] == pixel[2])
        );
    }
}

#[test]
fn text_in_a_font_of_the_games_own_is_as_wide_as_it_measures() {
    let font = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    assert!(font.measure("iiii", 20.0).x < font.measure("MM", 20.0).x);
    let picture = picture(1.0, |frame| {
        frame.in_font(&font, |frame| {
            frame.text("_i_", vec2(60.0, 20.0), 40.0, Align::Right, WHITE)
        })
    });
    let area = drawn(&picture).unwrap();
    assert!(
        (area.size().x - font.measure("_i_", 40.0).x).abs() < 2.0
            && (area.max.x - 60.0).abs() < 2.0
    );
    assert!(Font::from_bytes(&epaint_default_fonts::UBUNTU_LIGHT[..100]).is_err());
}

#[test]
fn wrapping_keeps_every_word_and_paragraph() {
    let font = Font::default();
    let wrapped =
        |text, letters: f32| font.wrap(text, 10.0, font.measure("x", 10.0).x * (letters + 0.5));
    assert_eq!(
        wrapped("a bb ccc  dddddddd\r\n\r\ne", 4.0),
        "a bb\nccc\ndddd\ndddd\n\ne"
    );
    assert_eq!(
        (wrapped("日本語", 4.0), wrapped("ab", -1.0)),
        ("日本\n語".into(), "a\nb".into())
    );
}
