use std::collections::BTreeSet;

use wirework::input::Raw;
use wirework::prelude::*;
use wirework_host::Shape;
use wirework_rhythm::Press;

use crate::rig::*;

/// How high on the screen the first note is drawn, half a second before it is due.
fn first_note_height(rig: &mut Rig) -> f32 {
    rig.search("drill");
    rig.start("Enter");
    rig.wait(2.5);
    let is_note = |shape: &Shape| match shape {
        Shape::Rect { corner, size, .. } if *size == vec2(68.0, 18.0) && corner.x < 400.0 => {
            Some(corner.y + 9.0)
        }
        _ => None,
    };
    rig.frame.shapes().iter().rev().find_map(is_note).unwrap()
}

#[test]
fn settings_take_effect_and_are_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 4);
    let mut rig = Rig::new(folder.path());
    assert_eq!(first_note_height(&mut rig), 510.0 - 250.0);

    let mut rig = Rig::new(folder.path());
    rig.tap("F1 Right Right Down Right Down Left Up Up Up Up Right Down Enter A Enter A Left Up 7");
    let mut rig = Rig::new(folder.path());
    rig.tap("F1");
    rig.shoot("settings");
    rig.sees(&[
        "speed|120%",
        "direction|up",
        "Music volume|75%",
        "256 frames",
        "4 lanes|A Left Up 7",
    ]);
    rig.tap("Escape");
    assert_eq!(first_note_height(&mut rig), 90.0 + 300.0);
    assert_eq!(rig.frame.music().unwrap().gain, 0.75);
    rig.queue(
        Time::from_secs(2.5),
        &["A", "Left", "Up", "7"],
        &drilled(4, 0.0),
    );
    rig.finish();
    rig.sees(&["1000000"]);
}

#[test]
fn a_held_arrow_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    rig.tap("F1");
    rig.send(Raw::Down("Right"));
    // One press, and after 0.35 s another every 0.05.
    rig.wait(0.57);
    rig.send(Raw::Up("Right"));
    rig.wait(1.0);
    rig.sees(&["speed|150%"]);
}

#[test]
fn every_lane_count_has_keys_of_its_own_that_play_it() {
    for count in 1..=16 {
        let folder = tempfile::tempdir().unwrap();
        let notes: String = (0..count)
            .map(|lane| format!("{{ time = 3, lane = {lane} }},"))
            .collect();
        write(
            folder.path(),
            "songs/wide.toml",
            format!("bpm = 60\n[[charts]]\nlanes = {count}\nnotes = [{notes}]"),
        );
        let mut rig = Rig::new(folder.path());
        rig.search("wide");
        let text = rig.text();
        let named = text
            .split('|')
            .find_map(|line| line.strip_prefix("Keys: "))
            .unwrap()
            .split(' ');
        let keys: Vec<_> = named
            .map(|name| {
                demo_rhythm::KEY_NAMES
                    .split(' ')
                    .find(|known| *known == name)
                    .unwrap()
            })
            .collect();
        assert_eq!(BTreeSet::from_iter(&keys).len(), count);
        rig.start("Enter");
        let chord: Vec<_> = (0..count as u8)
            .map(|button| Press {
                time: Time::from_secs(3.0),
                button,
                down: true,
            })
            .collect();
        rig.queue(Time::ZERO, &keys, &chord);
        rig.wait(2.5);
        rig.shoot("wide");
        rig.wait(0.7);
        rig.sees(&["1000000"]);
    }
}

#[test]
fn audio_and_picture_are_calibrated_apart_and_stray_taps_are_ignored() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 4);
    let mut rig = Rig::new(folder.path());
    rig.tap("F1");
    for (row, late, has_sound) in [("Down Down Down Down", 0.07, true), ("Down", 0.02, false)] {
        rig.tap(row);
        rig.send(Raw::Down("Enter"));
        rig.send(Raw::Up("Enter"));
        let times =
            (0..12).map(|beat| 0.6 * f64::from(beat) + if beat % 4 == 3 { -0.2 } else { late });
        let taps = times
            .flat_map(|time| [(time, true), (time + 0.05, false)])
            .map(|(time, down)| Press {
                time: Time::from_secs(time),
                button: 0,
                down,
            });
        rig.queue(Time::from_secs(-1.0), &["Space"], &taps.collect::<Vec<_>>());
        rig.wait(8.0);
        rig.shoot("calibration");
        rig.sees(&[&format!(
            "+{} ms, from 9 of 12 taps",
            (late * 1000.0).round()
        )]);
        assert_eq!(rig.frame.music().is_some(), has_sound);
        rig.tap("Enter");
    }
    rig.sees(&["calibrates)|+70 ms", "calibrates)|+20 ms"]);
    rig.tap("Escape");
    // The sound's offset holds the note back by 70 ms, and the picture's brings it on by 20.
    assert!((first_note_height(&mut rig) - (510.0 - 500.0 * 0.55)).abs() < 0.01);
    rig.queue(Time::from_secs(2.5), DFJK, &drilled(4, 0.07));
    rig.finish();
    rig.sees(&["Perfect|4", "+0.0 ms on average"]);
}
