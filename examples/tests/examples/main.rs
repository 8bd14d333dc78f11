//! Each example's behaviour, and that the hand-written forms and the manual agree with the wires.
#![allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]

#[cfg(feature = "window")]
mod network;

use std::fs;
use std::path::Path;

use wirework::prelude::*;
use wirework_examples::boss::Act;
use wirework_examples::jump::{GRAVITY, LEAP, Pad};
use wirework_examples::*;
use wirework_host::{Frame, Picture, STEP};
use wirework_test::proptest::prelude::{Strategy, any};
use wirework_test::{Trial, assert_steps};

#[test]
fn the_jump_has_coyote_time_and_a_buffer_and_no_second_jump() {
    // `g` is on the ground, and `j` holds the button.
    let pad = on(|keys: &Keys| Pad {
        pressed: keys.pressed('j'),
        grounded: keys.held('g'),
    });
    let leaps = (pad >> jump::wire::jump()).when(|speed| *speed == LEAP - GRAVITY * 0.04);
    for (keys, expected) in [
        ("g - j", ". . x"),
        ("g - - j", ". . . ."),
        ("j - - g", ". . . x"),
        ("j - - - g", ".*5"),
        ("gj - j", "x . ."),
    ] {
        assert_steps(leaps.clone(), 0.04, keys, expected);
    }
}

#[test]
fn both_jumps_and_both_bosses_behave_alike() {
    for dt in [STEP.as_secs(), 0.035] {
        let by_hand =
            wire!(|dt, pad: Pad| Some(state!(jump::by_hand::Jump::default()).step(dt, pad)));
        let pads = any::<(bool, bool)>().prop_map(|(pressed, grounded)| Pad { pressed, grounded });
        Trial::new(multicast((jump::wire::jump(), by_hand)), pads)
            .dt(dt)
            .steps(100)
            .always(|_, both| both.is_some_and(|(wire, hand)| (wire - hand).abs() < 0.01))
            .unwrap();

        let by_hand =
            wire!(|dt, health: f32| Some(state!(boss::by_hand::Boss::default()).step(dt, health)));
        let health = on(|damage: &f32| -damage) >> integral(1.0);
        let trial = Trial::new(
            health >> multicast((boss::wire::boss().optional(), by_hand)),
            0.0..0.3_f32,
        )
        .dt(dt)
        .steps(2000);
        trial
            .always(|_, both| both.is_some_and(|(wire, hand)| wire == hand))
            .unwrap();
        assert!(
            trial
                .always(|_, both| both.is_some_and(|(wire, _)| wire.is_some()))
                .is_err(),
            "some fights go through every phase"
        );
    }
}

#[test]
fn the_boss_goes_through_its_phases() {
    let acts = boss::wire::boss().map(|act| {
        if let Act::Spiral(_) = act {
            Act::Spiral(0.0)
        } else {
            act
        }
    });
    assert_steps(
        acts,
        0.1,
        "1*15 0.5*23 0.2*2 0",
        "Aim*3 Wait*10 Aim*2 Roar*15 Wait*7 Ring Spiral(0.0)*2 .",
    );
}

#[test]
fn breakout_is_won_by_a_steady_bat_and_lost_by_an_idle_one() {
    for (follows, lives, is_cleared) in [(true, 3, true), (false, 1, false)] {
        let (mut game, mut keys, mut last) =
            (Runner::new(breakout::round()), Keys::default(), None);
        for step in 0..200_000 {
            let Some(court) = game.step(STEP, keys.clone()) else {
                break;
            };
            let aim = court.ball.x + 30.0 * (step as f32 / 700.0).sin();
            let steer = if follows && aim > court.bat { '>' } else { '<' };
            keys = keys.then_holding([steer].into_iter().chain((step % 2 == 0).then_some('!')));
            last = Some(court);
        }
        let last = last.unwrap();
        assert_eq!(
            (
                last.lives,
                last.bricks.len() == 1,
                game.step(STEP, keys).is_none()
            ),
            (lives, is_cleared, true)
        );
    }
}

#[test]
fn the_guard_chases_for_a_second_after_losing_sight_and_flees_for_two() {
    // A negative distance stands for a blow.
    let senses = on(|distance: &f32| guard::Senses {
        to_player: Vec2::X * distance.abs(),
        hurt: *distance < 0.0,
    });
    let guard = senses >> guard::guard();
    assert_steps(
        guard.clone().map(|(mood, _)| mood),
        0.5,
        "200 100 200 200 -40 40*4",
        "patrolling chasing*2 patrolling fleeing*4 chasing",
    );
    assert_steps(
        guard.map(|(_, velocity)| velocity.x),
        0.5,
        "200 100 -40",
        "70 120 -170",
    );
}

#[test]
fn the_cutscene_tells_its_story_and_can_be_hurried_or_skipped() {
    let words = cutscene::cutscene().map(|shot| shot.words.len());
    assert_steps(words.clone(), 1.0, "-*16", "0*3 15*4 14*4 0*3 . .");
    assert_steps(words.clone(), 1.0, "-*4 ! ! - !", "0*3 15 14*3 0");
    assert_steps(words, 1.0, "- v -", "0 0 .");
}

#[test]
fn the_door_opens_while_someone_is_near_and_shuts_a_second_later() {
    let mut lines = Vec::new();
    own_loop::run(|line| lines.push(line));
    let gap = |line: &String| 20 - line.matches('=').count();
    assert_eq!([3, 17, 29].map(|frame| gap(&lines[frame])), [0, 20, 0]);
}

#[test]
fn each_game_runs_and_answers_to_its_keys() {
    let games: [(_, BoxWire<Keys, Frame>); 5] = [
        ("jump", jump::game().boxed()),
        ("breakout", breakout::game().boxed()),
        ("boss", boss::game().boxed()),
        ("guard", guard::game().boxed()),
        ("cutscene", cutscene::game().boxed()),
    ];
    for (name, game) in games {
        let last = |held: &str| {
            let keys = (0..420).scan(Keys::default(), |keys, step| {
                *keys = keys.then_holding(held.chars().filter(|_| step >= 390));
                Some(keys.clone())
            });
            game.clone().trace(STEP, keys).pop().flatten().unwrap()
        };
        assert!(last("") != last(">!"), "{name}");
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            Picture::of(&last(">!"), SIZE, 1.0)
                .save(Path::new(&folder).join(format!("{name}.png")))
                .unwrap();
        }
    }
}

#[test]
fn the_manual_shows_the_real_code_and_the_wires_are_under_half_as_long() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("../docs/examples.md")).unwrap();
    for name in ["jump", "boss"] {
        let [wire, by_hand] = ["wire", "by_hand"].map(|form| {
            let source = fs::read_to_string(root.join(format!("src/{name}/{form}.rs"))).unwrap();
            let code: Vec<_> = source
                .lines()
                .filter(|line| {
                    !line.is_empty() && !line.starts_with("use ") && !line.trim().starts_with("//")
                })
                .collect();
            assert!(manual.contains(&code.join("\n")), "{name} {form}");
            code.len()
        });
        assert!(
            2 * wire <= by_hand && manual.contains(&format!("| {wire} | {by_hand} |")),
            "{name}: {wire} and {by_hand}"
        );
    }
}
