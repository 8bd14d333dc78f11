//! A level, with its pause menu.

use std::sync::Arc;

use wirework::Rect;
use wirework::input::{Control, Device, Event, on_screen};
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework_host::RowValue;
use wirework_host::ranking::{Viewing, Wish};

use super::menus::{centered, draw, rows};
use super::players::{Players, ghost, played};
use super::results::results;
use super::{Context, Screen, Shown};
use crate::look::{GOLD, NIGHT, SCREEN, Scene, music, scene};
use crate::progress::{PROGRESS, Progress};
use crate::recordings;
use crate::rules::{Action, Keys};

const fn control(
    x: f32,
    y: f32,
    side: f32,
    label: &'static str,
    action: Action,
) -> Control<Action> {
    Control::new(Rect::new(vec2(x, y), vec2(side, side)), label, action)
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
    never()
        .switch(once().map(move |first: Context| level_from(first, number, Players::Alone(start))))
}

/// The level of the replay that came last from the ranking. With none, it leads to the title.
pub fn with_rival() -> Wire![Context => Shown] {
    let level = |first: Context| {
        let rival = first.rival.clone()?;
        let (number, replay) = recordings::level_replay(&rival.replay).ok()?;
        let players = match rival.viewing {
            Viewing::Race => Players::Race(replay),
            _ => Players::Watch(replay, rival.name.clone()),
        };
        Some(level_from(first, number, players))
    };
    let leaving = on(|context: &Context| Shown::new(context.frame.clone(), Some(Screen::Title)));
    leaving.switch(once().filter_map(level))
}

fn level_from(first: Context, number: usize, players: Players) -> Wire![Context => Shown] {
    let number = number.clamp(1, first.content.levels.len());
    let level = first.content.levels[number - 1].clone();
    let best = first
        .progress
        .best
        .get(&number)
        .cloned()
        .filter(|_| !first.is_own_map);
    let settings = first.settings();
    let (counts, again, watched) = match &players {
        Players::Alone(start) => (
            start.is_none() && !first.is_own_map,
            Screen::Level(number, None),
            None,
        ),
        Players::Race(_) => (true, Screen::Rival, None),
        Players::Watch(_, name) => (false, Screen::Rival, Some(name.clone())),
    };
    let played = played(&level, number, &players);
    let scenes = scene(level.clone(), &first.content.art, settings.name.clone()).boxed();
    let ghost = ghost(&level, &players, best.clone().filter(|_| settings.ghost));
    let ending = after(1.2) >> results(number, best, again, watched.clone());

    wire!(|dt, context: Context| {
        let keys = step!(on_screen(), (CONTROLS, context.keys.clone()))?;
        let (last, menus) = (state!(None::<Scene>), part!(Pool::of(pause_menu)));
        let was_finished = last.as_ref().is_some_and(|scene| scene.world.finished);
        let is_running = menus.is_empty();
        let (figure, mut wish) = (state!(None), Wish::default());
        if is_running {
            let heeded = if was_finished {
                Keys::default()
            } else {
                keys.clone().without_pointing()
            };
            let (world, is_rewinding, run) = step!(played, heeded)?;
            if world.finished && !was_finished && counts && context.standing.is_some() {
                wish.run = run.map(|run| run.finish().into());
            }
            *last = step!(scenes, (world, is_rewinding));
            *figure = step!(ghost, last.as_ref()?.run.seconds);
        }
        let scene = last.clone()?;
        let mut frame = context.drawn(|frame| {
            scene.draw(frame, &context.content.art, *figure, context.device);
            if let Some(name) = &watched {
                centered(frame, format!("Replay by {name}"), 11.0, 1.0, GOLD);
            }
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
            return Some(Shown::new(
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
        menus.extend(opens.then_some(again));
        if menus.is_empty() && !scene.world.finished {
            return Some(Shown::new(context.frame, None));
        }
        menus.step(dt, context.clone());
        let pause = menus.values().next().cloned();
        let ending = match scene.world.finished {
            true => step!(ending, (context.clone(), scene.clone())),
            false => None,
        };
        let shown = pause.or(ending).unwrap_or(Shown::new(context.frame, None));
        wish.board = scene
            .world
            .finished
            .then(|| recordings::board(number).into());
        Some(Shown { wish, ..shown })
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
fn pause_menu(again: Screen) -> Wire![Context => Shown] {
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
            .then_some(again)
            .or(leave.chosen.then_some(Screen::Title));
        (!is_resumed).then_some(Shown::new(frame, next))
    })
}
