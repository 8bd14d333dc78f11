//! What is allowed in a patch, and is seldom meant.

use wirework_synth::{Patch, Preset, Signature, SoundKind};

use crate::measure::with_real_sample;

#[test]
fn each_warning_shows_the_place_and_the_cure() {
    for (text, place, cure) in [
        ("noise() >> db(-6) >> decay(1)", "db(-6)", "* db(-6)"),
        ("noise() >> decay(1) >> saw(110)", "saw(110)", "mix("),
        (
            "let f = |x| 0.5 >> decay(1); noise() >> f(1)",
            "f(1)",
            "identity()",
        ),
        (
            "noise() >> sine(2 >> keep()) * 2",
            "sine(2 >> keep()) * 2",
            "mix(",
        ),
        (
            "(sine(1) >> decay(1)) + (noise() >> decay(0.1))",
            "(sine(1) >> decay(1))",
            "mix(",
        ),
        (
            "sum([pluck(220, 0.1), pluck(110, 2)])",
            "pluck(110, 2)",
            "mix(",
        ),
        (
            "noise() >> decay(0.1) >> identity() + echo(0.2, 0.5)",
            "echo(0.2, 0.5)",
            "mix(",
        ),
        (
            "noise() >> decay(1) >> echo(3 + sine(1), 0.5)",
            "3 + sine(1)",
            "60 s",
        ),
        (
            "noise() >> decay(9) >> delay_by(time() / 2)",
            "time() / 2",
            "60 s",
        ),
    ] {
        let warnings = Patch::parse(text).unwrap().warnings();
        assert!(
            matches!(&warnings[..], [only] if only.excerpt() == place && only.help().unwrap().contains(cure)),
            "{text}: {warnings:?}"
        );
    }
}

#[test]
fn sound_patches_have_none() {
    let examples = Signature::everything().map(|wire| with_real_sample(wire.example()));
    let presets = Preset::ALL.iter().map(|preset| preset.text().into());
    let generated = SoundKind::ALL.iter().map(|kind| kind.generate(1));
    let others = [
        "sine(440) + (noise() >> decay(1))",
        "(sine(440) >> decay(1)) + (noise() >> decay(1))",
        "noise() >> identity() + echo(0.2, 0.5) >> decay(1)",
        "noise() >> decay(1) >> echo(1 + sine(1) * 0.5, 0.5)",
        "220 >> sine(identity() * 2) >> decay(1)",
    ];
    for text in examples
        .chain(presets)
        .chain(generated)
        .chain(others.map(String::from))
    {
        let warnings = Patch::parse(&text).unwrap().warnings();
        assert!(warnings.is_empty(), "{warnings:?}");
    }
}
