//! Optimised sounds against the wires that they were made from.

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Random, Setup};
use wirework_synth::prelude::*;

use crate::random_patches::{any_call, any_parameter, any_sound, bits, pick};

fn any_list(random: &mut Random, mut item: impl FnMut(&mut Random) -> String) -> Vec<String> {
    let count = pick(random, &[2, 3, 5, 9, 19]);
    (0..count).map(|_| item(random)).collect()
}

fn any_time(random: &mut Random) -> f64 {
    pick(random, &[0.0, 0.0004, 0.003, 0.006, 0.013, 0.03])
}

/// A few effects in a row, which may end the sound, or ring on after it.
fn any_effects(random: &mut Random) -> String {
    let stages = (0..=random.below(3)).map(|_| {
        let groups = [
            "Processors",
            "Processors",
            "Envelopes",
            "Effects with tails",
            "Stereo",
        ];
        match random.below(8) {
            0 => format!("lasting({})", any_time(random)),
            1 => format!("bell({}, 1, 3)", any_parameter(random, "hz", 0)),
            2 => "lowpass(sine(90) * 800 + 1200, 2)".into(),
            _ => {
                let (group, depth) = (pick(random, &groups), random.below(2));
                any_call(random, group, depth)
            }
        }
    });
    stages.collect::<Vec<_>>().join(" >> ")
}

/// A sound that is a function of `hz`.
fn any_instrument(random: &mut Random) -> String {
    let sources = [
        "saw(hz)",
        "sine(hz * (1 + sine(50) * 0.1))",
        "operator(hz, sine(hz * 2) * 3, 0.9)",
        "operator(hz, operator(hz, 0, 1.2), 0)",
        "pluck(hz, 0.02)",
        "saw(hz) >> ladder(exp_sweep(3000, 200, 0.02), 0.8)",
        "noise() * 0.5",
        "hz / 1000",
    ];
    format!("{} >> {}", pick(random, &sources), any_effects(random))
}

/// A patch with something in it for a pass to find.
fn any_patch(random: &mut Random, depth: usize) -> String {
    if depth == 0 {
        let depth = random.below(3);
        return any_sound(random, depth);
    }
    let (inner, number) = (
        any_patch(random, depth - 1),
        pick(random, &["0", "1", "-1", "0.3", "7"]),
    );
    match random.below(12) {
        0 | 1 => {
            let pitches = any_list(random, |random| {
                pick(random, &["110", "220", "3001"]).into()
            });
            let (total, voice) = (pick(random, &["sum", "mix"]), any_instrument(random));
            format!("{total}([{}].map(|hz| {voice}))", pitches.join(", "))
        }
        2 => {
            let terms = any_list(random, |random| {
                let (wait, length) = (any_time(random), any_time(random));
                let sound = format!("({}) >> lasting({length})", any_patch(random, 0));
                let after = pick(random, &["", "", " * 0.5", " * -1", " >> pan(0.2)"]);
                format!("((0 >> lasting({wait})).then({sound}){after})")
            });
            format!("mix([{}, {inner}])", terms.join(", "))
        }
        3 => {
            let (bpm, end) = (pick(random, &[7001, 30_000, 99_000]), any_time(random));
            let (score, voice) = ("(C4 E4 [C4 E4 G4] . C4 -)*9", any_instrument(random));
            format!("pattern({bpm}, 1, \"{score}\", |hz| {voice} >> decay({end}))")
        }
        4 => format!(
            "({inner}) {} {number}",
            pick(random, &["+", "-", "*", "/", "%"])
        ),
        5 => format!(
            "{number} {} -({inner})",
            pick(random, &["+", "-", "*", "/"])
        ),
        6 => format!(
            "({inner}) {} ({inner}) * {number}",
            pick(random, &["+", "-", "*"])
        ),
        7 => format!("({inner}) >> mix([identity(), {}])", any_effects(random)),
        8 => {
            let delay = format!("delay_by({})", any_time(random));
            let effect = match random.below(4) {
                0 => format!("{delay} >> lowpass(900, 0.7) * 0.5"),
                1 => format!("highpass(90, 0.7) >> {delay} >> saturate(2)"),
                2 => format!("{} >> {delay}", any_effects(random)),
                _ => format!("{delay} >> {}", any_effects(random)),
            };
            let (length, gain) = (any_time(random), pick(random, &["0.5", "sine(40) * 0.4"]));
            format!("({inner}) >> lasting({length}) >> ({effect}).feedback({gain})")
        }
        9 => format!(
            "({inner}){}",
            pick(random, &[".forever()", ".or(0.5)", ".time_scaled(0.5)"])
        ),
        10 => format!(
            "{} >> ({inner})",
            pick(random, &["after(0.002)", "chance(0.8)", "time()"])
        ),
        _ => format!("({inner}) >> {}", any_effects(random)),
    }
}

/// Checks one random patch, and says how many of its samples could be heard.
pub fn check(seed: u64) -> usize {
    let random = &mut Random::new(seed);
    let depth = random.below(4);
    let text = any_patch(random, depth);
    let patch = match Patch::parse(&text) {
        Err(error) if error.message().contains("stereo") || error.message().contains("memory") => {
            return 0;
        }
        other => other.unwrap(),
    };
    let mut dt = SampleRate::default().step();
    let setup = Setup::new(seed).with_step(dt);
    let mut plain = Runner::with_setup(patch.stereo(), setup.clone());
    let mut quick = Runner::with_setup(patch.stereo().optimised(), setup);
    let (mut expected, mut found, mut audible) = (Block::new(), Block::new(), 0);
    for round in 0..16 {
        match random.below(40) {
            0 => dt = Time::from_ticks(pick(random, &[0, 7350, 16_000, i64::MAX])),
            1 => quick = quick.clone(),
            _ => {}
        }
        let lens = [1, random.below(MAX_BLOCK), MAX_BLOCK, MAX_BLOCK];
        let (len, awake) = (
            pick(random, &lens),
            pick(random, &[1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 0.0]),
        );
        let input: Block<()> = (0..len)
            .map(|_| random.chance(awake).then_some(()))
            .collect();
        plain.block(dt, &mut input.clone(), &mut expected);
        quick.block(dt, &mut input.clone(), &mut found);
        audible += found
            .values()
            .iter()
            .filter(|frame| frame.left.abs() > 1e-3)
            .count();
        let both = |frame: Option<Stereo>| {
            frame.map(|frame| [frame.left, frame.right].map(Some).map(bits))
        };
        assert!(
            found.drain().map(both).eq(expected.drain().map(both)),
            "seed {seed}, round {round}, dt {dt:?}: {text}"
        );
    }
    audible
}

#[test]
fn optimising_changes_no_bit() {
    let audible: usize = (0..1500).map(check).sum();
    assert!(audible > 500_000, "the cases are mostly silent: {audible}");
}
