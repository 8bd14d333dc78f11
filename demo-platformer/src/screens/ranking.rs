//! A level's online board.

use wirework::Rect;
use wirework::menu::{Nav, choice};
use wirework::prelude::*;
use wirework_host::ranking::{Standing, Viewing, Wish};
use wirework_host::{Frame, RowValue};

use super::menus::{STYLE, centered, draw, rows_around, scenery};
use super::{Context, Screen, Shown};
use crate::look::{GOLD, NIGHT};
use crate::{LEVELS, recordings};

/// The middle of what stands beside the board.
pub const BESIDE: f32 = 96.0;
const PANEL: Rect = Rect::new(vec2(194.0, 44.0), vec2(182.0, 164.0));

pub fn panel(frame: &mut Frame, standing: &Standing) {
    frame.rect(PANEL.min - 1.0, PANEL.size() + 2.0, GOLD.with_w(0.35));
    frame.rect(PANEL.min, PANEL.size(), NIGHT.with_w(0.94));
    frame.board(standing, PANEL.grown(-3.0), STYLE);
}

pub fn board(first: usize) -> Wire![Context => Shown] {
    wire!(|context: Context| {
        let [level, place, watch, race, back] = step!(rows_around(BESIDE, 84.0), context.clone())?;
        let index = step!(choice(first.clamp(1, LEVELS) - 1, LEVELS), level.clone())?;
        let seconds = step!(time(), ())?;
        let Some(standing) = &context.standing else {
            return Some(Shown::new(context.frame, Some(Screen::Title)));
        };
        let mut wish = Wish::board(recordings::board(index + 1));
        let is_pressed = |key| place.focused && context.menu_keys().pressed(key);
        wish.moved =
            i32::from(place.chosen || is_pressed(Nav::Right)) - i32::from(is_pressed(Nav::Left));
        wish.open =
            (watch.chosen.then_some(Viewing::Watch)).or(race.chosen.then_some(Viewing::Race));

        let chosen = standing.board.iter().flatten().next();
        let chosen = chosen.and_then(|lines| lines.entries.get(standing.cursor));
        let rank = chosen.map_or("-".into(), |entry| entry.rank.to_string());
        let number = (index + 1).to_string();
        let frame = context.drawn(|frame| {
            scenery(frame, &context, index, seconds);
            centered(frame, "Ranking", 24.0, 2.0, GOLD);
            let rows = [
                (&level, "Level", RowValue::Text(&number)),
                (&place, "Place", RowValue::Text(&rank)),
                (&watch, "Watch", RowValue::None),
                (&race, "Race", RowValue::None),
                (&back, "Back", RowValue::None),
            ];
            draw(frame, &context, &rows);
            panel(frame, standing);
        });
        let is_done = back.chosen || context.menu_keys().pressed(Nav::Back);
        let next = context.arrival().or(is_done.then_some(Screen::Title));
        Some(Shown { frame, next, wish })
    })
}
