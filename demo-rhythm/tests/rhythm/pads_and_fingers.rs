//! Every screen, with no keyboard.

use wirework::input::{Raw, Touch, TouchPhase};
use wirework::prelude::*;

use crate::rig::*;

const PHONE: f32 = 390.0 / 690.0;

fn by_touch(shape: f32, name: &str) {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 12);
    write(folder.path(), "songs/broken.osu", "no chart");
    let mut rig = Rig::new(folder.path());
    rig.send(Raw::Reshaped(shape));
    let shoot = |rig: &Rig, screen: &str| rig.shoot(&format!("{name}-{screen}"));
    rig.touch("Drill");
    rig.wait(0.3);
    shoot(&rig, "list");

    rig.touch("Settings");
    let volume = rig.place_of("80%");
    rig.touch_at(volume - vec2(70.0, 0.0));
    rig.sees(&["Music volume|75%"]);
    shoot(&rig, "settings");
    rig.touch("Audio offset");
    // The clicks began a second after the screen did.
    rig.wait(0.95);
    for _ in 0..9 {
        rig.touch_at(vec2(200.0, 300.0));
        rig.wait(0.6 - 0.075);
    }
    rig.sees(&["from 9 of 9 taps"]);
    shoot(&rig, "calibration");
    rig.touch("Back");
    rig.touch("Keys for");
    shoot(&rig, "bind");
    rig.touch("Keep the old keys");
    rig.touch("Back");

    rig.touch("Drill");
    rig.touch("Play");
    let start = rig.now - wirework_host::STEP * 4;
    let lane = if shape < 1.0 { 100.0 } else { 152.0 };
    for press in drilled(12, 0.02) {
        let at = vec2(
            rig.size().x / 2.0 + lane * (f32::from(press.button) - 1.5),
            500.0,
        );
        let phase = if press.down {
            TouchPhase::Began
        } else {
            TouchPhase::Ended
        };
        rig.wait((start + press.time - rig.now).as_secs());
        rig.send(Raw::Touched(Touch {
            finger: 0,
            at,
            phase,
        }));
        if press.down && press.time.as_secs() < 5.1 {
            shoot(&rig, "lanes");
        }
    }
    rig.finish();
    rig.sees(&["Perfect|12"]);
    shoot(&rig, "results");
    rig.touch("Replay");
    rig.touch("On 5 s");
    shoot(&rig, "replay");
    rig.touch("Pause");
    shoot(&rig, "paused");
    rig.touch("Leave");

    for (choice, screen, text) in [
        ("Practise", "practice", "From measure"),
        ("Your plays", "replays", "Play 1|1000000 S+"),
        ("Files that", "left-out", "broken.osu: line 1"),
    ] {
        rig.touch("More");
        shoot(&rig, "more");
        rig.touch(choice);
        rig.sees(&[text]);
        shoot(&rig, screen);
        rig.touch("Back");
    }

    rig.touch("Night Drive");
    rig.touch("catch");
    rig.touch("Play");
    rig.wait(6.0);
    let finger = Touch {
        finger: 0,
        at: rig.place_of("▶"),
        phase: TouchPhase::Began,
    };
    rig.send(Raw::Touched(finger));
    rig.wait(2.0);
    shoot(&rig, "catch");
    let catcher = rig.frame.shapes().iter().find_map(|shape| match shape {
        wirework_host::Shape::Polygon { points, .. } => Some(points[0].x),
        _ => None,
    });
    assert!(catcher.unwrap() > 0.7 * rig.size().x);
}

#[test]
fn a_finger_works_every_screen_of_a_phone() {
    by_touch(PHONE, "upright");
}

#[test]
fn and_of_a_wide_screen() {
    by_touch(1.6, "wide");
}

#[test]
fn a_pad_chooses_plays_pauses_and_changes_settings() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 4);
    let mut rig = Rig::new(folder.path());
    rig.pad("Start → L↓ A");
    rig.sees(&["speed|110%", "direction|up"]);
    rig.pad("B ↑");
    rig.sees(&["Buttons: LT LB RB RT", "A play"]);
    rig.shoot("pad-list");
    rig.pad("A Start");
    rig.sees(&["PAUSED"]);
    rig.pad("↓ A");
    rig.queue(
        Time::from_secs(0.025),
        &["Pad LT", "Pad LB", "Pad RB", "Pad RT"],
        &drilled(4, 0.0),
    );
    rig.finish();
    rig.sees(&["Perfect|4"]);
    rig.pad("A");
    rig.sees(&["Plays: 1"]);
}
