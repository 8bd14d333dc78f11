use std::borrow::Cow;

use wirework::prelude::*;
use wirework_host::prelude::*;

use super::field::draw_hull;
use super::{DIM, GOLD, SHIP, SPACE};
use crate::rules::{FIELD, Scene, Screen};
use crate::scores::{Board, Entry};

pub fn draw(frame: &mut Frame, scene: &Scene, board: &Board, is_online: bool) {
    let tally = scene.world.tally;
    // An online board takes the right half.
    let aside = vec2(if is_online { -200.0 } else { 0.0 }, 0.0);
    match scene.screen {
        Screen::Title => {
            frame.rect(Vec2::ZERO, FIELD, SPACE.with_w(0.35));
            centred(frame, "A S T E R O I D S", 130.0, 64.0, WHITE);
            let pulse = Vec2::from_angle((scene.effects.clock * 4.0) as f32).x;
            centred(
                frame,
                "PRESS ENTER",
                205.0,
                26.0,
                GOLD.with_w(0.75 + 0.25 * pulse),
            );
            frame.shifted(aside, |frame| scores(frame, board, None));
            centred(
                frame,
                "← → turn    ↑ thrust    ↓ hyperspace    SPACE fire",
                540.0,
                17.0,
                DIM,
            );
            return centred(
                frame,
                "hold R rewind    P pause    F11 full screen",
                565.0,
                17.0,
                DIM,
            );
        }
        Screen::Playing if scene.effects.banner > 0.0 => {
            centred(
                frame,
                format!("WAVE {}", tally.wave),
                160.0,
                40.0,
                WHITE.with_w(scene.effects.banner),
            );
        }
        Screen::Playing => {}
        Screen::Paused => {
            frame.rect(Vec2::ZERO, FIELD, SPACE.with_w(0.45));
            centred(frame, "PAUSED", 130.0, 56.0, WHITE);
            centred(frame, "P to go on", 185.0, 20.0, DIM);
        }
        Screen::Rewinding => {
            frame.rect(Vec2::ZERO, FIELD, rgb(0x3050ff).with_w(0.16));
            centred(frame, "◀◀ REWIND", 560.0, 26.0, SHIP);
        }
        Screen::GameOver => {
            frame.rect(Vec2::ZERO, FIELD, SPACE.with_w(0.6));
            centred(frame, "GAME OVER", 150.0, 64.0, WHITE);
            centred(frame, "ENTER to play again", 215.0, 22.0, GOLD);
            frame.shifted(aside, |frame| scores(frame, board, Some(tally.into())));
        }
    }
    frame.text(
        tally.score.to_string(),
        vec2(20.0, 28.0),
        30.0,
        Align::Left,
        WHITE,
    );
    for life in 0..tally.lives().min(10) {
        frame.shifted(vec2(28.0 + 20.0 * life as f32, 64.0), |frame| {
            draw_hull(frame, Vec2::NEG_Y * 0.7)
        });
    }
    let best = board
        .best
        .first()
        .map_or(0, |entry| entry.score)
        .max(tally.score);
    frame.text(
        format!("BEST {best}\nWAVE {}", tally.wave),
        vec2(FIELD.x - 20.0, 24.0),
        19.0,
        Align::Right,
        DIM,
    );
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

fn scores(frame: &mut Frame, board: &Board, latest: Option<Entry>) {
    if !board.best.is_empty() {
        centred(frame, "HIGH SCORES", 345.0, 20.0, DIM);
    }
    let latest = board.best.iter().rposition(|entry| Some(*entry) == latest);
    for (rank, Entry { score, wave }) in board.best.iter().enumerate() {
        let color = if latest == Some(rank) { GOLD } else { WHITE };
        centred(
            frame,
            format!("{}. {score:>7}  wave {wave:<2}", rank + 1),
            377.0 + 24.0 * rank as f32,
            20.0,
            color,
        );
    }
    if let Some(notice) = &board.notice {
        centred(frame, notice.to_string(), 505.0, 15.0, GOLD);
    }
}
