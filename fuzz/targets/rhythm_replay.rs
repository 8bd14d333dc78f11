#![no_main]

use std::sync::LazyLock;

use wirework_rhythm::{Mode, Recording, Ruleset, Song};

static SONG: LazyLock<Song> = LazyLock::new(|| {
    Song::parse(
        "song.toml",
        include_str!("../../rhythm/tests/data/every-key.toml"),
    )
    .expect("it is a song")
});

/// Judges the presses too, whichever chart they name.
fn judge(rules: &impl Ruleset, recording: &Recording) {
    drop((
        recording.verify(rules),
        recording.digest(),
        recording.tally().mean_offset(),
    ));
    wirework_fuzz::watch(rules, &Recording::new(rules, recording.presses().clone()));
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(recording) = Recording::from_json(file) else {
        return;
    };
    for chart in &SONG.charts {
        match &chart.mode {
            Mode::Lanes(lanes) => judge(lanes, &recording),
            Mode::Catch(catch) => judge(catch, &recording),
            _ => {}
        }
    }
});
