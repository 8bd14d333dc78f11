use wirework::prelude::*;
use wirework_host::Key;
use wirework_rhythm::lanes::Lanes;

use super::menu::{menu, row};
use super::view::{Screen, View, message};
use crate::keys::{Layout, can_bind, name, names, struck};
use crate::model::{Context, Sense, pressed};
use crate::store::{Dial, Setting};

const DIALS: [(&str, Dial); 7] = [
    ("Scroll speed", Dial::ScrollSpeedPercent),
    ("Scroll direction", Dial::ScrollUpward),
    ("Music volume", Dial::MusicPercent),
    ("Effects volume", Dial::EffectsPercent),
    ("Audio offset (Enter calibrates)", Dial::AudioOffsetMs),
    ("Picture offset (Enter calibrates)", Dial::PictureOffsetMs),
    ("Sound buffer (from the next start)", Dial::BufferFrames),
];

/// The screen, with the cursor on a dial or else on the keys.
pub fn at(dial: Option<Dial>) -> Screen {
    Screen::Settings(
        DIALS
            .iter()
            .take_while(|(_, other)| Some(*other) != dial)
            .count(),
    )
}

pub fn settings(first: usize) -> Wire![Context => View] {
    // Lane counts, and then catch.
    let layout = scan(3, |place: i32, (context, row): (Context, usize)| {
        (place
            + if row == DIALS.len() {
                context.nudge.x
            } else {
                0
            })
        .rem_euclid(Lanes::MAX as i32 + 1)
    });
    let layout = layout.map(|place| {
        Some(place as usize + 1)
            .filter(|count| *count <= Lanes::MAX)
            .map_or(Layout::Catch, Layout::Lanes)
    });
    let rows = row(first, DIALS.len() + 1).with_input() >> layout.with_input();
    until(pressed(Key::Escape)) >> rows.map(|((context, row), layout)| show(&context, row, layout))
}

fn show(context: &Context, row: usize, layout: Layout) -> View {
    let value = |dial| match (dial, context.settings.get(dial)) {
        (Dial::ScrollUpward, upward) => ["down", "up"][upward as usize].into(),
        (Dial::AudioOffsetMs | Dial::PictureOffsetMs, offset) => format!("{offset:+} ms"),
        (Dial::BufferFrames, 0) => "the device's own".into(),
        (Dial::BufferFrames, frames) => format!("{frames} frames"),
        (_, percent) => format!("{percent}%"),
    };
    let keys = (
        format!("Keys for {}", layout.name()),
        names(&context.settings.keys(layout)),
    );
    let rows: Vec<_> = DIALS
        .iter()
        .map(|&(name, dial)| (name.into(), value(dial)))
        .chain([keys])
        .collect();
    let dial = DIALS.get(row).map(|(_, dial)| *dial);
    let help = dial.map_or(
        "↑↓ choose   ←→ lane count   Enter set the keys   Esc back",
        |_| "↑↓ choose   ←→ change   Esc back",
    );

    let mut view = menu(context, "Settings", &rows, row, help);
    view.wishes.setting = dial
        .filter(|_| context.nudge.x != 0)
        .map(|dial| context.settings.turned(dial, context.nudge.x));
    view.wishes.next = match dial {
        _ if !context.keys.pressed(Key::Enter) => None,
        Some(Dial::AudioOffsetMs) => Some(Screen::Calibrate(Sense::Hearing)),
        Some(Dial::PictureOffsetMs) => Some(Screen::Calibrate(Sense::Sight)),
        Some(_) => None,
        None => Some(Screen::Bind(layout)),
    };
    view
}

/// Takes a key for each button in turn.
pub fn bind(layout: Layout) -> Wire![Context => View] {
    let count = layout.usual_keys().len();
    let chosen = scan(Vec::<Key>::new(), move |mut chosen, context: Context| {
        for key in struck(&context.keys).filter(|key| can_bind(*key)) {
            if chosen.len() < count && !chosen.contains(&key) {
                chosen.push(key);
            }
        }
        chosen
    });
    chosen
        .with_input()
        .map(move |(context, chosen): (Context, Vec<Key>)| {
            let chosen: Vec<String> = chosen.into_iter().map(|key| name(key).into()).collect();
            let button = match layout {
                Layout::Catch => {
                    ["moving left", "moving right", "dashing"][chosen.len().min(2)].into()
                }
                Layout::Lanes(_) => format!("lane {} of {count}", count.min(chosen.len() + 1)),
            };
            let mut view = message(
                &format!("Press the key for {button}.\n\n{}", chosen.join(" ")),
                "Esc keep the old keys",
            );
            view.wishes.next =
                (chosen.len() == count || context.keys.pressed(Key::Escape)).then(|| at(None));
            view.wishes.setting =
                (chosen.len() == count).then(|| Setting::Keys(layout.name(), chosen));
            view
        })
}
