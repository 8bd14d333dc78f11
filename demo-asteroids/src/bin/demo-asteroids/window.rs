use demo_asteroids::rules::{Action, FIELD};
use demo_asteroids::{game, sounds};
use wirework_host::{Key, Window};

const KEYS: [(Key, Action); 15] = [
    (Key::ArrowLeft, Action::Left),
    (Key::KeyA, Action::Left),
    (Key::ArrowRight, Action::Right),
    (Key::KeyD, Action::Right),
    (Key::ArrowUp, Action::Thrust),
    (Key::KeyW, Action::Thrust),
    (Key::ArrowDown, Action::Hyperspace),
    (Key::KeyS, Action::Hyperspace),
    (Key::Space, Action::Fire),
    (Key::Enter, Action::Start),
    (Key::NumpadEnter, Action::Start),
    (Key::KeyP, Action::Pause),
    (Key::Escape, Action::Pause),
    (Key::KeyR, Action::Rewind),
    (Key::Backspace, Action::Rewind),
];

pub fn play(seed: Option<u64>, sound_buffer: Option<u32>) -> crate::Result<()> {
    let window = Window::new("Asteroids", FIELD).bind(KEYS).sounds(sounds());
    Ok(window
        .seed(seed)
        .sound_buffer(sound_buffer)
        .run(game(None))?)
}
