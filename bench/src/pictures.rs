//! Sprites and maps at 1280 by 720, on one core. Each time is for making a frame and drawing it.

mod scenes;

use std::fs;
use std::process::Command;

use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use wirework::Rect;
use wirework::camera::Camera;
use wirework::prelude::*;
use wirework_host::map::TileMap;
use wirework_host::prelude::*;
use wirework_host::{Assets, Sprite};

use self::scenes::*;
use crate::race::{race, race_self_timed, timed};
use crate::table;

pub fn run() {
    table::head("Scene | Ours | Against | Its time | Ratio");
    let row = |scene: &str, other: &str, [ours, theirs]: [f64; 2]| {
        println!(
            "| {scene} | {:.2} ms | {other} | {:.2} ms | {:.1} |",
            ours / 1e6,
            theirs / 1e6,
            theirs / ours
        );
    };
    row("10,000 sprites over two layers of tiles", "SDL2", crowd());
    row("2,000 tiles and 1,000 sprites", "tiny-skia", small());
    row("A scrolling backdrop", "tiny-skia", backdrop());
    let [mut large, mut small] = [1000, 100].map(|side| {
        let (map, camera) = (map(side), Camera::new(SCREEN));
        drawing(move |number| {
            Frame::drawn(BLACK, |frame| {
                frame.map(&map, camera.shifted(Vec2::splat(number as f32)), 0.0)
            })
        })
    });
    row(
        "A map of 1,000 × 1,000",
        "100 × 100",
        race([&mut large, &mut small]),
    );
}

fn crowd() -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let (program, sheet_file) = (folder.path().join("blit"), folder.path().join("sheet"));
    fs::write(&sheet_file, sheet()).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/sdl/blit.c");
    let build = r#"cc -O3 -march=native "$0" -o "$1" $(sdl2-config --cflags --libs)"#;
    assert!(
        Command::new("sh")
            .args(["-c", build, source])
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let mut theirs = || {
        let output = Command::new(&program)
            .stdin(fs::File::open(&sheet_file).unwrap())
            .output();
        String::from_utf8(output.unwrap().stdout)
            .unwrap()
            .parse()
            .unwrap()
    };

    let (map, cells) = (map(100), cells());
    let mut draw = drawing(|number| {
        Frame::drawn(BLACK, |frame| {
            frame.map(&map, Camera::new(SCREEN), 0.0);
            (0..10_000).for_each(|n| frame.sprite(&cells[16 + n % 8], place(n, number)));
        })
    });
    // The best of ten in a row, as SDL's is.
    race_self_timed([
        &mut || (0..10).map(|_| timed(&mut draw)).fold(f64::MAX, f64::min),
        &mut theirs,
    ])
}

fn small() -> [f64; 2] {
    let (cells, whole) = (cells(), pixmap([128, 48], sheet()));
    let cut = |n: i32| {
        whole.clone_rect(tiny_skia::IntRect::from_xywh(n % 8 * 16, n / 8 * 16, 16, 16).unwrap())
    };
    let images: Vec<_> = (0..24).flat_map(cut).collect();
    race([
        &mut drawing(|number| small_game_frame(&cells, number)),
        &mut as_first_released(|number| {
            small_game(number)
                .map(|(cell, area)| (&images[cell], area))
                .collect()
        }),
    ])
}

fn backdrop() -> [f64; 2] {
    let pixels: Vec<u8> = (0..480 * 180)
        .flat_map(|n: u32| [n as u8, (n / 480) as u8, 90, 255])
        .collect();
    let sprite = Sprite::new(&Image::from_pixels([480, 180], &pixels).unwrap())
        .smooth()
        .scaled(4.0);
    let (image, size) = (pixmap([480, 180], pixels), sprite.size());
    let at = |number: usize| SCREEN / 2.0 - vec2(number as f32 * 1.3, 0.0);
    race([
        &mut drawing(|number| Frame::drawn(BLACK, |frame| frame.sprite(&sprite, at(number)))),
        &mut as_first_released(|number| vec![(&image, Rect::around(at(number), size))]),
    ])
}

/// The calls that `Frame::image` made in version 0.1.
fn as_first_released<'a>(images: impl Fn(usize) -> Vec<(&'a Pixmap, Rect)>) -> impl FnMut() {
    let (mut screen, mut number) = (Pixmap::new(SCREEN.x as u32, SCREEN.y as u32).unwrap(), 0);
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    move || {
        number += 1;
        screen.fill(tiny_skia::Color::BLACK);
        for (image, area) in images(number) {
            let stretch = area.size() / vec2(image.width() as f32, image.height() as f32);
            let placed =
                Transform::from_scale(stretch.x, stretch.y).post_translate(area.min.x, area.min.y);
            screen.draw_pixmap(0, 0, image.as_ref(), &paint, placed, None);
        }
    }
}

fn pixmap([width, height]: [u32; 2], mut pixels: Vec<u8>) -> Pixmap {
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let opacity = u16::from(pixel[3]);
        pixel[..3]
            .iter_mut()
            .for_each(|part| *part = (u16::from(*part) * opacity / 255) as u8);
    }
    Pixmap::from_vec(pixels, IntSize::from_wh(width, height).unwrap()).unwrap()
}

/// A square map with two full layers.
fn map(side: usize) -> TileMap {
    let folder = tempfile::tempdir().unwrap();
    pixmap([128, 48], sheet())
        .save_png(folder.path().join("sheet.png"))
        .unwrap();
    let layer = |first: usize| {
        let cells: Vec<_> = (0..side * side)
            .map(|n| (first + (n % side + 3 * (n / side)) % 8).to_string())
            .collect();
        format!(
            r#"<layer width="{side}" height="{side}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let text = format!(
        r#"<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>{}{}</map>"#,
        layer(1),
        layer(9),
    );
    fs::write(folder.path().join("map.tmx"), text).unwrap();
    Assets::folder(folder.path()).get("map.tmx").unwrap()
}
