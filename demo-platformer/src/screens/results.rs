//! What is shown when a level is finished.

use wirework::prelude::*;
use wirework_host::RowValue;

use super::menus::{centered, draw, rows, rows_around};
use super::ranking::{BESIDE, panel};
use super::{Context, Screen, Shown};
use crate::look::{GOLD, NIGHT, PAPER, SCREEN, Scene, clock};
use crate::progress::Run;

/// `again` is the screen that plays it again, and `watched` the player whose replay it was.
pub fn results(
    number: usize,
    best: Option<Run>,
    again: Screen,
    watched: Option<String>,
) -> Wire![(Context, Scene) => Shown] {
    let online = when(|context: &Context| context.standing.is_some()) >> rows_around(BESIDE, 132.0);
    wire!(|(context, Scene { run, level, .. }): (Context, Scene)| {
        let [onward, repeat] = step!(online.or(rows(132.0)), context.clone())?;
        let is_last = number == context.content.levels.len();
        let (heading, onward_label, next) = match &watched {
            Some(_) => ("Finished", "Ranking", Screen::Ranking(number)),
            None if is_last => ("The light is home", "Title", Screen::Title),
            None => ("Well done", "Next level", Screen::Level(number + 1, None)),
        };
        let (time, coins) = (clock(run.seconds), level.coins.len());
        let facts = format!("Time {time}    Coins {}/{coins}", run.coins);
        let (remark, color) = match best.as_ref().filter(|best| best.seconds <= run.seconds) {
            _ if watched.is_some() || context.is_own_map => (String::new(), PAPER),
            Some(best) => (format!("Best {}", clock(best.seconds)), PAPER),
            None => ("A new record!".into(), GOLD),
        };
        let repeat_label = if watched.is_some() {
            "Watch again"
        } else {
            "Try again"
        };

        let frame = context.drawn(|frame| {
            frame.rect(Vec2::ZERO, SCREEN, NIGHT.with_w(0.6));
            let aside = vec2(onward.area.center().x - SCREEN.x / 2.0, 0.0);
            frame.shifted(aside, |frame| {
                centered(frame, heading, 58.0, 2.0, GOLD);
                centered(frame, facts, 88.0, 1.0, PAPER);
                centered(frame, remark, 104.0, 1.0, color);
            });
            let rows = [(&onward, onward_label), (&repeat, repeat_label)];
            draw(
                frame,
                &context,
                &rows.map(|(row, label)| (row, label, RowValue::None)),
            );
            context
                .standing
                .iter()
                .for_each(|standing| panel(frame, standing));
        });
        let next = onward.chosen.then_some(next);
        Some(Shown::new(frame, next.or(repeat.chosen.then_some(again))))
    })
}
