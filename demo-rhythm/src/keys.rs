//! The game's actions are the keys themselves, by name, so that the player can choose any.

use wirework::input::Event;
use wirework::prelude::*;

/// One step's input.
pub type Keys = Input<&'static str>;

/// The name of each key, by its place on a US keyboard, with spaces between.
pub const KEY_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space Tab \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Left Right Up Down \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    PageUp PageDown F1 F2 F3 F4 F5 F6 Enter Escape Backspace";

/// Whether a play leaves this key free to be a lane's.
pub fn can_bind(name: &str) -> bool {
    KEY_NAMES
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(name))
        && !["Enter", "Escape", "Backspace"]
            .iter()
            .any(|taken| taken.eq_ignore_ascii_case(name))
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
    pub fn usual_keys(self) -> Vec<&'static str> {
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
            return vec!["Left", "Right", "ShiftLeft"];
        };
        let mut keys: Vec<_> = HANDS[count / 2].split_whitespace().collect();
        if count % 2 == 1 {
            keys.insert(count / 2, "Space");
        }
        keys
    }
}

/// The keys that went down in this step.
pub fn struck(keys: &Keys) -> impl Iterator<Item = &'static str> {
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
pub fn nudges() -> Wire![Keys => Nudge] {
    let counts = multicast(["Left", "Right", "Up", "Down", "PageUp", "PageDown"].map(repeating));
    counts.map(|[left, right, up, down, page_up, page_down]| Nudge {
        x: right - left,
        y: down - up + 10 * (page_down - page_up),
    })
}

fn repeating(key: &'static str) -> Wire![Keys => i32] {
    let repeats =
        as_long_as(move |keys: &Keys| keys.held(key)) >> after(0.35) >> periodically(0.05);
    let pressed = when(move |keys: &Keys| keys.pressed(key));
    let fired = never().switch_on(pressed, once().or(repeats));
    (fired >> constant(1)).or(constant(0))
}
