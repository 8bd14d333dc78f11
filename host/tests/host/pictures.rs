use std::f32::consts::PI;

use wirework::prelude::*;
use wirework_host::prelude::*;

const SIZE: Vec2 = vec2(100.0, 80.0);

fn picture(scale: f32, draw: impl FnOnce(&mut Frame)) -> Picture {
    Picture::of(&Frame::drawn(BLACK, draw), SIZE, scale)
}

/// The area that is white, in the game's units, and its centre.
fn ink(scale: f32, draw: impl FnOnce(&mut Frame)) -> (f32, Vec2) {
    let picture = picture(scale, draw);
    let [width, height] = picture.size();
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let (area, moment) = pixels.fold((0.0, Vec2::ZERO), |(area, moment), (x, y)| {
        let white = f32::from(picture.pixel(x, y).unwrap()[0]) / 255.0;
        (
            area + white,
            moment + (vec2(x as f32, y as f32) + 0.5) * white,
        )
    });
    (area / (scale * scale), moment / area / scale)
}

#[test]
fn shapes_cover_their_areas_between_pixels_and_at_any_scale() {
    let square = [
        vec2(-10.0, -10.0),
        vec2(10.0, -10.0),
        vec2(10.0, 10.0),
        vec2(-10.0, 10.0),
    ];
    type Draw<'a> = &'a dyn Fn(&mut Frame);
    let shapes: [(Draw, f32); 7] = [
        (&|frame| frame.circle(Vec2::ZERO, 12.0, WHITE), PI * 144.0),
        (&|frame| frame.ring(Vec2::ZERO, 12.0, 3.0, WHITE), PI * 72.0),
        (&|frame| frame.polygon(square, WHITE.with_w(0.5)), 200.0),
        (&|frame| frame.outline(square, 2.0, WHITE), 156.0 + PI),
        (
            &|frame| frame.line([square[0], square[2]], 4.0, WHITE),
            80.0 * 2.0_f32.sqrt() + 4.0 * PI,
        ),
        (
            &|frame| frame.rect(vec2(-20.0, -5.0), vec2(40.0, 10.0), WHITE),
            400.0,
        ),
        (
            &|frame| frame.rect(Vec2::splat(-0.75), Vec2::splat(1.5), WHITE),
            2.25,
        ),
    ];
    let at = vec2(40.3, 30.6);
    for (index, (draw, expected)) in shapes.into_iter().enumerate() {
        for scale in [1.0, 2.5] {
            let (area, centre) = ink(scale, |frame| frame.shifted(at, draw));
            assert!(
                (area / expected - 1.0).abs() < 0.04 && centre.distance(at) < 0.2,
                "{index}: {area} at {centre}"
            );
        }
    }
}

#[test]
fn text_is_placed_by_its_alignment() {
    let centre = |align| {
        ink(2.0, |frame| {
            frame.text("HH", SIZE / 2.0, 20.0, align, WHITE)
        })
        .1 - SIZE / 2.0
    };
    assert!(centre(Align::Center).length() < 1.0);
    // A letter is about half as wide as a line is high.
    assert!(
        (centre(Align::Left).x - 10.0).abs() < 1.0 && (centre(Align::Right).x + 10.0).abs() < 1.0
    );
}

#[test]
fn a_saved_picture_can_be_drawn_as_an_image() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("half.png");
    picture(1.0, |frame| {
        frame.rect(Vec2::ZERO, SIZE * vec2(0.5, 1.0), WHITE)
    })
    .save(&path)
    .unwrap();
    let image = Image::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    // Its white half, 20 by 20, turns from the left to the top.
    let (area, centre) = ink(1.0, |frame| {
        frame.image(&image, SIZE / 2.0, vec2(40.0, 20.0), PI / 2.0, 0.5)
    });
    assert!(
        (area - 200.0).abs() < 10.0 && centre.distance(vec2(50.0, 30.0)) < 0.6,
        "{area} at {centre}"
    );
    assert!(Image::from_bytes(b"not a picture").is_err());
}

#[test]
fn wild_numbers_draw_nothing_and_do_not_panic() {
    for wild in [f32::NAN, f32::INFINITY, -1e30, 1e30] {
        let at = Vec2::splat(wild);
        let (area, _) = ink(1.0, |frame| {
            frame.circle(at, 3.0, WHITE);
            frame.rect(at, Vec2::ONE, WHITE);
            frame.line([at, at + 1.0], 2.0, WHITE);
            frame.text("x", at, 20.0, Align::Left, WHITE);
            frame.text("x", Vec2::ONE, wild, Align::Left, WHITE);
            frame.polygon([], WHITE);
        });
        assert_eq!(area, 0.0);
    }
    assert_eq!(picture(0.0, |_| ()).size(), [1, 1]);
}

#[test]
fn a_jpeg_fills_a_shape_about_its_middle_and_is_drawn_afresh_when_it_moves() {
    // 48 by 16: red, green and blue squares.
    let bytes = include_bytes!("../data/stripes.jpg");
    assert_eq!(Image::from_bytes(bytes).unwrap().size(), vec2(48.0, 16.0));
    let image = Image::from_bytes_cropped(bytes, vec2(8.0, 8.0)).unwrap();
    assert_eq!(image.size(), vec2(8.0, 8.0));

    let at = |x| {
        Frame::drawn(BLACK, |frame| {
            frame.image(&image, vec2(x, 5.0), vec2(10.0, 10.0), 0.0, 1.0)
        })
    };
    let mut picture = Picture::of(&at(5.0), vec2(20.0, 10.0), 1.0);
    for (x, greens) in [
        (5.0, [true, false]),
        (15.0, [false, true]),
        (15.0, [false, true]),
    ] {
        picture.redraw(&at(x));
        assert_eq!(
            [5, 15].map(|x| matches!(picture.pixel(x, 5), Some([0..20, 235..=255, 0..20]))),
            greens
        );
    }
}

#[test]
fn an_image_that_claims_to_be_huge_is_refused() {
    let mut bytes = include_bytes!("../data/stripes.jpg").to_vec();
    let header = bytes
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    bytes[header + 5..header + 9].fill(0x30);
    assert!(
        Image::from_bytes(&bytes)
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
}

// The release's were, and a program may rely on it.
const _: fn() = || {
    fn can_cross_a_panic<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    can_cross_a_panic::<(Picture, wirework_host::Shape)>();
};
