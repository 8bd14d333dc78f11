//! Recordings of the whole game: in a real window, and as tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use demo_platformer::rules::{Action, Event, Keys, World};
use demo_platformer::{Report, game, recordings, route};
use wirework::recording::{Reader, Recording};
use wirework::replay::Recorder;
use wirework_host::{Frame, STEP};
use wirework_test::Trial;

use crate::screens::in_own_folder;

const GAME: &str = env!("CARGO_BIN_EXE_demo-platformer");

#[test]
fn a_killed_game_is_resumed_to_the_same_digest() {
    let (scripts, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts"),
        tempfile::tempdir().unwrap(),
    );
    let mut play = Command::new(scripts.join("with-desktop"));
    play.arg(scripts.join("kill-and-resume"))
        .args([GAME, "Wick"])
        .arg(folder.path());
    let played = play.output().unwrap();
    assert!(
        played.status.success(),
        "{}",
        String::from_utf8_lossy(&played.stderr)
    );

    let worlds = |name: &str| -> Vec<_> {
        let recording =
            Recording::from_bytes(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        let frames = recording.play(game(None)).unwrap();
        frames
            .map(|frame| frame.unwrap().unwrap().state::<World>().cloned())
            .collect()
    };
    let (killed, resumed) = (worlds("killed.replay"), worlds("resumed.replay"));
    let mut report = Report::default();
    resumed[..killed.len()]
        .iter()
        .for_each(|world| report.add(world.as_ref()));
    let verified = fs::read_to_string(folder.path().join("killed.json")).unwrap();
    assert_eq!(serde_json::to_string(&report).unwrap(), verified.trim());

    // Right was held at the kill, and Left was pressed afterwards.
    let facings = |worlds: &[Option<World>]| -> Vec<_> {
        worlds
            .iter()
            .flatten()
            .flat_map(|world| world.hero)
            .map(|hero| hero.facing)
            .collect()
    };
    assert!(killed.iter().flatten().any(|world| world.has(Event::Jump)));
    assert!(!facings(&killed).contains(&-1.0) && facings(&resumed).contains(&-1.0));
}

#[test]
fn a_recorded_bug_is_shrunk_to_the_keys_that_matter() {
    in_own_folder("a_recorded_bug_is_shrunk", |folder| {
        let mut replay = Recorder::new("platformer 1 level 1", 0, STEP);
        route::keys(1)
            .take(3600)
            .for_each(|keys| replay.record(&keys, Some(&())));
        let recording = recordings::import(&replay.finish().to_bytes()).unwrap();
        let (mut runner, mut reader) = (recording.start(game(None)), Reader::new(&recording));
        reader.skip_to_checkpoint(&mut runner, 0).unwrap();
        let mut writer = reader.writer();
        while reader
            .play(|step| writer.record(step, |step| step.run(&mut runner, STEP)))
            .is_some()
        {}
        fs::write(folder.join("bug.replay"), writer.take_bytes()).unwrap();

        let trial = Trial::recorded(game(None), folder.join("bug.replay"));
        let has = |event| {
            move |_: &Keys, frame: Option<&Frame>| {
                frame
                    .and_then(Frame::state)
                    .is_some_and(|world: &World| world.has(event))
            }
        };
        trial.never(has(Event::Death)).unwrap();
        // The first coins lie on the ground, to the right.
        let failure = trial.never(has(Event::Coin)).unwrap_err();
        let events: Vec<_> = failure
            .inputs()
            .iter()
            .flat_map(Keys::events)
            .map(|(_, event)| *event)
            .collect();
        assert_eq!(events, [wirework::input::Event::Pressed(Action::Right)]);
        assert!(failure.inputs()[0].held(Action::Right));
    });
}
