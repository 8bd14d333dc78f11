use demo_asteroids::rules::{Action, Keys, RULES, arcade};
use serde_json::Value;
use wirework::input::Event;
use wirework::prelude::*;
use wirework::recording::{Reader, Recording, Step, Writer};
use wirework::replay::{Aid, Recorder};
use wirework_host::STEP;
use wirework_rhythm::Press;

use crate::rig::{Store, on_both};
use crate::runs::{self, DRILL};

on_both!(a_copy_of_a_run_is_known_however_it_is_dressed);

fn a_copy_of_a_run_is_known_however_it_is_dressed(store: &Store) {
    let server = store.serve(&[]);
    let [owner, thief] = ["Owner", "Thief"].map(|name| server.join(name));

    let json: Value = serde_json::from_slice(&runs::drill(10, 0)).unwrap();
    let reformatted = format!("\u{feff}{json:#}\n\n").replace('\n', "\r\n");
    let stray = Press {
        time: Time::ZERO,
        button: 3,
        down: true,
    };
    let with_stray = runs::recording(DRILL, [vec![stray], runs::presses(10, 0)].concat());
    let flight = |keys: &[Keys]| runs::asteroids(7, STEP, keys).0.with_aids([]).to_bytes();
    let keys = runs::flown(7, 8);
    let typing: Vec<_> = keys
        .iter()
        .map(|keys| keys.clone().with_event(Event::Typed('x')))
        .collect();
    for (first, copies) in [
        (
            runs::drill(10, 0),
            vec![
                reformatted.into(),
                with_stray.with_aids([]).to_json().into(),
            ],
        ),
        (
            flight(&keys),
            vec![flight(&typing), recorded(&keys).take_bytes()],
        ),
        (runs::wick(3600).0, vec![runs::wick(3700).0]),
    ] {
        let receipt = server.send(&owner, &first).with(201);
        for copy in copies.iter().chain([&first]) {
            server
                .send(&thief, copy)
                .assert_refusal(409, "another player");
            assert_eq!(server.send(&owner, copy).with(200), receipt);
        }
    }
}

/// As `--record` makes it.
fn recorded(keys: &[Keys]) -> Writer<Action> {
    let (mut game, mut writer) = (
        Runner::seeded(arcade(), 7),
        Writer::new("Asteroids", 7, STEP),
    );
    for keys in keys {
        let step = Step::new(keys.clone(), &Default::default());
        writer.record(step, |step| step.run(&mut game, STEP));
    }
    writer
}

#[test]
fn a_run_with_an_aid_is_refused_and_only_autoplay_can_be_allowed() {
    let store = Store::sqlite();
    let [strict, lax] = [&[][..], &["--allow-autoplay"]].map(|flags| store.serve(flags));
    let token = strict.join("Ada");
    let keys = runs::flown(7, 2);
    let flight = || runs::asteroids(7, STEP, &keys).0;
    let play = || runs::recording(DRILL, runs::presses(10, 0));
    for (aid, cause) in [
        (Aid::Rewind, "rewind"),
        (Aid::Practice, "practice"),
        (Aid::Rate, "another rate"),
        (Aid::Tuned, "tuned numbers"),
        (Aid::Resume, "resume"),
    ] {
        let aids = [aid, Aid::Autoplay];
        for file in [
            flight().with_aids(aids).to_bytes(),
            play().with_aids(aids).to_json().into(),
        ] {
            lax.send(&token, &file).assert_refusal(422, cause);
        }
    }
    let released = include_bytes!("../../../demo-asteroids/tests/data/short.replay");
    for file in [
        flight().with_aids([Aid::Autoplay]).to_bytes(),
        play().with_aids([Aid::Autoplay]).to_json().into(),
        runs::recording(DRILL, runs::presses(9, 0)).to_json().into(),
        released.into(),
    ] {
        strict.send(&token, &file).assert_refusal(422, "autoplay");
        lax.send(&token, &file).with(201);
    }
}

#[test]
fn what_a_file_leaves_unsaid_is_found_where_it_can_be() {
    let store = Store::sqlite();
    let server = store.serve(&[]);
    let token = server.join("Ada");
    let refused = |file: &[u8], cause| server.send(&token, file).assert_refusal(422, cause);
    let flight = |dt, keys: &[Keys]| runs::asteroids(7, dt, keys).0.with_aids([]).to_bytes();
    let keys = runs::flown(7, 2);
    let ending_in = |last: Keys| [&keys[..], &[last]].concat();

    let rewound = ending_in(Keys::default().then_holding([Action::Rewind]));
    let resumed = ending_in(Keys::default().with_event(Event::Resumed));
    for (keys, cause) in [(rewound, "rewind"), (resumed, "resume")] {
        refused(&flight(STEP, &keys), cause);
        refused(&recorded(&keys).take_bytes(), cause);
    }
    refused(&flight(STEP * 2, &keys), "another rate");

    let mut undone = recorded(&keys);
    undone.go_back(100);
    refused(&undone.take_bytes(), "rewind");
    let recording = Recording::from_bytes(&recorded(&keys).take_bytes()).unwrap();
    refused(
        &Reader::<Action>::new(&recording).writer().take_bytes(),
        "resume",
    );

    let mut other_game = Recorder::new(RULES, 7, STEP);
    keys.iter()
        .for_each(|keys| other_game.record(keys, Some(&"other outputs")));
    refused(&other_game.finish().with_aids([]).to_bytes(), "differs");
    let boast = String::from_utf8(runs::drill(7, 0))
        .unwrap()
        .replace(":700000", ":999999");
    refused(boast.as_bytes(), "they earn 700000");
    let easier = runs::recording(
        &DRILL.replace("{ beat = 9, lane = 0 },", ""),
        runs::presses(9, 0),
    );
    refused(
        easier.with_aids([]).to_json().as_bytes(),
        "chart is not ranked",
    );
    refused(&runs::wick(600).0, "does not finish");
}
