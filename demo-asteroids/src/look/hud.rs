use std::borrow::Cow;

use wirework::Rect;
use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::prelude::*;

use super::field::draw_hull;
use super::{DIM, GOLD, SHIP, SPACE};
use crate::cabinet::Panel;
use crate::layout::Layout;
use crate::rules::{FIELD, Scene, Screen, Tally};
use crate::scores::{Board, Entry};

pub fn draw(frame: &mut Frame, scene: &Scene, board: &Board, panel: &Panel, is_online: bool) {
    let (tally, layout) = (scene.world.tally, panel.layout);
    let (top, scale) = (layout.field().min.y, layout.text_scale());
    let mut veil = |color: Color| frame.rect(Vec2::ZERO, layout.size, color);
    match scene.screen {
        Screen::Title => {
            veil(SPACE.with_w(0.45));
            centred(
                frame,
                "A S T E R O I D S",
                layout.either(120.0, 70.0),
                layout.either(64.0, 80.0),
                WHITE,
            );
            let area = layout.either(
                Rect::new(vec2(20.0, 530.0), vec2(760.0, 48.0)),
                Rect::new(vec2(20.0, 138.0), vec2(760.0, 92.0)),
            );
            frame.text_in(help(panel.device), area, 18.0 * scale, Align::Center, DIM);
            return scores(frame, layout, board, None, is_online);
        }
        Screen::Playing if scene.effects.banner > 0.0 => {
            let color = WHITE.with_w(scene.effects.banner);
            centred(
                frame,
                format!("WAVE {}", tally.wave),
                top + 160.0,
                40.0 * scale,
                color,
            );
        }
        Screen::Playing => {}
        Screen::Paused => {
            veil(SPACE.with_w(0.45));
            centred(frame, "PAUSED", top + 130.0, 56.0 * scale, WHITE);
        }
        Screen::Rewinding => {
            veil(rgb(0x3050ff).with_w(0.16));
            centred(frame, "◀◀ REWIND", top + 560.0, 26.0 * scale, SHIP);
        }
        Screen::GameOver => {
            veil(SPACE.with_w(0.6));
            centred(
                frame,
                "GAME OVER",
                layout.either(130.0, 185.0),
                layout.either(64.0, 88.0),
                WHITE,
            );
            scores(frame, layout, board, Some(tally.into()), is_online);
        }
    }
    standing(frame, layout, tally, board);
    if panel.device == Device::Touch && matches!(scene.screen, Screen::Playing | Screen::Rewinding)
    {
        frame.controls(&layout.controls(), &panel.keys);
    }
}

fn help(device: Device) -> &'static str {
    match device {
        Device::Touch => {
            "Shoot the rocks. Warp jumps to a random\nplace. Hold rewind to go back in time."
        }
        Device::Pad => {
            "← → turn   ↑ or RT thrust   A fire\nY hyperspace   hold X rewind   START pause"
        }
        _ => {
            "ENTER play   ← → turn   ↑ thrust   ↓ hyperspace   SPACE fire\nhold R rewind   P pause   F11 full screen"
        }
    }
}

pub fn menu(frame: &mut Frame, panel: &Panel) {
    let Some((rows, choices)) = &panel.menu else {
        return;
    };
    frame.rows(rows, DIM, |frame, row| {
        let color = if row.focused { GOLD } else { WHITE };
        button(frame, row.area.grown(-3.0), choices[row.number].0, color);
    });
}

pub fn button(frame: &mut Frame, area: Rect, label: &str, color: Color) {
    frame.rect(area.min, area.size(), SPACE.lerp(color, 0.16));
    frame.text_in(label, area, 0.6 * area.size().y, Align::Center, color);
}

pub fn centred(
    frame: &mut Frame,
    text: impl Into<Cow<'static, str>>,
    y: f32,
    size: f32,
    color: Color,
) {
    frame.text(text, vec2(FIELD.x / 2.0, y), size, Align::Center, color);
}

fn standing(frame: &mut Frame, layout: Layout, tally: Tally, board: &Board) {
    let scale = layout.text_scale();
    frame.text(
        tally.score.to_string(),
        vec2(20.0, 28.0 * scale.min(1.4)),
        30.0 * scale,
        Align::Left,
        WHITE,
    );
    for life in 0..tally.lives().min(10) {
        let at = vec2(
            28.0 + 20.0 * scale * life as f32,
            layout.either(64.0, 100.0),
        );
        frame.shifted(at, |frame| draw_hull(frame, Vec2::NEG_Y * 0.7 * scale));
    }
    let best = board
        .best
        .first()
        .map_or(0, |entry| entry.score)
        .max(tally.score);
    let at = vec2(FIELD.x - 20.0, 24.0 * scale);
    frame.text(
        format!("BEST {best}\nWAVE {}", tally.wave),
        at,
        19.0 * scale,
        Align::Right,
        DIM,
    );
}

fn scores(
    frame: &mut Frame,
    layout: Layout,
    board: &Board,
    latest: Option<Entry>,
    is_online: bool,
) {
    // On a wide screen, an online board takes the right half.
    let width = if is_online {
        layout.either(0.5, 1.0)
    } else {
        1.0
    } * FIELD.x;
    let (scale, top) = (layout.text_scale(), layout.either(300.0, 380.0));
    let mut line = |number: usize, text: String, color| {
        let at = vec2(width / 2.0, top + 22.0 * scale * number as f32);
        frame.text(text, at, 20.0 * scale, Align::Center, color);
    };
    if !board.best.is_empty() {
        line(0, "HIGH SCORES".into(), DIM);
    }
    let latest = board.best.iter().rposition(|entry| Some(*entry) == latest);
    for (rank, Entry { score, wave }) in board.best.iter().enumerate() {
        let color = if latest == Some(rank) { GOLD } else { WHITE };
        line(
            rank + 1,
            format!("{}. {score:>7}  wave {wave:<2}", rank + 1),
            color,
        );
    }
    if let Some(notice) = &board.notice {
        let area = Rect::new(vec2(16.0, top + 124.0 * scale), vec2(width - 32.0, 96.0));
        frame.text_in(notice, area, 16.0 * scale, Align::Center, GOLD);
    }
}
