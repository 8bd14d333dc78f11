//! What goes wrong, and what the game says of it.

use std::fs;

use wirework::music::Playhead;
use wirework::prelude::*;
use wirework_host::STEP;
use wirework_rhythm::Press;

use crate::rig::*;

#[test]
fn a_mistake_in_the_settings_costs_only_its_own_setting_and_is_named() {
    for (part, seen, message) in [
        (
            r#""dials": {"music_percent": 60, "audio_offset_ms": 21.5}"#,
            "calibrates)|+0 ms",
            "`audio_offset_ms` is 21.5, and must be a whole number",
        ),
        (
            r#""dials": {"music_percent": 60, "audio_offset_ms": 21.0}"#,
            "|+21 ms",
            "",
        ),
        (
            r#""dials": {"music_percent": 60, "audio_offset_ms": 2100}"#,
            "|+500 ms",
            "from -500 to 500, so 500 is used",
        ),
        (
            r#""dials": {"music_percent": 60, "audio_ofset_ms": 5}"#,
            "",
            "no dial called `audio_ofset_ms`",
        ),
        (r#""dails": {}"#, "", "no setting called `dails`"),
        (
            r#""keys": 4"#,
            "|D F J K",
            "`keys` must be in curly brackets",
        ),
        (
            r#""keys": {"4 lanes": ["a", "s", ";", 7]}"#,
            "|A S Semicolon 7",
            "",
        ),
        (r#""keys": {"4 Lanes": "q w o p"}"#, "|Q W O P", ""),
        (
            r#""keys": {"4 lanes": ["A", "S", "D"]}"#,
            "|D F J K",
            "`4 lanes` needs 4 keys and has 3",
        ),
        (
            r#""keys": {"4 lanes": "A S a D"}"#,
            "|D F J K",
            "has a twice",
        ),
        (
            r#""keys": {"4 lanes": "A S D Enter"}"#,
            "|D F J K",
            "\"Enter\", which is no key that can play",
        ),
        (
            r#""keys": {"4 keys": "A S D F"}"#,
            "|D F J K",
            "`4 keys` is no layout",
        ),
        (
            r#""song_offsets_ms": {"A - B": 2100}"#,
            "",
            "`A - B` is 2100",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(r#"{{"version": 1, "dials": {{"music_percent": 60}}, {part}}}"#);
        write(folder.path(), "config/settings.json", text);
        // A save must not lose what was not understood.
        Rig::new(folder.path()).tap("F1 Right");
        let mut rig = Rig::new(folder.path());
        rig.tap("F1");
        rig.sees(&["speed|110%", "Music volume|60%", seen, message]);
        assert_eq!(
            rig.shows("In the settings file"),
            !message.is_empty(),
            "{part}"
        );
    }
}

#[test]
fn a_refused_key_is_answered_and_keys_are_named_as_they_type() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    rig.tap("F1 Up Enter Backspace");
    rig.sees(&["Backspace is needed during a play"]);
    rig.tap("Other");
    rig.sees(&["That key cannot be used"]);
    // The places of an AZERTY keyboard's A, Z, M and Ù.
    for (key, typed) in [("Q", 'a'), ("W", 'z'), ("Semicolon", 'm'), ("Quote", 'ù')] {
        rig.type_on(key, typed);
        if key == "W" {
            rig.type_on("Q", 'a');
            rig.sees(&["A is taken"]);
        }
    }
    let mut rig = Rig::new(folder.path());
    rig.sees(&["Keys: A Z M Ù"]);
    rig.start("Enter");
    rig.sees(&["A|Z|M|Ù"]);
    let stored = fs::read_to_string(folder.path().join("config/settings.json")).unwrap();
    assert!(stored.contains("Semicolon"));
}

#[test]
fn taps_at_random_give_no_offset_to_save_and_the_click_obeys_the_volume() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, mut random) = (Rig::new(folder.path()), Random::new(1));
    rig.tap("F1 Down Down Left Down Down Enter");
    assert_eq!(rig.frame.music().unwrap().gain, 0.75);
    let times = (0..32).map(|beat| 0.6 * (f64::from(beat) + 0.9 * random.unit()));
    let press = |time, down| Press {
        time: Time::from_secs(time),
        button: 0,
        down,
    };
    let taps: Vec<_> = times
        .flat_map(|time| [press(time, true), press(time + 0.03, false)])
        .collect();
    rig.queue(Time::from_secs(-1.0), &["Space"], &taps);
    rig.wait(21.0);
    rig.tap("Enter");
    rig.sees(&["Too uneven; try again", "no offset yet"]);
    rig.tap("Backspace");
    rig.sees(&["0 of 8 taps"]);
}

#[test]
fn a_sound_device_that_stops_or_goes_pauses_the_song_where_it_was() {
    for goes in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        drill(folder.path(), 4);
        let mut rig = Rig::new(folder.path());
        rig.tap("Up");
        rig.start("Enter");
        let take = rig.frame.music().unwrap().transport.take;
        let reading = |at: Time| Playhead::new(take, at, at..at + STEP * 4, at..at + STEP * 4);
        for step in 0..480 {
            // The device stops just before the first note.
            let now = STEP * step;
            let last = now.min(Time::from_secs(2.9));
            rig.playhead = Some(
                reading(last)
                    .with_now(now)
                    .with_audible(!goes || last == now),
            );
            rig.step();
            assert!(!rig.shows("PAUSED") || last < now);
        }
        rig.sees(&["PAUSED", "The sound device stopped", "100.00%"]);
        assert!(rig.frame.music().unwrap().transport.paused);
    }
}
