use std::path::PathBuf;

use demo_rhythm::store::{Dial, Settings, Stored};
use demo_rhythm::{KEY_NAMES, Places, SIZE, game, sounds};
use wirework_host::Key::{self, *};
use wirework_host::Window;

/// In the order of their names.
#[rustfmt::skip]
const KEYS: &[Key] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3,
    Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Minus, Equal, BracketLeft, BracketRight,
    Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash, Space, Tab, ShiftLeft, ShiftRight,
    ControlLeft, ControlRight, AltLeft, AltRight, ArrowLeft, ArrowRight, ArrowUp, ArrowDown,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    PageUp, PageDown, F1, F2, F3, F4, F5, F6, Enter, Escape, Backspace,
];

fn bindings() -> impl Iterator<Item = (Key, &'static str)> {
    KEYS.iter().copied().zip(KEY_NAMES.split(' '))
}

pub fn play(songs: Option<PathBuf>, sound_buffer: Option<u32>) -> crate::Result<()> {
    if let Some(songs) = songs.as_ref().filter(|songs| !songs.is_dir()) {
        return Err(format!("{} is not a folder", songs.display()).into());
    }
    let usual = Places::usual()?;
    let places = Places {
        songs: songs.unwrap_or(usual.songs),
        ..usual
    };
    // The device is opened before the game reads its settings, which is when any fault is shown.
    let settings: Settings =
        wirework_host::files::peek(&places.settings, Settings::VERSION).unwrap_or_default();
    let chosen = Some(settings.get(Dial::BufferFrames) as u32).filter(|frames| *frames > 0);
    let window = Window::new("Wirework Rhythm", SIZE)
        .bind(bindings())
        .bind([(NumpadEnter, "Enter")]);
    Ok(window
        .sounds(sounds())
        .sound_buffer(sound_buffer.or(chosen))
        .run(game(places))?)
}

#[test]
fn each_key_has_its_own_name() {
    assert_eq!(KEYS.len(), KEY_NAMES.split(' ').count());
    for (key, name) in bindings() {
        assert!(
            ["", "Key", "Digit", "Arrow"]
                .iter()
                .any(|kind| format!("{kind}{name}") == format!("{key:?}")),
            "{name}"
        );
    }
}
