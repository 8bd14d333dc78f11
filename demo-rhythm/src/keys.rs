//! The game's actions are the keys themselves, so that the player can choose any.

use std::sync::LazyLock;

use wirework::input::Event;
use wirework::prelude::*;
use wirework_host::Key;
use wirework_rhythm::lanes::Lanes;

/// One step's input. Each action is one of the [`KEY_NAMES`], or a pad's button as in [`bindings`](crate::bindings).
pub type Keys = Input<&'static str>;

/// The same, as the game reads it.
pub type KeyInput = Input<Key>;

/// The name of each key, by its place on a US keyboard, with spaces between.
pub const KEY_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space Tab \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Left Right Up Down \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    PageUp PageDown F1 F2 F3 F4 F5 F6 F7 F8 Delete Enter Escape Backspace";

/// The action of the keys that have no name, so that the game can say that they cannot be bound.
pub const OTHER_KEY: &str = "Other";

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

/// What a US keyboard types with each key that is not a letter or a digit.
const MARKS: [(Key, char); 11] = [
    (Key::Minus, '-'),
    (Key::Equal, '='),
    (Key::BracketLeft, '['),
    (Key::BracketRight, ']'),
    (Key::Backslash, '\\'),
    (Key::Semicolon, ';'),
    (Key::Quote, '\''),
    (Key::Backquote, '`'),
    (Key::Comma, ','),
    (Key::Period, '.'),
    (Key::Slash, '/'),
];

/// What is printed on it on a US keyboard, if it types a character.
pub fn us_mark(key: Key) -> Option<char> {
    let mark = MARKS.iter().find(|(known, _)| *known == key);
    mark.map(|(_, mark)| *mark).or(name(key).parse().ok())
}

/// A key as a person may write it: by its name, or by its mark.
pub fn written(word: &str) -> Option<Key> {
    let marked = MARKS.iter().find(|(_, mark)| word.parse() == Ok(*mark));
    marked.map(|(key, _)| *key).or(named(word))
}

/// The key that went down in this step, and the mark that it typed. Only so can a game learn what is
/// printed on a keyboard.
pub fn typed_by(keys: &KeyInput) -> Option<(Key, char)> {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight};
    let modifiers = [
        ShiftLeft,
        ShiftRight,
        AltLeft,
        AltRight,
        ControlLeft,
        ControlRight,
    ];
    let (key, typed) = keys.events().windows(2).find_map(|pair| match pair {
        [(_, Event::Pressed(key)), (_, Event::Typed(typed))] => Some((*key, *typed)),
        _ => None,
    })?;
    let is_plain = us_mark(key).is_some() && !modifiers.iter().any(|key| keys.held(*key));
    let capital = typed.to_uppercase().to_string().parse().unwrap_or(typed);
    (is_plain && !typed.is_control() && !typed.is_whitespace()).then_some((key, capital))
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
    /// Each count of lanes, and then catch.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Lanes::MAX).map(Self::Lanes).chain([Self::Catch])
    }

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
