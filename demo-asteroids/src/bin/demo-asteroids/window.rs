use demo_asteroids::rules::{Action, FIELD};
use demo_asteroids::{NAME, import, ranked_game, sounds};
use wirework_host::ranking::Ranking;
use wirework_host::{Key, Pad, Replays, Window};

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

const PAD: [(Pad, Action); 13] = [
    (Pad::Left, Action::Left),
    (Pad::LeftStickLeft, Action::Left),
    (Pad::Right, Action::Right),
    (Pad::LeftStickRight, Action::Right),
    (Pad::Up, Action::Thrust),
    (Pad::LeftStickUp, Action::Thrust),
    (Pad::RightTrigger, Action::Thrust),
    (Pad::Down, Action::Hyperspace),
    (Pad::North, Action::Hyperspace),
    (Pad::South, Action::Fire),
    (Pad::Start, Action::Pause),
    (Pad::West, Action::Rewind),
    (Pad::LeftTrigger, Action::Rewind),
];

pub fn play(
    seed: Option<u64>,
    sound_buffer: Option<u32>,
    replays: Replays,
    ranking: Ranking,
) -> crate::Result<()> {
    let game = ranked_game(None, &ranking.or_on_page());
    let window = Window::new(NAME, FIELD)
        .bind(KEYS)
        .bind(PAD)
        .sounds(sounds());
    Ok(window
        .seed(seed)
        .sound_buffer(sound_buffer)
        .run_recorded(game, replays.importing(import))?)
}
