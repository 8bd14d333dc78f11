//! The game's actions are the keys themselves, so that the player can choose any.

use std::sync::LazyLock;

use wirework::input::Event;
use wirework::prelude::*;
use wirework_host::Key;

/// One step's input. Each action is one of the [`KEY_NAMES`].
pub type Keys = Input<&'static str>;

/// The same, as the game reads it.
pub type KeyInput = Input<Key>;

/// The name of each key, by its place on a US keyboard, with spaces between.
pub const KEY_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space Tab \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Left Right Up Down \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    PageUp PageDown F1 F2 F3 F4 F5 F6 F7 Enter Escape Backspace";

static KEYS: LazyLock<Vec<(&str, Key)>> = LazyLock::new(|| {
    let named = |name| Some((name, Key::named(name)?));
    KEY_NAMES.split(' ').filter_map(named).collect()
});

/// The key of one of the [`KEY_NAMES`], in any letter case.
pub fn named(name: &str) -> Option<Key> {
    let found = KEYS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, key)| *key)
}

/// Its name on screen and in the settings file.
pub fn name(key: Key) -> &'static str {
    let found = KEYS.iter().find(|(_, known)| *known == key);
    found.map_or("", |(name, _)| name)
}

/// Their names, with spaces between.
pub fn names(keys: &[Key]) -> String {
    let names: Vec<_> = keys.iter().copied().map(name).collect();
    names.join(" ")
}

/// Whether a play leaves this key free to be a lane's.
pub fn can_bind(key: Key) -> bool {
    !matches!(key, Key::Enter | Key::Escape | Key::Backspace)
}

/// A set of keys for playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One for each of so many lanes.
    Lanes(usize),
    /// Left, right and dash.
    Catch,
}

impl Layout {
    /// Its name, on screen and in the settings file.
    pub fn name(self) -> String {
        match self {
            Self::Lanes(1) => "1 lane".into(),
            Self::Lanes(count) => format!("{count} lanes"),
            Self::Catch => "catch".into(),
        }
    }

    /// Half of the lanes for each hand, and Space for an odd one in the middle.
    pub fn usual_keys(self) -> Vec<Key> {
        const HANDS: [&str; 10] = [
            "",
            "F J",
            "D F J K",
            "S D F J K L",
            "A S D F J K L Semicolon",
            "A S D F V N J K L Semicolon",
            "Q W E R C V N M U I O P",
            "Q W E R X C V N M Comma U I O P",
            "Q W E R Z X C V N M Comma Period U I O P",
            "Q W E R T Z X C V N M Comma Period Y U I O P",
        ];
        let Self::Lanes(count) = self else {
            return vec![Key::ArrowLeft, Key::ArrowRight, Key::ShiftLeft];
        };
        let mut keys: Vec<_> = HANDS[count / 2].split(' ').filter_map(named).collect();
        if count % 2 == 1 {
            keys.insert(count / 2, Key::Space);
        }
        keys
    }
}

/// The keys that went down in this step.
pub fn struck(keys: &KeyInput) -> impl Iterator<Item = Key> {
    keys.events().iter().filter_map(|(_, event)| {
        if let Event::Pressed(key) = event {
            Some(*key)
        } else {
            None
        }
    })
}

/// A move through a menu: right and down are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nudge {
    pub x: i32,
    pub y: i32,
}

/// The arrow and page keys, which repeat while they are held.
pub fn nudges() -> Wire![KeyInput => Nudge] {
    let counts = multicast(
        [
            Key::ArrowLeft,
            Key::ArrowRight,
            Key::ArrowUp,
            Key::ArrowDown,
            Key::PageUp,
            Key::PageDown,
        ]
        .map(repeating),
    );
    counts.map(|[left, right, up, down, page_up, page_down]| Nudge {
        x: right - left,
        y: down - up + 10 * (page_down - page_up),
    })
}

fn repeating(key: Key) -> Wire![KeyInput => i32] {
    let repeats =
        as_long_as(move |keys: &KeyInput| keys.held(key)) >> after(0.35) >> periodically(0.05);
    let pressed = when(move |keys: &KeyInput| keys.pressed(key));
    let fired = never().switch_on(pressed, once().or(repeats));
    (fired >> constant(1)).or(constant(0))
}
