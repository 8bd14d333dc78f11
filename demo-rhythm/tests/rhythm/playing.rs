use demo_rhythm::built_in;
use wirework::input::Raw;
use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

use crate::rig::*;

fn on_drill(notes: usize) -> (tempfile::TempDir, Rig) {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), notes);
    let mut rig = Rig::new(folder.path());
    rig.search("drill");
    (folder, rig)
}

fn transport(rig: &Rig) -> Transport {
    rig.frame.music().unwrap().transport
}

/// The heights of the histogram's bars.
fn bars(rig: &Rig) -> Vec<f32> {
    let bars = rig.frame.shapes().iter().filter_map(|shape| match shape {
        wirework_host::Shape::Rect { size, .. } if size.x == 13.0 => Some(size.y),
        _ => None,
    });
    bars.collect()
}

fn live_and_replayed<R: Ruleset>(
    rules: &R,
    choice: &'static str,
    keys: &[&'static str],
    name: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    rig.tap(choice);
    rig.start("Enter");
    let presses = rules.autoplay(Skill::new(Time::from_secs(0.07), 25), &mut Random::new(1));
    rig.queue(transport(&rig).from, keys, &presses);
    rig.wait(39.05);
    rig.shoot(name);
    rig.finish();
    rig.shoot(&format!("{name}-results"));
    let histogram = bars(&rig);
    assert_eq!(
        histogram.iter().any(|height| *height > 0.0),
        name != "catch"
    );

    let expected = Recording::new(rules, presses).tally();
    let score = format!("{:07}", expected.score);
    assert!((500_000..1_000_000).contains(&expected.score) && rig.cues.contains(&"hit"));
    rig.sees(&[
        &score,
        "New best",
        &format!("Best combo|{}", expected.max_combo),
    ]);
    let [file] = &replays(&folder.path().join("data"))[..] else {
        panic!("there should be one replay")
    };
    assert_eq!(
        Recording::from_json(&std::fs::read(file).unwrap())
            .unwrap()
            .verify(rules),
        Ok(expected)
    );

    let mut rig = Rig::new(folder.path());
    rig.tap(choice);
    rig.sees(&[&expected.score.to_string(), "Plays: 1"]);
    rig.shoot("select");
    rig.start("F3");
    rig.tap("Right Right Right Left");
    assert!(
        (transport(&rig).from - Play::new(rules).lead_in() - Time::from_secs(10.0))
            .as_secs()
            .abs()
            < 0.3
    );
    rig.finish();
    rig.sees(&[&score, "%   Replay"]);
    assert_eq!(bars(&rig), histogram);
    assert_eq!(replays(&folder.path().join("data")).len(), 1);
}

#[test]
fn a_live_play_of_lanes_is_saved_and_its_replay_gives_the_same_score_through_seeks() {
    let Mode::Lanes(lanes) = &built_in()[2].song().unwrap().charts[2].mode else {
        panic!()
    };
    live_and_replayed(lanes, "Up Right Right", DFJK, "groups");
    let Mode::Lanes(lanes) = &built_in()[1].song().unwrap().charts[2].mode else {
        panic!()
    };
    live_and_replayed(
        lanes,
        "Down Right Right",
        &["S", "D", "F", "J", "K", "L"],
        "lanes",
    );
}

#[test]
fn so_does_a_play_of_catch() {
    let Mode::Catch(catch) = &built_in()[0].song().unwrap().charts[3].mode else {
        panic!()
    };
    live_and_replayed(catch, "Left", &["Left", "Right", "ShiftLeft"], "catch");
}

#[test]
fn enter_starts_the_first_song_after_a_lead_in_and_more_enters_do_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    rig.tap("Enter Enter Enter");
    rig.sees(&["Night Drive", "Easy", "D|F|J|K"]);
    assert!(transport(&rig).from < Time::ZERO && !transport(&rig).paused);
    rig.finish();
    rig.sees(&["Failed", "Miss|9"]);
    assert!(rig.cues.contains(&"failed"));
}

#[test]
fn escape_or_losing_focus_pauses_and_a_count_in_comes_before_the_music() {
    let (_folder, mut rig) = on_drill(4);
    rig.start("Enter");
    for pause in [Raw::FocusLost, Raw::Down("Escape")] {
        rig.wait(1.0);
        rig.send(pause);
        rig.send(Raw::Up("Escape"));
        rig.wait(5.0);
        rig.shoot("paused");
        assert!(rig.shows("PAUSED") && transport(&rig).paused && !rig.shows("MISS"));
        rig.tap("Enter");
        for count in ["|3", "|2", "|1"] {
            assert!(
                rig.text().ends_with(count) && transport(&rig).paused,
                "{}",
                rig.text()
            );
            rig.wait(0.5);
        }
        assert!(!transport(&rig).paused);
    }
    rig.tap("Escape Enter Escape");
    rig.sees(&["PAUSED"]);
    rig.tap("Q");
    rig.sees(&["Search: drill_", "Plays: 0"]);
}

#[test]
fn a_retry_starts_afresh_at_once() {
    let (_folder, mut rig) = on_drill(4);
    rig.start("Enter");
    rig.wait(4.0);
    let before = rig.now;
    rig.start("Backspace");
    assert_eq!(
        (rig.now - before, transport(&rig).from),
        (wirework_host::STEP * 3, Time::ZERO)
    );
    rig.queue(Time::ZERO, DFJK, &drilled(4, 0.0));
    rig.finish();
    rig.sees(&["S+", "1000000", "Full combo"]);
}

#[test]
fn practice_loops_a_section_at_a_rate_and_saves_nothing() {
    let (folder, mut rig) = on_drill(16);
    rig.tap("F2 Right Down Left Left Down");
    (0..12).for_each(|_| rig.tap("Left"));
    rig.sees(&[
        "From measure|2 (0:05)",
        "measure|2 (0:07)",
        "Speed|50%",
        "Loop|on",
    ]);
    rig.shoot("practice");
    rig.start("Enter");
    let first = transport(&rig);
    assert_eq!((first.from, first.rate), (Time::from_secs(4.0), 0.5));
    // Notes 4 to 7 are at seconds 5 to 6.5 of the song, which takes twice as long.
    let slowly: Vec<_> = drilled(8, 0.0)[8..]
        .iter()
        .map(|press| Press {
            time: press.time * 2,
            ..*press
        })
        .collect();
    rig.queue(first.from * 2, DFJK, &slowly);
    rig.wait(5.5);
    rig.sees(&["1000000", "FULL COMBO", "Practice, 50%"]);
    rig.wait(1.5);
    rig.sees(&["0000000"]);
    assert!(
        transport(&rig).take != first.take
            && transport(&rig).from == first.from
            && replays(&folder.path().join("data")).is_empty()
    );
}

#[test]
fn results_suggest_an_offset_that_then_centres_the_hits_on_that_song_alone() {
    let (_folder, mut rig) = on_drill(12);
    rig.start("Enter");
    rig.queue(Time::ZERO, DFJK, &drilled(12, 0.06));
    rig.finish();
    rig.sees(&[
        "Great|12",
        "0 early, 12 late, +60.0 ms",
        "offset: +60 ms (F5",
    ]);
    rig.tap("F5");
    rig.start("Backspace");
    rig.queue(Time::ZERO, DFJK, &drilled(12, 0.06));
    rig.finish();
    rig.sees(&["Perfect|12", "offset: +60 ms (in use)"]);
    rig.tap("Enter F5");
    rig.sees(&["Song offset: +55 ms", "Plays: 2", "1000000 S+"]);
    rig.tap("Escape Down");
    rig.sees(&["Song offset: +0 ms"]);
}
