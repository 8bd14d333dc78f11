//! Patches made at random, of every wire in the table.

use wirework::Random;
use wirework_synth::Signature;

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

pub fn any_parameter(random: &mut Random, name: &str, depth: usize) -> String {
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

pub fn any_call(random: &mut Random, group: &str, depth: usize) -> String {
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

pub fn any_sound(random: &mut Random, depth: usize) -> String {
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
pub fn bits(sample: Option<f32>) -> Option<u32> {
    sample.map(|sample| {
        if sample.is_nan() {
            u32::MAX
        } else {
            sample.to_bits()
        }
    })
}
