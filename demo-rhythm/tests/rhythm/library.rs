//! Keeping songs and replays in order.

use std::fs;

use wirework::input::Raw;
use wirework::prelude::*;
use wirework_host::{Picture, Shape};
use wirework_rhythm::Recording;

use crate::rig::*;

fn song(title: &str, charts: usize) -> String {
    let chart = |level| {
        format!(
            "[[charts]]\ndifficulty = \"Step {level}\"\nlevel = {level}\nlanes = 4\nnotes = [{{ beat = {level}, lane = 0 }}]\n"
        )
    };
    let charts: String = (1..=charts).map(chart).collect();
    format!("title = \"{title}\"\nbpm = 60\nbackground = \"white.png\"\n{charts}")
}

#[test]
fn a_search_ignores_accents_on_either_side() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "songs/a.toml", song("Déjà Vu på Tromsø", 1));
    for query in ["deja tromso", "DÉJA", "de\u{301}ja\u{300}", "níght"] {
        let mut rig = Rig::new(folder.path());
        rig.search(query);
        rig.sees(&["1 of 4 songs"]);
    }
}

#[test]
fn long_names_are_whole_many_charts_scroll_and_text_stands_out_from_a_white_picture() {
    let folder = tempfile::tempdir().unwrap();
    let title =
        "A Title That Goes On for Very Much Longer Than Any Row Could Hold (Extended Version)";
    write(folder.path(), "songs/a.toml", song(title, 12));
    let white = wirework_host::Frame::new(wirework_host::WHITE);
    Picture::of(&white, vec2(64.0, 40.0), 1.0)
        .save(folder.path().join("songs/white.png"))
        .unwrap();
    let mut rig = Rig::new(folder.path());
    rig.search("extended");
    rig.shoot("long");
    assert_eq!(rig.text().matches(title).count(), 2);
    assert!(rig.shows("Step 7") && !rig.shows("Step 12"));
    rig.send(Raw::Moved(rig.place_of("Step 2")));
    rig.send(Raw::Scrolled(vec2(0.0, -9.0)));
    rig.sees(&["Step 12"]);

    // By WCAG's formula, which asks for 4.5.
    let light = |color: [f32; 3]| {
        let [red, green, blue] = color.map(|part| ((part + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let picture = Picture::of(&rig.frame, rig.size(), 1.0);
    let behind = light([0, 1, 2].map(|part| f32::from(picture.bytes()[part]) / 255.0));
    assert!(behind > 0.07);
    for shape in rig.frame.shapes() {
        if let Shape::Text { text, color, .. } = shape
            && text != "Enter play"
        {
            assert!(light(color.truncate().into()) / behind > 4.5, "{text}");
        }
    }
    rig.send(Raw::Reshaped(0.56));
    rig.step();
    rig.shoot("long-upright");
    rig.sees(&[title]);
}

#[test]
fn two_songs_of_one_name_have_offsets_of_their_own_from_the_one_that_was_stored() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "songs/a/twin.toml", song("Twin", 1));
    write(folder.path(), "songs/b/twin.toml", song("Twin", 1));
    let stored = r#"{"version": 1, "song_offsets_ms": {" - Twin": 20}}"#;
    write(folder.path(), "config/settings.json", stored);
    Rig::new(folder.path()).tap("Up F6");
    let mut rig = Rig::new(folder.path());
    rig.tap("Up");
    rig.sees(&["Song offset: +25 ms"]);
    rig.tap("Up");
    rig.sees(&["Song offset: +20 ms"]);
}

#[test]
fn a_dropped_song_is_selected_is_listed_once_and_can_be_removed_and_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    let drop = |rig: &mut Rig, number: u32| {
        write(
            folder.path(),
            &format!("songs/added-{number}/new.toml"),
            song("Fresh", 1),
        );
        rig.send(Raw::FilesChanged);
        rig.wait(0.1);
        rig.sees(&["|4 of 4 songs", "|Fresh| 1|Step 1"]);
    };
    rig.search("night");
    drop(&mut rig, 9);
    rig.tap("Down");
    drop(&mut rig, 10);

    let mut rig = Rig::new(folder.path());
    rig.sees(&["|4 of 4 songs"]);
    rig.tap("Up F8 Up Enter");
    rig.sees(&["|3 of 3 songs", "Removed."]);
    let mut rig = Rig::new(folder.path());
    rig.sees(&["|3 of 3 songs"]);
    rig.tap("F8 Up Enter");
    rig.sees(&["|4 of 4 songs"]);
    rig.tap("Up F8 Up Enter");
    drop(&mut rig, 11);
    rig.tap("F8");
    assert!(!rig.shows("Bring back"));
}

#[test]
fn every_file_that_was_left_out_can_be_seen_with_its_reason() {
    let folder = tempfile::tempdir().unwrap();
    (10..40).for_each(|number| write(folder.path(), &format!("songs/{number}.osu"), "no chart"));
    let mut rig = Rig::new(folder.path());
    rig.sees(&["Left out 30 files"]);
    rig.tap("F8 Up Enter");
    for number in 10..40 {
        rig.sees(&[&format!("{number}.osu: line 1")]);
        rig.tap("Down");
    }
}

#[test]
fn practice_remembers_each_charts_range() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 16);
    Rig::new(folder.path()).tap("Up F2 Right Down Left Down Left");
    let mut rig = Rig::new(folder.path());
    rig.tap("Up F2");
    rig.sees(&["From measure|2 (", "of measure|3 (", "Speed|95%"]);
    rig.tap("Escape Down F2");
    rig.sees(&["Speed|100%"]);
}

#[test]
fn a_replay_is_exported_whole_and_is_deleted_only_by_a_second_press() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 2);
    let (data, mut rig) = (folder.path().join("data"), Rig::new(folder.path()));
    rig.tap("Up F3");
    rig.sees(&["There is no replay of this chart yet"]);
    for hits in [1, 2] {
        rig.start("Enter");
        rig.queue(Time::ZERO, DFJK, &drilled(hits, 0.0));
        rig.finish();
        rig.tap("Enter");
    }
    rig.tap("F8 Down Down Enter F2");
    rig.sees(&["Play 2|1000000", "The replay is now also"]);
    let exported = fs::read_dir(data.join("exported"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let recording = Recording::from_json(&fs::read(&exported).unwrap()).unwrap();
    assert_eq!(recording.tally().score, 1_000_000);

    rig.tap("Delete Down Up Delete");
    assert_eq!(replays(&data).len(), 2);
    rig.tap("Delete");
    assert!(replays(&data).len() == 1 && exported.exists());
    let mut rig = Rig::new(folder.path());
    rig.tap("Up");
    assert!(rig.shows("Plays: 1") && !rig.shows("1000000"));
}
