//! What is written over the level.

use std::borrow::Cow;

use wirework::prelude::*;
use wirework_host::prelude::*;

use super::{SCREEN, Scene};
use crate::content::Art;

pub const NIGHT: Color = rgb(0x1a1226);
pub const PAPER: Color = rgb(0xfff6e0);
pub const GOLD: Color = rgb(0xffc850);
/// The size at which the font's pixels are the art's.
pub const TEXT: f32 = 10.0;

pub fn draw(
    frame: &mut Frame,
    Scene {
        level,
        world,
        run,
        is_rewinding,
        ..
    }: &Scene,
    art: &Art,
) {
    if *is_rewinding {
        frame.rect(Vec2::ZERO, SCREEN, rgb(0x4070e0).with_w(0.25));
        shadowed(
            frame,
            "<< Rewind",
            vec2(SCREEN.x / 2.0, 26.0),
            TEXT,
            Align::Center,
            PAPER,
        );
    }
    frame.sprite(
        &art.coin.at(0.0).clone().anchored(vec2(0.5, 0.75)),
        vec2(11.0, 11.0),
    );
    shadowed(
        frame,
        format!("{}/{}", world.coins(), level.coins.len()),
        vec2(20.0, 11.0),
        TEXT,
        Align::Left,
        PAPER,
    );
    shadowed(
        frame,
        clock(run.seconds),
        vec2(SCREEN.x - 38.0, 11.0),
        TEXT,
        Align::Left,
        PAPER,
    );

    let opacity = (5.0 - 2.0 * run.seconds as f32).min(1.0);
    if let Some(title) = level.map.properties.text("title").filter(|_| opacity > 0.0) {
        shadowed(
            frame,
            title.to_owned(),
            vec2(SCREEN.x / 2.0, 44.0),
            2.0 * TEXT,
            Align::Center,
            GOLD.with_w(opacity),
        );
    }
    let is_boss_near = world
        .foes
        .iter()
        .any(|foe| foe.is_boss() && foe.area.center().distance(world.focus) < 220.0);
    for life in (0..world.boss_lives).filter(|_| is_boss_near) {
        let corner = vec2(
            SCREEN.x / 2.0 - 44.0 + 30.0 * f32::from(life),
            SCREEN.y - 14.0,
        );
        frame.rect(corner - 1.0, vec2(30.0, 6.0), NIGHT);
        frame.rect(corner, vec2(28.0, 4.0), rgb(0xe0473e));
    }
}

/// As minutes, seconds and hundredths.
pub fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0) as u64;
    format!(
        "{}:{:02}.{:02}",
        hundredths / 6000,
        hundredths / 100 % 60,
        hundredths % 100
    )
}

pub fn shadowed(
    frame: &mut Frame,
    text: impl Into<Cow<'static, str>>,
    at: Vec2,
    size: f32,
    align: Align,
    color: Color,
) {
    let text = text.into();
    frame.text(
        text.clone(),
        at + vec2(0.0, size / TEXT),
        size,
        align,
        NIGHT.with_w(color.w),
    );
    frame.text(text, at, size, align, color);
}
