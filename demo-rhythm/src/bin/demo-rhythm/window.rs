use std::path::PathBuf;

use demo_rhythm::store::{Dial, Settings, Stored};
use demo_rhythm::{Places, SIZE, bindings, ranked_game, sounds};
use wirework_host::ranking::Ranking;
use wirework_host::{Replays, Window};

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
        .inbox(&places.songs);
    Ok(window
        .sounds(sounds())
        .sound_buffer(sound_buffer.or(chosen))
        .run_recorded(ranked_game(places, &ranking.or_on_page()), replays)?)
}

#[test]
fn each_name_is_a_key() {
    let mut names = demo_rhythm::KEY_NAMES.split(' ');
    assert!(names.all(|name| bindings().any(|(_, bound)| bound == name)));
}
