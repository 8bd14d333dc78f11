use std::cmp::Reverse;

use serde_json::json;
use wirework::Random;
use wirework_host::STEP;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Recording, lanes::Windows};

use crate::rig::{Store, on_both};
use crate::runs;

on_both!(
    each_game_is_scored_from_its_replay,
    a_board_agrees_with_a_sorted_list,
    names_that_look_alike_are_one,
);

fn each_game_is_scored_from_its_replay(store: &Store) {
    let server = store.serve(&[]);
    let token = server.join("Ada");
    assert_eq!(server.board("asteroids"), []);

    let (flight, score) = runs::asteroids(7, STEP, &runs::flown(7, 8));
    let (route, end) = runs::wick(3600);
    let song = demo_rhythm::built_in()[0].song().unwrap();
    let caught = song.charts.iter().find_map(|chart| match &chart.mode {
        Mode::Catch(catch) => {
            let presses = catch.autoplay(Skill::default(), &mut Random::new(0));
            Some((Recording::new(catch, presses).with_aids([]), &chart.mode))
        }
        _ => None,
    });
    let (caught, chart) = caught.unwrap();
    assert!(score > 0);
    for (replay, board, score) in [
        (
            flight.with_aids([]).to_bytes(),
            "asteroids".into(),
            score as usize,
        ),
        (route, "platformer-1".into(), end.unwrap() * 1000 / 120),
        (runs::drill(7, 0), runs::drill_board(), 700_000),
        (
            caught.to_json().into(),
            demo_rhythm::board_of(chart),
            1_000_000,
        ),
    ] {
        let receipt = server.send(&token, &replay).with(201);
        let id = &receipt["id"];
        assert_eq!(
            receipt,
            json!({ "id": id, "board": board, "score": score, "rank": 1 })
        );
        assert_eq!(server.send(&token, &replay).with(200), receipt);
        assert_eq!(server.get(&format!("/api/replays/{id}")).bytes, replay);
        assert_eq!(
            server.get(&format!("/api/scores/{id}")).with(200)["name"],
            "Ada"
        );
        assert_eq!(server.board(&board), [(1, "Ada".into(), score as i64)]);
    }

    let file = server.get(&format!("/api/boards/{}/file", runs::drill_board()));
    assert_eq!(
        demo_rhythm::board_of(&runs::mode_of(&file.text())),
        runs::drill_board()
    );
    let boards = server.get("/api/boards").with(200)["boards"].take();
    let totals = boards
        .as_array()
        .unwrap()
        .iter()
        .map(|board| board["total"].as_u64().unwrap());
    assert_eq!(totals.sum::<u64>(), 4);
}

/// With 60 players the board is cut into several stretches, which empty as the players improve.
fn a_board_agrees_with_a_sorted_list(store: &Store) {
    let (server, mut random) = (store.serve(&[]), Random::new(1));
    let names: Vec<_> = (0..60).map(|player| format!("P{player}")).collect();
    let tokens: Vec<_> = names.iter().map(|name| server.join(name)).collect();
    // Each run's score, id and player.
    let mut sent: Vec<(i64, i64, usize)> = Vec::new();
    let expected = |sent: &[(i64, i64, usize)]| {
        let mut sorted = sent.to_vec();
        sorted.sort_by_key(|&(score, id, _)| (Reverse(score), id));
        let mut lines: Vec<(i64, String, i64)> = Vec::new();
        for (score, _, player) in sorted {
            if lines.iter().all(|line| line.1 != names[player]) {
                lines.push((lines.len() as i64 + 1, names[player].clone(), score));
            }
        }
        lines
    };
    for turn in 0..300 {
        let (player, hits) = (random.below(60), 1 + random.below(3 + turn / 40) as u32);
        let receipt = server
            .send(&tokens[player], &runs::drill(hits, turn as u32))
            .with(201);
        sent.push((
            100_000 * i64::from(hits),
            receipt["id"].as_i64().unwrap(),
            player,
        ));
        let own = expected(&sent)
            .into_iter()
            .find(|line| line.1 == names[player]);
        assert_eq!(receipt["rank"], own.unwrap().0);
        if turn % 60 == 59 {
            let (_, id, _) = sent.remove(sent.len() - 1 - random.below(10));
            assert!(
                store
                    .run(&["remove-score", &id.to_string()])
                    .status
                    .success()
            );
        }
    }
    let lines = expected(&sent);
    assert_eq!(server.drill("limit=&offset="), lines[..50]);
    for offset in 0..=lines.len() {
        let page = server.drill(&format!("limit=7&offset={offset}"));
        assert_eq!(page, lines[offset..lines.len().min(offset + 7)]);
    }
    for (index, (_, name, _)) in lines.iter().enumerate() {
        let first = index.saturating_sub(2).min(lines.len() - 5);
        let around = server.drill(&format!("limit=5&around={}", name.to_lowercase()));
        assert_eq!(around, lines[first..first + 5]);
    }
    assert_eq!(server.drill("around=nobody%00"), []);
}

fn names_that_look_alike_are_one(store: &Store) {
    let server = store.serve(&[]);
    assert_eq!(
        server.try_join("  Zoe\u{308} B\n").with(201)["name"],
        "Zoë B"
    );
    for same in ["Zoë B", "ZOË   b", "Ｚoë\u{a0}B", "Zo\u{200d}ë B"] {
        server.try_join(same).assert_refusal(409, "is taken");
    }
    for (name, cause) in [
        ("", "1 to 32"),
        ("\u{3164} ", "1 to 32"),
        (&"é".repeat(33), "1 to 32"),
        ("a\0b", "U+0000"),
        ("a\u{202e}b", "U+202E"),
    ] {
        server.try_join(name).assert_refusal(400, cause);
    }
    for name in [&"é".repeat(32), "'; DROP TABLE players; --", "山田 🎮"] {
        assert_eq!(server.try_join(name).with(201)["name"], name);
    }
}

#[test]
fn a_chart_is_keyed_by_its_notes_and_windows_alone() {
    let key = |song: &str| demo_rhythm::board_of(&runs::mode_of(song));
    let retitled = runs::DRILL
        .replace("Drill", "Other")
        .replace("Easy", "Hard");
    let reordered = runs::DRILL
        .replace("beat = 0,", "beat = x,")
        .replace("beat = 9,", "beat = 0,");
    assert_eq!(key(&retitled), runs::drill_board());
    assert_eq!(key(&reordered.replace("= x", "= 9")), runs::drill_board());
    assert_ne!(
        key(&runs::DRILL.replace("9, lane = 0", "9, lane = 1")),
        runs::drill_board()
    );

    let Mode::Lanes(lanes) = runs::mode_of(runs::DRILL) else {
        unreachable!()
    };
    let mut wider = Windows::default();
    wider.hit[0] += STEP;
    let wider = Mode::Lanes(lanes.with_windows(wider));
    assert_ne!(demo_rhythm::board_of(&wider), runs::drill_board());
}
