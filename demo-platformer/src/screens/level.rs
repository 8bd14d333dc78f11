//! A level, with its pause menu and its results.

use std::sync::Arc;

use wirework::Rect;
use wirework::input::{Control, Device, Event, on_screen};
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework_host::RowValue;

use super::menus::{centered, draw, rows};
use super::{Context, Screen, Shown};
use crate::look::{GOLD, NIGHT, PAPER, SCREEN, Scene, clock, music, scene};
use crate::progress::{PROGRESS, Progress, Run};
use crate::rules::{Action, Keys, play};

const fn control(
    x: f32,
    y: f32,
    side: f32,
    label: &'static str,
    action: Action,
) -> Control<Action> {
    Control {
        area: Rect::new(vec2(x, y), vec2(side, side)),
        label,
        action,
    }
}

const CONTROLS: [Control<Action>; 6] = [
    control(2.0, 166.0, 48.0, "<", Action::Left),
    control(50.0, 166.0, 48.0, ">", Action::Right),
    control(98.0, 180.0, 34.0, "V", Action::Down),
    control(324.0, 156.0, 58.0, "Jump", Action::Jump),
    control(286.0, 178.0, 36.0, "<<", Action::Rewind),
    control(354.0, 20.0, 28.0, "II", Action::Pause),
];

/// A level, counted from 1. Only a run from its own start can be a record.
pub fn level(number: usize, start: Option<Vec2>) -> Wire![Context => Shown] {
    never().switch(once().map(move |first: Context| level_from(first, number, start)))
}

fn level_from(first: Context, number: usize, start: Option<Vec2>) -> Wire![Context => Shown] {
    let number = number.clamp(1, first.content.levels.len());
    let level = first.content.levels[number - 1].clone();
    let best = first
        .progress
        .best
        .get(&number)
        .cloned()
        .filter(|_| !first.is_own_map);
    let (settings, counts) = (first.settings(), start.is_none() && !first.is_own_map);
    let worlds = multicast((
        play(level.clone(), start.unwrap_or(level.start)),
        on(|keys: &Keys| keys.held(Action::Rewind)),
    ));
    let scenes =
        (worlds >> scene(level.clone(), &first.content.art, settings.name.clone())).boxed();
    let ending = after(1.2) >> results(number, best.clone());

    wire!(|dt, context: Context| {
        let keys = step!(on_screen(CONTROLS), context.keys.clone())?;
        let (last, menus) = (state!(None::<Scene>), part!(Pool::of(pause_menu)));
        let was_finished = last.as_ref().is_some_and(|scene| scene.world.finished);
        let is_running = menus.is_empty();
        if is_running {
            *last = step!(
                scenes,
                if was_finished {
                    Keys::default()
                } else {
                    keys.clone()
                }
            );
        }
        let scene = last.clone()?;
        let mut frame = context.drawn(|frame| {
            scene.draw(
                frame,
                &context.content.art,
                best.as_ref().filter(|_| settings.ghost),
                context.device,
            );
            frame.set_state(scene.world.clone());
            frame.play(music(&level, &settings));
            if is_running {
                scene.play(frame, &settings);
            }
            if is_running && !was_finished && context.device == Device::Touch {
                frame.controls(&CONTROLS, &keys);
            }
        });
        if scene.world.finished && !was_finished && counts {
            frame.save(
                &PROGRESS,
                Progress {
                    best: [(number, scene.run.clone())].into(),
                    ..Progress::default()
                },
            );
        }
        // A file has been saved, so the level begins again with the hero where it is.
        if !Arc::ptr_eq(&context.content, &first.content) && !was_finished {
            return Some((
                frame,
                Some(Screen::Level(
                    number,
                    Some(scene.world.focus + vec2(0.0, 6.0)),
                )),
            ));
        }

        let context = Context {
            frame,
            keys,
            ..context
        };
        let opens = is_running && !was_finished && pauses(&context.keys);
        menus.extend(opens.then_some(number));
        if menus.is_empty() && !scene.world.finished {
            return Some((context.frame, None));
        }
        menus.step(dt, context.clone());
        let pause = menus.values().next().cloned();
        let ending = match scene.world.finished {
            true => step!(ending, (context.clone(), scene)),
            false => None,
        };
        pause.or(ending).or(Some((context.frame, None)))
    })
}

fn pauses(keys: &Keys) -> bool {
    let is_unplugged = keys
        .events()
        .iter()
        .any(|(_, event)| matches!(event, Event::Unplugged(_)));
    keys.pressed(Action::Pause) || keys.lost_focus() || is_unplugged
}

/// Inhibits once the game is resumed.
fn pause_menu(number: usize) -> Wire![Context => Shown] {
    wire!(|context: Context| {
        let [resume, restart, leave] = step!(rows(96.0), context.clone())?;
        let goes_back =
            context.keys.pressed(Action::Pause) || context.menu_keys().pressed(Nav::Back);
        // The press that opened it does not shut it.
        let is_resumed = step!(not_yet(), ()).is_some() && (goes_back || resume.chosen);
        let frame = context.drawn(|frame| {
            frame.rect(Vec2::ZERO, SCREEN, NIGHT.with_w(0.5));
            centered(frame, "Paused", 68.0, 2.0, GOLD);
            let rows = [
                (&resume, "Resume"),
                (&restart, "Restart"),
                (&leave, "Leave"),
            ];
            draw(
                frame,
                &context,
                &rows.map(|(row, label)| (row, label, RowValue::None)),
            );
        });
        let next = restart
            .chosen
            .then_some(Screen::Level(number, None))
            .or(leave.chosen.then_some(Screen::Title));
        (!is_resumed).then_some((frame, next))
    })
}

fn results(number: usize, best: Option<Run>) -> Wire![(Context, Scene) => Shown] {
    wire!(|(context, Scene { run, level, .. }): (Context, Scene)| {
        let [onward, again] = step!(rows(132.0), context.clone())?;
        let is_last = number == context.content.levels.len();
        let frame = context.drawn(|frame| {
            frame.rect(Vec2::ZERO, SCREEN, NIGHT.with_w(0.6));
            centered(
                frame,
                if is_last {
                    "The light is home"
                } else {
                    "Well done"
                },
                58.0,
                2.0,
                GOLD,
            );
            centered(
                frame,
                format!(
                    "Time {}    Coins {}/{}",
                    clock(run.seconds),
                    run.coins,
                    level.coins.len()
                ),
                88.0,
                1.0,
                PAPER,
            );
            match best.as_ref().filter(|best| best.seconds <= run.seconds) {
                Some(best) => centered(
                    frame,
                    format!("Best {}", clock(best.seconds)),
                    104.0,
                    1.0,
                    PAPER,
                ),
                None if context.is_own_map => {}
                None => centered(frame, "A new record!", 104.0, 1.0, GOLD),
            }
            let rows = [
                (&onward, if is_last { "Title" } else { "Next level" }),
                (&again, "Try again"),
            ];
            draw(
                frame,
                &context,
                &rows.map(|(row, label)| (row, label, RowValue::None)),
            );
        });
        let next = if is_last {
            Screen::Title
        } else {
            Screen::Level(number + 1, None)
        };
        Some((
            frame,
            onward
                .chosen
                .then_some(next)
                .or(again.chosen.then_some(Screen::Level(number, None))),
        ))
    })
}
