use wirework::prelude::*;
use wirework_host::Key;

use super::menu::{is_chosen, menu, show, turn};
use super::view::{Screen, View, message};
use crate::keys::{Layout, OTHER_KEY, can_bind, name, struck};
use crate::look::{Item, input_name};
use crate::model::{Context, Hint, Sense, pressed};
use crate::places::IN_BROWSER;
use crate::store::{Dial, Setting};

const ALL_DIALS: [(&str, Dial); 7] = [
    ("Scroll speed", Dial::ScrollSpeedPercent),
    ("Scroll direction", Dial::ScrollUpward),
    ("Music volume", Dial::MusicPercent),
    ("Effects volume", Dial::EffectsPercent),
    ("Audio offset", Dial::AudioOffsetMs),
    ("Picture offset", Dial::PictureOffsetMs),
    ("Sound buffer (from the next start)", Dial::BufferFrames),
];
/// A browser chooses its own buffer.
const DIALS: &[(&str, Dial)] = ALL_DIALS.split_at(ALL_DIALS.len() - IN_BROWSER as usize).0;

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
    let layouts: Vec<_> = Layout::all().collect();
    let shown = wire!(|context: Context| {
        let (rows, mut view) = step!(menu(first), (context.clone(), DIALS.len() + 1))?;
        let (dial, place) = (DIALS.get(rows.focus).map(|(_, dial)| *dial), state!(3));
        if dial.is_none() {
            *place = (*place + turn(&rows)).rem_euclid(layouts.len() as i32);
        }
        let (layout, is_upward) = (
            layouts[*place as usize],
            context.settings.get(Dial::ScrollUpward),
        );
        let (label, next, setting) = match dial {
            Some(Dial::AudioOffsetMs) => {
                ("calibrate", Some(Screen::Calibrate(Sense::Hearing)), None)
            }
            Some(Dial::PictureOffsetMs) => {
                ("calibrate", Some(Screen::Calibrate(Sense::Sight)), None)
            }
            Some(Dial::ScrollUpward) => (
                "change",
                None,
                Some(Setting::Dial(Dial::ScrollUpward, 1 - is_upward)),
            ),
            Some(_) => ("", None, None),
            None => ("set the keys", Some(Screen::Bind(layout)), None),
        };
        if is_chosen(&rows) {
            (view.wishes.next, view.wishes.setting) = (next, setting);
        } else if let Some(dial) = dial.filter(|_| turn(&rows) != 0) {
            view.wishes.setting = Some(context.settings.turned(dial, turn(&rows)));
        }
        show(&mut view, &context, "Settings", &rows, |row| {
            item(&context, row, layout)
        });
        let hints = [Hint::enter(label), Hint::BACK];
        view.offer(
            &context,
            &hints[usize::from(label.is_empty())..],
            context.settings.mistakes(),
        );
        Some(view)
    });
    until(pressed(Key::Escape)) >> shown
}

fn item(context: &Context, row: usize, layout: Layout) -> Item {
    let Some(&(name, dial)) = DIALS.get(row) else {
        let keys = context.memory.key_names(&context.settings.keys(layout));
        return Item::turning(format!("Keys for {}", layout.name()), keys);
    };
    match (dial, context.settings.get(dial)) {
        (Dial::ScrollUpward, upward) => Item::turning(name, ["down", "up"][upward as usize]),
        (Dial::AudioOffsetMs | Dial::PictureOffsetMs, offset) => {
            let input = input_name(context.display, Hint::enter("")).unwrap_or("a tap");
            Item::turning(
                format!("{name} ({input} calibrates)"),
                format!("{offset:+} ms"),
            )
        }
        (Dial::BufferFrames, 0) => Item::turning(name, "the device's own"),
        (Dial::BufferFrames, frames) => Item::turning(name, format!("{frames} frames")),
        (_, percent) => Item::turning(name, format!("{percent}%")),
    }
}

/// Takes a key for each button in turn.
pub fn bind(layout: Layout) -> Wire![Context => View] {
    let count = layout.usual_keys().len();
    wire!(|context: Context| {
        let (chosen, refusal) = (state!(Vec::<Key>::new()), state!(String::new()));
        for key in struck(&context.keys).take(count - chosen.len()) {
            let name = context.memory.key_name(key);
            *refusal = match (can_bind(key), chosen.contains(&key)) {
                (false, _) => format!("{name} is needed during a play. Choose another."),
                (_, true) => format!("{name} is taken. Choose another."),
                _ => {
                    chosen.push(key);
                    String::new()
                }
            };
        }
        if context.input.pressed(OTHER_KEY) {
            *refusal = "That key cannot be used. Choose another.".into();
        }
        let button = match layout {
            Layout::Catch => ["moving left", "moving right", "dashing"][chosen.len().min(2)].into(),
            Layout::Lanes(_) => format!("lane {} of {count}", count.min(chosen.len() + 1)),
        };
        let text = format!(
            "Press the key for {button}.\n\n{}\n\n{refusal}",
            context.memory.key_names(chosen)
        );
        let mut view = message(
            &context,
            &text,
            Hint {
                label: "keep the old keys",
                ..Hint::BACK
            },
        );
        let is_whole = chosen.len() == count;
        view.wishes.next = (is_whole || context.keys.pressed(Key::Escape)).then(|| at(None));
        let names = chosen.iter().map(|key| name(*key).into());
        view.wishes.setting = is_whole.then(|| Setting::Keys(layout.name(), names.collect()));
        Some(view)
    })
}
