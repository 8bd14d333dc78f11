use wirework::prelude::*;
use wirework_rhythm::NoteId;
use wirework_rhythm::catch::{DASH, Fruit, FruitKind, LEFT, RIGHT};
use wirework_rhythm::prelude::*;

use crate::tools::*;

fn falling(size: f64, notes: impl IntoIterator<Item = (f64, f64, FruitKind)>) -> Catch {
    let notes = notes
        .into_iter()
        .map(|(at, x, kind)| Note::short(secs(at), Fruit { x, kind }));
    Catch::new(size, Chart::new([], notes).unwrap()).unwrap()
}

pub fn scattered(seed: u64) -> Catch {
    let (mut random, mut at) = (Random::new(seed), 0.0);
    let kinds = [
        FruitKind::Fruit,
        FruitKind::Fruit,
        FruitKind::Droplet,
        FruitKind::Tiny,
        FruitKind::Banana,
    ];
    let notes = (0..300).map(|_| {
        at += 0.02 + random.unit() * 0.4;
        (at, random.unit() * 512.0, kinds[random.below(5)])
    });
    falling(seed as f64, notes)
}

#[test]
fn the_reach_follows_the_size() {
    for (size, half) in [(5.0, 42.7), (0.0, 72.59), (10.0, 12.81)] {
        let rules = falling(
            size,
            [
                (1.0, 256.0 + half - 0.01, FruitKind::Fruit),
                (2.0, 256.0 - half - 0.01, FruitKind::Fruit),
            ],
        );
        let counts = played(Play::new(&rules), &[], 60).0.tally.counts;
        assert_eq!((counts.perfect, counts.miss), (1, 1));
    }
}

#[test]
fn it_walks_at_500_dashes_at_1000_and_stops_at_the_walls() {
    let rules = falling(5.0, [(9.0, 0.0, FruitKind::Fruit)]);
    let presses = [
        press(RIGHT, 0.0, true),
        press(DASH, 0.1, true),
        press(LEFT, 0.2, true),
        press(RIGHT, 0.3, false),
    ];
    let places = (replayed(presses) >> Play::new(&rules).wire())
        .map(|state| state.player.x.round())
        .trace(0.1, [0.1, 0.2, 0.3, 0.4, 1.0].map(secs));
    assert_eq!(places, [306.0, 406.0, 406.0, 306.0, 0.0].map(Some));
}

#[test]
fn a_fruit_starts_a_hyper_dash_only_if_it_is_caught_and_a_dash_would_fall_short() {
    let jump = |from, to| {
        falling(
            5.0,
            [(1.0, from, FruitKind::Fruit), (1.1, to, FruitKind::Fruit)],
        )
    };
    assert!(!jump(256.0, 370.0).is_hyper(NoteId(0)) && jump(256.0, 500.0).is_hyper(NoteId(0)));
    let caught = |rules| {
        played(
            Play::new(&rules),
            &[press(DASH, 0.0, true), press(RIGHT, 1.0, true)],
            60,
        )
        .0
        .tally
        .counts
        .perfect
    };
    assert_eq!(
        (caught(jump(256.0, 500.0)), caught(jump(100.0, 500.0))),
        (2, 0)
    );
}

#[test]
fn score_is_the_share_caught_and_bananas_are_extra() {
    use FruitKind::*;
    let rules = falling(
        5.0,
        [
            (1.0, 256.0, Fruit),
            (2.0, 256.0, Droplet),
            (3.0, 0.0, Tiny),
            (4.0, 256.0, Tiny),
            (5.0, 256.0, Banana),
            (6.0, 0.0, Banana),
        ],
    );
    let tally = played(Play::new(&rules), &[], 60).0.tally;
    assert_eq!(
        (
            tally.score,
            tally.combo,
            tally.full_combo,
            tally.counts.bonus
        ),
        (750_000, 2, true, 1)
    );
}

#[test]
fn the_autoplayer_catches_everything_or_fails_when_told_to_miss() {
    for seed in 0..=10 {
        let perfect = auto(&scattered(seed), 0.0, 0, seed);
        assert!(
            (perfect.score, perfect.grade) == (1_000_000, Grade::SPlus)
                && perfect.counts.bonus > 10,
            "{perfect:?}"
        );
        assert!(auto(&scattered(seed), 0.0, 3, seed).failed);
    }
}

#[test]
fn every_event_is_the_same_at_any_frame_rate() {
    let rules = scattered(4);
    let presses = rules.autoplay(Skill::new(secs(0.08), 0), &mut Random::new(1));
    let [slow, fast] =
        [30, 1000].map(|fps| played(Play::new(&rules).with_failing(false), &presses, fps));
    assert!(slow.0.tally.counts.miss > 0 && (slow.0.tally, slow.1) == (fast.0.tally, fast.1));
}

#[test]
fn missing_a_tiny_droplet_does_not_cost_the_hyper_dash_to_the_next_fruit() {
    let rules = falling(
        5.0,
        [
            (1.0, 256.0, FruitKind::Fruit),
            (1.07, 200.0, FruitKind::Tiny),
            (1.15, 500.0, FruitKind::Fruit),
        ],
    );
    let counts = played(Play::new(&rules), &[press(RIGHT, 1.0, true)], 60)
        .0
        .tally
        .counts;
    assert_eq!((counts.perfect, counts.minor_missed), (2, 1));
}

#[test]
fn the_autoplayer_stands_between_two_fruits_that_fall_together() {
    let rules = falling(
        5.0,
        [
            (1.0, 100.0, FruitKind::Fruit),
            (1.0, 160.0, FruitKind::Fruit),
        ],
    );
    assert_eq!(auto(&rules, 0.0, 0, 0).score, 1_000_000);
}
