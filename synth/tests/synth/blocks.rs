//! The vectorised path against single steps, which use no vector instructions.

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Random, Setup};
use wirework_synth::Signature;
use wirework_synth::prelude::*;

use crate::measure::*;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

fn any_parameter(random: &mut Random, name: &str, depth: usize) -> String {
    let number = match name {
        "hz" => pick(random, &[0.0, 3.0, 440.0, -1234.5, 9000.0, 30_000.0]),
        "size" => return "3".into(),
        "duration" | "delay" | "attack" | "decay" | "release" | "start" => {
            pick(random, &[0.0, 0.0003, 0.004, 0.02, 1.0])
        }
        _ => pick(random, &[0.0, 0.2, 0.707, 5.0]),
    };
    if depth > 0 && random.chance(0.4) {
        format!("({}) * {number} + {number}", any_sound(random, depth - 1))
    } else {
        number.to_string()
    }
}

fn any_call(random: &mut Random, group: &str, depth: usize) -> String {
    let wire = pick(
        random,
        &Signature::all()
            .filter(|wire| wire.group() == group)
            .collect::<Vec<_>>(),
    );
    let arguments: Vec<_> = wire
        .parameters()
        .iter()
        .map(|known| any_parameter(random, known.name(), depth))
        .collect();
    format!("{}({})", wire.name(), arguments.join(", "))
}

fn any_sound(random: &mut Random, depth: usize) -> String {
    if depth == 0 {
        return any_call(random, "Sources", 0);
    }
    let (first, time) = (
        any_sound(random, depth - 1),
        any_parameter(random, "duration", 0),
    );
    let rest = match random.below(16) {
        0 => return any_call(random, "Sources", depth),
        1..=6 => {
            let group = pick(
                random,
                &[
                    "Processors",
                    "Processors",
                    "Envelopes",
                    "Effects with tails",
                    "Stereo",
                ],
            );
            format!(" >> {}", any_call(random, group, depth))
        }
        14 => return format!("pattern(9000, 1, \"C4 x [C4 E4] . x - x\", |hz| {first})"),
        7 => format!(
            " >> {}({time})",
            pick(random, &["after", "lasting", "periodically"])
        ),
        8 => " >> chance(0.9)".into(),
        9 => format!(
            " {} ({})",
            pick(random, &["+", "*", "/", ">>"]),
            any_sound(random, depth - 1)
        ),
        10..=12 => format!(
            ".{}({})",
            pick(random, &["then", "or", "mix"]),
            any_sound(random, depth - 1)
        ),
        13 => format!(
            ".switch_on(periodically({time}), {})",
            any_sound(random, depth - 1)
        ),
        _ => pick(random, &[".forever()", ".hold(0.5)", ".time_scaled(1.5)"]).into(),
    };
    format!("({first}){rest}")
}

/// Bits, so that -0 differs from 0. Which NaN an operation gives is not specified.
fn bits(sample: Option<f32>) -> Option<u32> {
    sample.map(|sample| {
        if sample.is_nan() {
            u32::MAX
        } else {
            sample.to_bits()
        }
    })
}

#[test]
fn blocks_equal_single_steps_wherever_they_are_cut() {
    let mut audible = 0;
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let text = any_sound(random, 4);
        let mut dt = SampleRate::default().step();
        let patch = match Patch::parse(&text) {
            Err(error) if error.message() == "a parameter is mono, and this is stereo" => continue,
            other => other.unwrap(),
        };
        let mut stepped = Runner::with_setup(patch.mono(), Setup::new(seed).with_step(dt));
        let mut blocked = stepped.clone();
        let mut out = Block::new();
        for _ in 0..10 {
            if random.chance(0.05) {
                dt = Time::from_ticks(pick(random, &[0, 7350, 16_000, i64::MAX]));
                blocked = blocked.clone();
            }
            let lens = [1, random.below(20), random.below(MAX_BLOCK), MAX_BLOCK];
            let len = pick(random, &lens);
            blocked.block(dt, &mut Block::repeat((), len), &mut out);
            audible += out
                .values()
                .iter()
                .filter(|sample| sample.abs() > 1e-3)
                .count();
            let expected = (0..len).map(|_| bits(stepped.step(dt, ())));
            assert!(
                out.drain().map(bits).eq(expected),
                "seed {seed}, dt {dt:?}: {text}"
            );
        }
    }
    assert!(audible > 500_000, "the cases are mostly silent: {audible}");
}

#[test]
fn a_running_patch_allocates_nothing() {
    for text in Signature::all()
        .map(Signature::example)
        .map(with_real_sample)
    {
        let looped = parsed(&format!("({text}).time_scaled(20).forever()"));
        let dt = SampleRate::default().step();
        let mut runner = Runner::with_setup(looped, Setup::new(0).with_step(dt));
        let counted = allocation_counter::measure(|| {
            for _ in 0..200 {
                runner.block(dt, &mut Block::repeat((), MAX_BLOCK), &mut Block::new());
            }
        });
        assert_eq!(
            (counted.count_total, counted.count_current),
            (0, 0),
            "{text}"
        );
    }
}
