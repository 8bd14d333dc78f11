//! What the chart and replay targets share.

use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

/// Reads a chart file, converts it, and plays its first charts.
pub fn chart(name: &str, file: &[u8]) {
    let song = match Song::from_bytes(name, file) {
        Ok(song) => song,
        Err(error) => return drop(error.to_string()),
    };
    let counts = |song: &Song| -> Vec<_> {
        song.charts
            .iter()
            .map(|chart| chart.mode.note_count())
            .collect()
    };
    // Larger ones are lawful, and would only slow the search.
    if counts(&song).iter().sum::<usize>() > 5000 {
        return;
    }
    let converted = Song::parse("converted.toml", &song.to_toml()).expect("what we write, we read");
    assert_eq!(counts(&converted), counts(&song));
    for chart in song.charts.iter().take(2) {
        match &chart.mode {
            Mode::Lanes(lanes) => autoplay(lanes),
            Mode::Catch(catch) => autoplay(catch),
            _ => {}
        }
    }
}

fn autoplay(rules: &impl Ruleset) {
    let presses = rules.autoplay(Skill::new(Time::from_secs(0.1), 5), &mut Random::new(0));
    let recording = Recording::new(rules, presses);
    assert_eq!(recording.verify(rules), Ok(recording.tally()));
    watch(rules, &recording);
}

/// Plays a recording in a few long steps.
pub fn watch(rules: &impl Ruleset, recording: &Recording) {
    let play = Play::new(rules).with_failing(false);
    let (from, span) = (play.lead_in(), rules.end() - play.lead_in());
    let mut game = Runner::new(replayed(recording.presses().clone()) >> play.wire());
    for step in 0..=9 {
        game.step(
            span.scaled(0.125),
            from + span.scaled(f64::from(step) / 8.0),
        );
    }
}
