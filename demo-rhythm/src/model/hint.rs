//! Each thing that a screen offers has a key. A tap on its button, or its button on a pad, presses
//! that key, so a screen reads only keys.

use wirework::Rect;
use wirework::input::{Event, Tap};
use wirework_host::{Key, Pad};

use crate::keys::{Keys, name};
use crate::pad;

/// Something that the player can do, and what it is called.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub key: Key,
    pub pad: Pad,
    pub label: &'static str,
}

/// A hint on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Button {
    pub hint: Hint,
    pub area: Rect,
}

impl Hint {
    pub const BACK: Self = Self::new(Key::Escape, Pad::East, "back");

    pub const fn new(key: Key, pad: Pad, label: &'static str) -> Self {
        Self { key, pad, label }
    }

    pub const fn enter(label: &'static str) -> Self {
        Self::new(Key::Enter, Pad::South, label)
    }
}

/// The input, with the key of each button that was worked.
pub fn with_buttons(keys: Keys, buttons: &[Button], tap: Option<Tap>) -> Keys {
    let pad = keys.clone().map_actions(pad::named);
    let is_worked = |button: &&Button| {
        pad.pressed(button.hint.pad) || tap.is_some_and(|tap| tap.is_on(button.area))
    };
    buttons.iter().filter(is_worked).fold(keys, |keys, button| {
        let key = name(button.hint.key);
        keys.with_event(Event::Pressed(key))
            .with_event(Event::Released(key))
    })
}
