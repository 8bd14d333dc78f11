//! The title and the options, and what all menus share.

use wirework::Rect;
use wirework::camera::Camera;
use wirework::menu::{Nav, Row, choice, list, slider, text_line};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{MenuStyle, RowValue};

use super::{Context, Screen, Shown};
use crate::look::{GOLD, NIGHT, PAPER, SCREEN, TEXT, clock, music, shadowed};
use crate::progress::{PROGRESS, Progress, Settings};

pub const STYLE: MenuStyle = MenuStyle::new(TEXT, PAPER, GOLD);
const ROW: Vec2 = vec2(168.0, 16.0);

/// A list in the middle of the screen, from `top` down.
pub fn rows<const ROWS: usize>(top: f32) -> Wire![Context => [Row; ROWS]] {
    rows_around(SCREEN.x / 2.0, top)
}

/// The same, with its middle at `x`.
pub fn rows_around<const ROWS: usize>(x: f32, top: f32) -> Wire![Context => [Row; ROWS]] {
    on(Context::menu_keys)
        >> list(Rect::new(
            vec2(x - ROW.x / 2.0, top),
            ROW * vec2(1.0, ROWS as f32),
        ))
}

/// Draws a menu on a dark panel, with a tick for each of its keys.
pub fn draw(frame: &mut Frame, context: &Context, rows: &[(&Row, &'static str, RowValue)]) {
    let panel = Rect::new(rows[0].0.area.min, ROW * vec2(1.0, rows.len() as f32)).grown(5.0);
    frame.rect(panel.min - 1.0, panel.size() + 2.0, GOLD.with_w(0.35));
    frame.rect(panel.min, panel.size(), NIGHT.with_w(0.94));
    for &(row, label, value) in rows {
        frame.row(STYLE, row, label, value);
    }
    let keys = context.menu_keys();
    if [Nav::Up, Nav::Down, Nav::Left, Nav::Right]
        .iter()
        .any(|key| keys.pressed(*key))
        || rows.iter().any(|row| row.0.chosen)
    {
        frame.play(Cue::once("select").gain(context.settings().effects.clamp(0.0, 1.0)));
    }
}

pub fn centered(frame: &mut Frame, text: impl Into<String>, y: f32, scale: f32, color: Color) {
    shadowed(
        frame,
        text.into(),
        vec2(SCREEN.x / 2.0, y),
        scale * TEXT,
        Align::Center,
        color,
    );
}

pub fn title() -> BoxWire<Context, Shown> {
    let online = when(|context: &Context| context.standing.is_some())
        >> rows(104.0)
            .map(|[play, level, ranking, options]| ([play, level, options], Some(ranking)));
    title_with(online.or(rows(112.0).map(|rows| (rows, None)))).boxed()
}

/// `menu` gives the rows to play, choose a level and set options; and the ranking's, if there is one.
fn title_with(menu: Wire![Context => ([Row; 3], Option<Row>)]) -> Wire![Context => Shown] {
    // It opens on the first level that has not been finished.
    let chooser = |(context, _): (Context, Row)| {
        let open = (1..context.content.levels.len())
            .take_while(|level| context.progress.best.contains_key(level))
            .count();
        on(|(_, row): &(Context, Row)| row.clone()) >> choice(open, context.content.levels.len())
    };
    wire!(|context: Context| {
        let ([play, level, options], ranking) = step!(menu, context.clone())?;
        let index = step!(
            never().switch(once().map(chooser)),
            (context.clone(), level.clone())
        )?;
        let seconds = step!(time(), ())?;
        let frame = context.drawn(|frame| {
            scenery(frame, &context, index, seconds);
            frame.play(music(&context.content.levels[index], &context.settings()));
            centered(frame, "Wick", 58.0, 5.0, GOLD);
            frame.sprite(
                &context.content.art.hero[0].at(seconds).clone().scaled(3.0),
                vec2(110.0, 42.0),
            );
            centered(
                frame,
                "A small flame with a long way to go",
                92.0,
                1.0,
                PAPER,
            );
            let number = (index + 1).to_string();
            let mut rows = vec![
                (&play, "Play", RowValue::None),
                (&level, "Level", RowValue::Text(&number)),
            ];
            rows.extend(ranking.iter().map(|row| (row, "Ranking", RowValue::None)));
            rows.push((&options, "Options", RowValue::None));
            draw(frame, &context, &rows);
            let name = context.content.levels[index]
                .map
                .properties
                .text("title")
                .unwrap_or_default();
            centered(frame, name, 180.0, 1.0, GOLD);
            if let Some(best) = context
                .progress
                .best
                .get(&(index + 1))
                .filter(|_| !context.is_own_map)
            {
                centered(
                    frame,
                    format!("Best {} by {:.8}", clock(best.seconds), best.name),
                    192.0,
                    1.0,
                    PAPER,
                );
            }
        });
        let next = (play.chosen.then_some(Screen::Level(index + 1, None)))
            .or(options.chosen.then_some(Screen::Options))
            .or(ranking
                .filter(|row| row.chosen)
                .map(|_| Screen::Ranking(index + 1)));
        Some(Shown::new(frame, next.or(context.arrival())))
    })
}

pub fn options() -> Wire![Context => Shown] {
    never().switch(once().map(|context: Context| options_from(context.settings())))
}

fn options_from(start: Settings) -> Wire![Context => Shown] {
    wire!(|context: Context| {
        let [tune, effects, ghost, name, back] = step!(rows(84.0), context.clone())?;
        let settings = Settings {
            music: step!(slider(start.music, 10), tune.clone())?,
            effects: step!(slider(start.effects, 10), effects.clone())?,
            ghost: step!(choice(start.ghost.into(), 2), ghost.clone())? == 1,
            name: step!(text_line(&start.name, 8), name.clone())?,
        };
        let seconds = step!(time(), ())?;
        let mut frame = context.drawn(|frame| {
            scenery(frame, &context, 0, seconds);
            frame.play(music(&context.content.levels[0], &settings));
            centered(frame, "Options", 54.0, 2.0, GOLD);
            let rows = [
                (&tune, "Music", RowValue::Share(settings.music)),
                (&effects, "Sounds", RowValue::Share(settings.effects)),
                (
                    &ghost,
                    "Ghost",
                    RowValue::Text(if settings.ghost { "On" } else { "Off" }),
                ),
                (&name, "Name", RowValue::Text(&settings.name)),
                (&back, "Back", RowValue::None),
            ];
            draw(frame, &context, &rows);
        });
        if let Some(settings) = step!(changed() >> not_yet(), settings) {
            frame.save(
                &PROGRESS,
                Progress {
                    settings: Some(settings),
                    ..Progress::default()
                },
            );
        }
        let is_done = back.chosen || context.menu_keys().pressed(Nav::Back);
        Some(Shown::new(frame, is_done.then_some(Screen::Title)))
    })
}

/// The far layers of a level, drifting by.
pub fn scenery(frame: &mut Frame, context: &Context, index: usize, seconds: f64) {
    let level = &context.content.levels[index];
    let camera = Camera::new(SCREEN)
        .looking_at(level.start)
        .within(level.map.bounds);
    frame.rect(Vec2::ZERO, SCREEN, level.map.background.unwrap_or(NIGHT));
    for layer in level
        .map
        .layers
        .iter()
        .filter(|layer| layer.parallax != Vec2::ONE)
    {
        frame.map_layer(
            layer,
            camera.shifted(vec2((30.0 * seconds % 7680.0) as f32, 0.0)),
            seconds,
        );
    }
}
