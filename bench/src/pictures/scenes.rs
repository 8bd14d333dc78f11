//! The scenes that are drawn, each as a function from a frame's number to that frame.

use wirework::Rect;
use wirework::prelude::*;
use wirework_host::Sprite;
use wirework_host::prelude::*;

pub const SCREEN: Vec2 = vec2(1280.0, 720.0);

/// Three rows of eight cells of 16 pixels: opaque tiles, tiles with holes, and discs with soft edges.
pub fn sheet() -> Vec<u8> {
    let pixel = |n: usize| {
        let (x, y) = (n % 128, n / 128);
        let distance = (vec2((x % 16) as f32, (y % 16) as f32) - 7.5).length();
        let opacity = match y / 16 {
            0 => 255,
            1 => 255 * u8::from((x / 4 + y / 4) % 3 == 0),
            _ => ((8.0 - distance) * 200.0) as u8,
        };
        [(x * 2) as u8, (y * 5) as u8, (x * y) as u8, opacity]
    };
    (0..128 * 48).flat_map(pixel).collect()
}

pub fn cells() -> Vec<Sprite> {
    let sheet = Image::from_pixels([128, 48], &sheet()).unwrap();
    Sprite::new(&sheet).anchored(Vec2::ZERO).cells([16, 16])
}

/// Where a sprite's corner is.
pub fn place(sprite: usize, frame: usize) -> Vec2 {
    vec2(
        ((sprite * 7919 + frame * 3) % 1264) as f32,
        ((sprite * 4513 + frame) % 704) as f32,
    )
}

/// 2,000 tiles at 21 pixels, scrolling, and 1,000 sprites at 32: each one's cell and area.
pub fn small_game(frame: usize) -> impl Iterator<Item = (usize, Rect)> {
    let corner =
        move |n: usize| vec2((n % 61) as f32, (n / 61) as f32) * 21.0 - frame as f32 * 0.37 % 21.0;
    let tiles = (0..2000).map(move |n| (n % 8, Rect::new(corner(n), Vec2::splat(21.0))));
    tiles.chain((0..1000).map(move |n| (16 + n % 8, Rect::new(place(n, frame), Vec2::splat(32.0)))))
}

pub fn small_game_frame(cells: &[Sprite], number: usize) -> Frame {
    Frame::drawn(BLACK, |frame| {
        for (cell, area) in small_game(number) {
            frame.sprite(&cells[cell].clone().sized(area.size()), area.min);
        }
    })
}

/// Gives a function that makes and draws the next frame.
pub fn drawing(mut frame: impl FnMut(usize) -> Frame) -> impl FnMut() {
    let (mut picture, mut number) = (Picture::of(&frame(0), SCREEN, 1.0), 0);
    move || {
        number += 1;
        picture.redraw(&frame(number));
    }
}
