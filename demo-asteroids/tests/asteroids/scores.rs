use std::fs;
use std::path::Path;
use std::sync::Arc;

use demo_asteroids::rules::{Scene, Screen, Tally, World};
use demo_asteroids::scores::{Board, board};
use futures::executor::LocalPool;
use wirework::prelude::*;
use wirework::task::Tasks;

/// The board after a launch, and games that end with these scores.
fn after_games(file: &Path, scores: &[u32]) -> Board {
    let ended = |&score: &u32| {
        let world = Arc::new(World {
            tally: Tally {
                score,
                wave: 2,
                deaths: 3,
            },
            ..World::default()
        });
        [Screen::Playing, Screen::GameOver, Screen::GameOver].map(|screen| Scene {
            screen,
            world: world.clone(),
            ..Scene::default()
        })
    };
    let mut executor = LocalPool::new();
    let (mut tasks, mut wire) = (
        Tasks::new(executor.spawner()),
        Runner::new(board(Some(file.into()))),
    );
    let scenes = [Scene::default(), Scene::default()]
        .into_iter()
        .chain(scores.iter().flat_map(ended));
    let boards = scenes.filter_map(|scene| {
        let board = wire.step(Time::ZERO, (scene, tasks.finished()))?;
        tasks.want(&board.request);
        executor.run_until_stalled();
        Some(board)
    });
    boards.last().unwrap()
}

fn best(board: &Board) -> Vec<u32> {
    board.best.iter().map(|entry| entry.score).collect()
}

#[test]
fn the_best_five_are_kept_between_launches() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.json");
    assert_eq!(best(&after_games(&file, &[30, 0, 10, 30])), [30, 30, 10]);
    after_games(&file, &[20, 50, 40]);
    assert_eq!(best(&after_games(&file, &[])), [50, 40, 30, 30, 20]);
}

#[test]
fn the_file_that_the_release_stored_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.json");
    fs::write(&file, include_str!("../data/scores.json")).unwrap();
    let board = after_games(&file, &[500]);
    assert_eq!(best(&board), [20_510, 1240, 500, 380]);
    assert!(board.best.iter().all(|entry| entry.wave == 2));
}

#[test]
fn a_version_1_file_opens_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.json");
    let text = "\u{feff}{\r\n\"version\": 1, \"scores\": [{\"score\": 70, \"wave\": 1}]}\r\n";
    for bytes in [
        text.into(),
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(best(&after_games(&file, &[])), [70]);
    }
}

#[test]
fn a_damaged_file_is_set_aside_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.json");
    for (number, damage) in [
        (1, r#"{"version": 1, "sco"#),
        (2, r#"{"version": 1, "scores": 7}"#),
        (3, ""),
    ] {
        fs::write(&file, damage).unwrap();
        let aside = format!("scores.json.damaged-{number}");
        assert!(after_games(&file, &[]).notice.unwrap().contains(&aside));
        assert_eq!(best(&after_games(&file, &[10])), [10]);
        assert_eq!(
            fs::read_to_string(folder.path().join(aside)).unwrap(),
            damage
        );
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, newer) = (
        folder.path().join("scores.json"),
        r#"{"version": 2, "players": []}"#,
    );
    fs::write(&file, newer).unwrap();
    assert!(after_games(&file, &[10]).notice.unwrap().contains("newer"));
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}
