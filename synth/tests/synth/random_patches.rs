//! Patches made at random, of every wire in the table.

use wirework::Random;
use wirework_synth::Signature;

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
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
        "with_random(1, 2, |r| sine(hz * r))",
        "hz / 1000",
    ];
    format!("{} >> {}", pick(random, &sources), any_effects(random))
}

/// A patch with something in it for the optimiser to find.
pub fn any_patch(random: &mut Random, depth: usize) -> String {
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
            let (score, voice) = ("(C4 E4 [C4 E4 G4] . C4 -)*400", any_instrument(random));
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
            pick(
                random,
                &[
                    ".forever()",
                    ".or(0.5)",
                    ".time_scaled(0.5)",
                    ".then(saw(900) >> decay(0.004) >> echo(0.001, 0.1))"
                ]
            )
        ),
        10 => format!(
            "{} >> ({inner})",
            pick(random, &["after(0.002)", "chance(0.8)", "time()"])
        ),
        _ => format!("({inner}) >> {}", any_effects(random)),
    }
}
