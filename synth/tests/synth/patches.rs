use std::fs;

use wirework::Description;
use wirework::prelude::*;
use wirework_synth::Signature;
use wirework_synth::prelude::*;

use crate::measure::*;

fn value_of(text: &str) -> f32 {
    Runner::new(parsed(text)).step(Time::ZERO, ()).unwrap()
}

#[test]
fn numbers_and_precedence_are_rusts() {
    let cases = [
        ("1 + 2 * 3", 7.0),
        ("8 / 2 / 2", 2.0),
        ("8 - 2 - 2", 4.0),
        ("-2 * -3 - -1", 7.0),
        ("1 / 4", 0.25),
        ("1_000. + 2.5e-1 + .5 + 1E1 + 2f32 + 3_f64", 1015.75),
        ("1 + 2 >> clip(2) * 10", 20.0),
        ("-never().hold(2) * 3", -6.0),
        ("1.or(2)", 1.0),
        (
            "let a = 2; let a = a * a; let b = a + 1; /* a /* b */ */ a * b // c",
            20.0,
        ),
        ("let a = 1; let A = 2; a - A;", -1.0),
        ("mix(1, 2,) + mix([3, 4,]) + sum([5])", 15.0),
    ];
    for (text, expected) in cases {
        assert_eq!(value_of(text), expected, "{text}");
    }
}

#[test]
fn each_use_of_a_name_is_a_copy() {
    assert_eq!(
        second(parsed("let n = noise(); n - n")),
        second(noise() - noise())
    );
    let shared = "let short = lasting(0.5); (short >> sine(440)) + (noise() >> short)";
    assert_eq!(
        second(parsed(shared)),
        second(sine(440.0) + noise())[..24_000]
    );
}

#[test]
fn the_table_agrees_with_the_wires() {
    fn find<'a>(tree: &'a Description, name: &str) -> Option<&'a Description> {
        let mut inside = tree.children().iter().filter_map(|child| find(child, name));
        if tree.name() == name {
            Some(tree)
        } else {
            inside.next()
        }
    }
    for wire in Signature::all() {
        let patch = Patch::parse(&with_real_sample(wire.example())).unwrap();
        let summary = Render::new().measure(patch.stereo()).unwrap();
        assert!(
            summary.frames() > 0 && summary.clipped() == 0,
            "{}: {summary:?}",
            wire.example()
        );
        assert!(
            patch.lasts_at_least() <= summary.length(),
            "{}",
            wire.example()
        );

        if ["note", "db"].contains(&wire.name()) {
            continue;
        }
        let tree = patch.mono().describe();
        let node = find(&tree, wire.name()).unwrap_or_else(|| panic!("no {wire} in\n{tree}"));
        // A score and a file are not shown as they were written.
        if !wire.is_method() && !["Music", "Samples"].contains(&wire.group()) {
            let listed = wire.parameters().iter().map(|parameter| parameter.name());
            assert!(
                node.parameters().map(|(name, _)| name).eq(listed),
                "{wire} is described as {node}"
            );
        }
    }
}

#[test]
fn a_patch_knows_when_it_cannot_end() {
    let lasts = |text| Patch::parse(text).unwrap().lasts_at_least();
    let endless = [
        "noise()",
        "mix(sine(1) >> decay(1), noise())",
        "(noise() >> decay(1)).forever()",
        "pattern(60, 1, \"x\", |hz| sine(hz))",
    ];
    assert_eq!(endless.map(lasts), [Time::MAX; 4]);
    assert_eq!(
        lasts("(1 >> decay(2)).then(sine(1 >> lasting(3))) * noise()"),
        Time::from_secs(5.0)
    );
    assert_eq!(lasts("(after(1) >> noise()).forever()"), Time::ZERO);
}

#[test]
fn a_file_gives_the_same_sound_however_it_was_saved() {
    let clean = "// Zap, für später\nlet pitch = 440;\n\nsaw(pitch) >> decay(0.1)\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let variants: [Vec<u8>; 9] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}\n\n{}", clean.trim_end()).into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.to_uppercase().replace("(PITCH)", "(Pitch)").into(),
        clean.chars().map(|latin_1| latin_1 as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("зап 1.WIRE");
    for (index, bytes) in variants.iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            second(Patch::load(&path).unwrap().mono()),
            second(saw(440.0) >> decay(0.1)),
            "{index}"
        );
    }
}

#[test]
fn long_sums_chains_and_melodies_are_ordinary() {
    let long = |part: &str, joint: &str| vec![part; 5000].join(joint);
    let first = |text: String| Render::new().seconds(0.2).samples(parsed(&text)).unwrap();
    assert_eq!(first(long("constant(1)", " + "))[0], 5000.0);
    assert_eq!(
        first(format!("0 >> {}", long("identity() + 1", " >> ")))[0],
        5000.0
    );
    assert_eq!(
        first(format!(
            "never(){}",
            long(".then(1 >> lasting_steps(1))", "")
        ))
        .len(),
        5000
    );
    assert_eq!(
        first(format!("never(){}.or(3)", long(".or(never())", "")))[0],
        3.0
    );
    assert_eq!(
        first(format!("never(){}", long(".mix(time() * 0 + 1)", "")))[0],
        5000.0
    );
    assert_eq!(
        value_of(&format!(
            "let a = 0; {} a",
            long("let a = a + a - a + 1;", "")
        )),
        5000.0
    );
}

#[test]
fn the_deepest_patches_fit_a_small_stack() {
    let depth = Patch::MAX_DEPTH - 3;
    let nested =
        |open: &str, close: &str| format!("{}time(){}", open.repeat(depth), close.repeat(depth));
    let patches = [
        nested("sine(", ")"),
        nested("(time() + ", ")"),
        nested("never().or(", ")"),
        nested("never().then(", ")"),
        nested("", " * time()"),
    ];
    let run = move || patches.map(|text| second(parsed(&format!("{text} >> lasting(0.1)"))).len());
    let lengths = std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(lengths, [4800; 5]);
}
