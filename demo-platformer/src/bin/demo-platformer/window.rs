use std::path::PathBuf;

use demo_platformer::rules::Action::{self, Down, Jump, Left, Pause, Rewind, Right};
use demo_platformer::{SCREEN, ranked_game, recordings, sounds};
use wirework_host::ranking::Ranking;
use wirework_host::{Key, Pad, Replays, Window};

const KEYS: [(Key, Action); 13] = [
    (Key::ArrowLeft, Left),
    (Key::KeyA, Left),
    (Key::ArrowRight, Right),
    (Key::KeyD, Right),
    (Key::ArrowDown, Down),
    (Key::KeyS, Down),
    (Key::Space, Jump),
    (Key::ArrowUp, Jump),
    (Key::KeyW, Jump),
    (Key::KeyZ, Jump),
    (Key::KeyR, Rewind),
    (Key::KeyP, Pause),
    (Key::Escape, Pause),
];

const PAD: [(Pad, Action); 11] = [
    (Pad::Left, Left),
    (Pad::LeftStickLeft, Left),
    (Pad::Right, Right),
    (Pad::LeftStickRight, Right),
    (Pad::Down, Down),
    (Pad::LeftStickDown, Down),
    (Pad::South, Jump),
    (Pad::West, Rewind),
    (Pad::LeftTrigger, Rewind),
    (Pad::RightTrigger, Rewind),
    (Pad::Start, Pause),
];

pub fn play(map: Option<PathBuf>, replays: Replays, ranking: Ranking) -> crate::Result<()> {
    // A map that is wrong from the start is an error here. Later mistakes are shown in the window.
    map.as_deref().map(crate::headless::read_map).transpose()?;
    let replays = replays
        .named(recordings::name(map.as_deref())?)
        .importing(recordings::import);
    let window = Window::new("Wick", SCREEN)
        .whole_pixels(3)
        .sounds(sounds()?);
    Ok(window
        .bind(KEYS)
        .bind(PAD)
        .bind_menus(Action::Menu)
        .run_recorded(ranked_game(map, &ranking.or_on_page()), replays)?)
}
