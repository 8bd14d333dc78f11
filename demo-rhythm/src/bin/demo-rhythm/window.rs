use std::path::PathBuf;

use demo_rhythm::store::{Dial, Settings, Stored};
use demo_rhythm::{KEY_NAMES, Places, SIZE, ranked_game, sounds};
use wirework_host::ranking::Ranking;
use wirework_host::{Key, Replays, Window};

fn bindings() -> impl Iterator<Item = (Key, &'static str)> {
    KEY_NAMES
        .split(' ')
        .filter_map(|name| Some((Key::named(name)?, name)))
}

pub fn play(
    songs: Option<PathBuf>,
    sound_buffer: Option<u32>,
    replays: Replays,
    ranking: Ranking,
) -> crate::Result<()> {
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
        .bind([(Key::NumpadEnter, "Enter")])
        .inbox(&places.songs);
    Ok(window
        .sounds(sounds())
        .sound_buffer(sound_buffer.or(chosen))
        .run_recorded(ranked_game(places, &ranking.or_on_page()), replays)?)
}

#[test]
fn each_name_is_a_key() {
    assert_eq!(bindings().count(), KEY_NAMES.split(' ').count());
}
