//! The online board, and a rival's game.

use wirework::Rect;
use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::ranking::Viewing;

use super::field::HULL;
use super::hud::{button, centred};
use super::{DIM, GOLD, SPACE};
use crate::cabinet::Panel;
use crate::online::{Online, board_style};
use crate::rules::{Scene, Screen};

/// The scene to show in place of the player's own.
pub fn watched(online: &Online) -> Option<&Scene> {
    let (rival, scene) = online.rival.as_ref()?;
    scene.as_ref().filter(|_| rival.viewing == Viewing::Watch)
}

pub fn draw(frame: &mut Frame, screen: Screen, panel: &Panel, online: &Online) {
    let (field, scale) = (panel.layout.field(), panel.layout.text_scale());
    let line = |top| {
        Rect::new(
            field.min + vec2(panel.layout.either(170.0, 10.0), top),
            vec2(panel.layout.either(460.0, 780.0), 26.0 * scale),
        )
    };
    if let Some((rival, scene)) = &online.rival {
        let score = scene.as_ref().map_or(0, |scene| scene.world.tally.score);
        let progress = format!("{}  {score} of {}", rival.name, rival.score);
        if watched(online).is_some() {
            frame.text_in(&progress, line(14.0), 22.0 * scale, Align::Center, GOLD);
            let back = match panel.device {
                Device::Keyboard => "REPLAY    ESC back",
                Device::Touch => "REPLAY    tap to go back",
                _ => "REPLAY",
            };
            return centred(frame, back, field.max.y - 30.0, 17.0 * scale, DIM);
        }
        match scene {
            Some(scene) => {
                frame.text_in(
                    &progress,
                    line(14.0),
                    18.0 * scale,
                    Align::Center,
                    GOLD.with_w(0.8),
                );
                frame.shifted(field.min, |frame| ghost(frame, scene));
            }
            None => {
                let race = format!("NEXT GAME: A RACE WITH {}", rival.name);
                frame.text_in(
                    &race,
                    line(panel.layout.either(44.0, -128.0)),
                    20.0 * scale.min(1.4),
                    Align::Center,
                    GOLD,
                );
            }
        }
    }
    if matches!(screen, Screen::Title | Screen::GameOver) {
        board(frame, screen, panel, online);
    }
}

/// Its rocks are its own, so only its ship is drawn.
fn ghost(frame: &mut Frame, scene: &Scene) {
    if let Some(ship) = scene.world.ship.filter(|_| scene.screen == Screen::Playing) {
        let hull = HULL.map(|corner| ship.body.at + Vec2::from_angle(ship.heading).rotate(corner));
        frame.outline(hull, 2.0, GOLD.with_w(0.45));
    }
}

fn board(frame: &mut Frame, screen: Screen, panel: &Panel, online: &Online) {
    let (area, buttons) = (panel.layout.board(), panel.layout.board_buttons());
    frame.rect(area.min, area.size(), SPACE.with_w(0.8));
    let at = vec2(area.min.x + 6.0, buttons[0].center().y);
    frame.text(
        "ONLINE",
        at,
        18.0 * panel.layout.text_scale(),
        Align::Left,
        DIM,
    );
    let labels = match panel.device {
        Device::Touch => ["WATCH", "RACE"],
        _ => ["← WATCH", "→ RACE"],
    };
    for (area, label) in buttons
        .into_iter()
        .zip(labels)
        .filter(|_| screen == Screen::Title)
    {
        button(frame, area, label, WHITE);
    }
    frame.board(&online.standing, area, board_style(panel.layout));
}
