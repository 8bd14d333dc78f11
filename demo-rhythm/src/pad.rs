//! A gamepad's buttons, as the game's actions.

use wirework::menu::Nav;
use wirework_host::{Button, Key, Pad};

use crate::keys::{KEY_NAMES, Layout, OTHER_KEY};
use crate::places::IN_BROWSER;

/// Each button's action. After `Pad`, it is what the screen calls it.
const ACTIONS: [(Pad, &str); 24] = [
    (Pad::South, "Pad A"),
    (Pad::East, "Pad B"),
    (Pad::West, "Pad X"),
    (Pad::North, "Pad Y"),
    (Pad::LeftBumper, "Pad LB"),
    (Pad::RightBumper, "Pad RB"),
    (Pad::LeftTrigger, "Pad LT"),
    (Pad::RightTrigger, "Pad RT"),
    (Pad::Select, "Pad Select"),
    (Pad::Start, "Pad Start"),
    (Pad::LeftThumb, "Pad L3"),
    (Pad::RightThumb, "Pad R3"),
    (Pad::Up, "Pad ↑"),
    (Pad::Down, "Pad ↓"),
    (Pad::Left, "Pad ←"),
    (Pad::Right, "Pad →"),
    (Pad::LeftStickUp, "Pad L↑"),
    (Pad::LeftStickDown, "Pad L↓"),
    (Pad::LeftStickLeft, "Pad L←"),
    (Pad::LeftStickRight, "Pad L→"),
    (Pad::RightStickUp, "Pad R↑"),
    (Pad::RightStickDown, "Pad R↓"),
    (Pad::RightStickLeft, "Pad R←"),
    (Pad::RightStickRight, "Pad R→"),
];

/// The action of each key and each button of a pad, for a window. A browser keeps the keys that
/// reload the page and move its focus.
pub fn bindings() -> impl Iterator<Item = (Button, &'static str)> {
    const OTHERS: &str = "CapsLock ContextMenu End Home Insert IntlBackslash IntlRo IntlYen NumLock \
        NumpadAdd NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract Pause";
    let names = KEY_NAMES.split(' ');
    let ours = names.filter(|name| !(IN_BROWSER && ["F5", "F6", "Tab"].contains(name)));
    ours.filter_map(|name| Some((Key::named(name)?.into(), name)))
        .chain([(Key::NumpadEnter.into(), "Enter")])
        .chain(
            OTHERS
                .split(' ')
                .filter_map(|name| Some((Key::named(name)?.into(), OTHER_KEY))),
        )
        .chain(ACTIONS.map(|(button, action)| (button.into(), action)))
}

/// The button whose action this is.
pub fn named(action: &str) -> Option<Pad> {
    let found = ACTIONS.iter().find(|(_, known)| *known == action);
    found.map(|(button, _)| *button)
}

/// What the screen calls a button.
pub fn name(button: Pad) -> &'static str {
    let found = ACTIONS.iter().find(|(known, _)| *known == button);
    found.map_or("", |(_, action)| action.trim_start_matches("Pad "))
}

/// What an action of the keys or the pad does in a menu.
pub fn nav(action: &str) -> Option<Nav> {
    Some(match action {
        "Up" | "Pad ↑" | "Pad L↑" => Nav::Up,
        "Down" | "Pad ↓" | "Pad L↓" => Nav::Down,
        "Left" | "Pad ←" | "Pad L←" => Nav::Left,
        "Right" | "Pad →" | "Pad L→" => Nav::Right,
        "Enter" => Nav::Accept,
        _ => return None,
    })
}

/// A button for each of a layout's. The outer lanes are on the shoulders, which can all be held at once.
pub fn buttons(layout: Layout) -> Vec<Pad> {
    use Pad::*;
    const LEFT: [Pad; 9] = [
        LeftTrigger,
        LeftBumper,
        Left,
        Up,
        Right,
        Down,
        LeftStickLeft,
        LeftStickRight,
        LeftThumb,
    ];
    const RIGHT: [Pad; 9] = [
        RightTrigger,
        RightBumper,
        East,
        North,
        West,
        RightStickRight,
        RightStickUp,
        RightStickLeft,
        RightThumb,
    ];
    let Layout::Lanes(count) = layout else {
        return vec![Left, Right, South];
    };
    let left = LEFT[..count / 2]
        .iter()
        .chain((count % 2 == 1).then_some(&South));
    left.chain(RIGHT[..count / 2].iter().rev())
        .copied()
        .collect()
}
