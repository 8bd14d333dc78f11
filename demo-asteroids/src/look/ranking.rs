//! The online board, and a rival's game.

use wirework::Rect;
use wirework::prelude::*;
use wirework_host::MenuStyle;
use wirework_host::prelude::*;
use wirework_host::ranking::Viewing;

use super::field::HULL;
use super::hud::centred;
use super::{DIM, GOLD, SPACE};
use crate::online::Online;
use crate::rules::{Scene, Screen};

const PANEL: Rect = Rect::new(vec2(400.0, 246.0), vec2(370.0, 276.0));

/// The scene to show in place of the player's own.
pub fn watched(online: &Online) -> Option<&Scene> {
    let (rival, scene) = online.rival.as_ref()?;
    scene.as_ref().filter(|_| rival.viewing == Viewing::Watch)
}

pub fn draw(frame: &mut Frame, screen: Screen, online: &Online) {
    if let Some((rival, scene)) = &online.rival {
        let score = scene.as_ref().map_or(0, |scene| scene.world.tally.score);
        let progress = format!("{}  {score} of {}", rival.name, rival.score);
        if watched(online).is_some() {
            centred(frame, progress, 28.0, 22.0, GOLD);
            return centred(frame, "REPLAY    ESC back", 570.0, 17.0, DIM);
        }
        match scene {
            Some(scene) => {
                centred(frame, progress, 28.0, 18.0, GOLD.with_w(0.8));
                ghost(frame, scene);
            }
            None => centred(
                frame,
                format!("NEXT GAME: A RACE WITH {}", rival.name),
                60.0,
                20.0,
                GOLD,
            ),
        }
    }
    if matches!(screen, Screen::Title | Screen::GameOver) {
        board(frame, screen, online);
    }
}

/// Its rocks are its own, so only its ship is drawn.
fn ghost(frame: &mut Frame, scene: &Scene) {
    if let Some(ship) = scene.world.ship.filter(|_| scene.screen == Screen::Playing) {
        let hull = HULL.map(|corner| ship.body.at + Vec2::from_angle(ship.heading).rotate(corner));
        frame.outline(hull, 2.0, GOLD.with_w(0.45));
    }
}

fn board(frame: &mut Frame, screen: Screen, online: &Online) {
    frame.rect(PANEL.min, PANEL.size(), SPACE.with_w(0.8));
    let heading = match screen {
        Screen::Title => "ONLINE  ↑↓ pick  SPACE watch  → race",
        _ => "ONLINE",
    };
    frame.text(
        heading,
        PANEL.point(vec2(0.5, 0.05)),
        17.0,
        Align::Center,
        DIM,
    );
    let style = MenuStyle {
        size: 18.0,
        color: WHITE,
        focus: GOLD,
    };
    let lines = Rect::new(PANEL.min + vec2(0.0, 28.0), PANEL.size());
    frame.board(&online.standing, lines, style);
}
