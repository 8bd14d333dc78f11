//! Lists, blocks, note names, shared random numbers and `use`.

use std::fs;

use wirework::prelude::*;
use wirework_synth::prelude::*;
use wirework_synth::{PatchWatcher, Signature, math, notes};

use crate::measure::*;

#[track_caller]
fn assert_same(text: &str, plain: &str) {
    assert_eq!(second(parsed(text)), second(parsed(plain)), "{text}");
}

#[test]
fn arithmetic_lists_and_blocks_give_their_values() {
    for (text, expected) in [
        ("7 % 4 * 2", 6.0),
        ("pow(2, 10) + abs(-3) + min(1, 2) + max(1, 2)", 1030.0),
        ("A4 + a2 + C#4 - Db4 + Cs4 - note(\"C#4\")", 550.0),
        ("sum((1..=4).map(|k| k * k))", 30.0),
        (
            "let n = 4; sum((1..n).map(|k| k * 10).map(|k| k + 1))",
            63.0,
        ),
        (
            "let all = [[1, 2], [3, 4]]; mix(all.map(|a, b| a * b))",
            14.0,
        ),
        (
            "let f = |x| { let y = x + 1; let x = y * y; x + y }; f(2)",
            12.0,
        ),
        ("{ let bell = |x| x * 2; bell(4) }", 8.0),
        ("let add = |a| |b| a + b; let more = add(2); more(3)", 5.0),
        ("{ let a = 1; let A = 3; A - a }", 2.0),
        ("sum(1..pow(2, 2))", 6.0),
        ("1..hold(0) + 1..or(5)", 2.0),
    ] {
        assert_eq!(second(parsed(text))[0], expected, "{text}");
    }
}

#[test]
fn a_patch_and_rust_give_the_same_samples() {
    let tone = saw(notes::C4 * math::pow(2.0, math::abs(sine(3.0)))) % 0.4;
    let repeats = (delay_by(0.01) >> ladder(900.0, 0.5)).feedback(0.5);
    let first = tone >> lasting(0.1) >> repeats >> overdrive(2.0);
    assert_eq!(
        second(first.then_at(0.2, with_random(1.0, 2.0, |r| hard_sync(90.0, r.wire() * 200.0)))),
        second(parsed(
            "(saw(C4 * pow(2, abs(sine(3)))) % 0.4 >> lasting(0.1) >> (delay_by(0.01) >> ladder(900, 0.5)).feedback(0.5) >> overdrive(2))
                .then_at(0.2, with_random(1, 2, |r| hard_sync(90, r * 200)))"
        ))
    );
    for (constant, key) in [
        (notes::C0, 12),
        (notes::Eb3, 51),
        (notes::Gs6, 92),
        (notes::B9, 131),
    ] {
        let exact = 440.0 * (f64::from(key - 69) / 12.0).exp2();
        assert!((constant / exact - 1.0).abs() < 1e-14);
    }
}

#[test]
fn no_built_in_name_breaks_a_patch_that_binds_it() {
    let names = Signature::everything()
        .map(Signature::name)
        .chain(["use", "C4", "e2"]);
    for name in names {
        assert_eq!(
            second(parsed(&format!("let {name} = 3; {name} * 2")))[0],
            6.0
        );
        assert_eq!(
            second(parsed(&format!("let {name} = |x| x + 1; {name}(2)")))[0],
            3.0
        );
    }
    assert_same("let f = |x| x + 1; let pow = f; pow(2)", "3");
    assert_same("let call = |ladder| ladder(2); call(|x| x + 1)", "3");
    assert_same("let min = 5; min(min, 7)", "5");
}

#[test]
fn a_drawn_number_is_shared_by_its_uses_and_drawn_again_for_each_note() {
    assert_eq!(
        peak(&second(parsed(
            "with_random(1, 9, |r| r - (9 >> clip(r)) + (0 >> lasting(0.1)).then(r - r))"
        ))),
        0.0
    );
    let nested = second(parsed(
        "with_random(10, 11, |a| with_random(1, 2, |b| a - b))",
    ))[0];
    assert!((8.0..10.0).contains(&nested));
    let notes = at(1)
        .samples(parsed(
            "pattern(60, 1, \"(x)*400\", |hz| with_random(2, 4, |r| r >> once()))",
        ))
        .unwrap();
    assert!(notes.iter().all(|r| (2.0..4.0).contains(r)) && notes[0] != notes[1]);
    assert!((mean(&notes) - 3.0).abs() < 0.1);
}

#[test]
fn mistakes_in_the_newer_forms_are_named() {
    for (text, told) in [
        ("noise() >> delay(0.1)", "`delay_by`"),
        ("[sine(1), sine(2)]", "`mix(…)`"),
        ("mix(sine(1).map(|x| x))", "needs a list"),
        ("sum((1..=1e12).map(|k| k))", "grows past"),
        ("mix((3..3).map(|k| k))", "at least one"),
        ("let f = |x| let y = x; y; f(1)", "braces"),
        ("let f = |g| { let h = g(g); h(1) }; mix(f(f))", "nested"),
        ("delay_by(1).feedback(0.5)", "none reaches it"),
        ("pattern(60, 1, \"C4 > D4\", |hz| 1)", "`perform`"),
        ("pattern(60, 1, \"x\" * 1e15, |hz| 1)", "limit"),
        ("sine(2 ^ 3)", "pow("),
    ] {
        let error = Patch::parse(text).expect_err(text).to_string();
        assert!(error.contains(told), "{error}");
    }
    let error = Patch::parse("noise()").unwrap().set("hz", "1").unwrap_err();
    assert!(error.to_string().contains("no `let` at all"));
}

fn project(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_used_file_gives_its_names_and_finds_its_own_files() {
    let folder = project(&[
        ("sounds.toml", ""),
        (
            "music/a.wire",
            "let gain = 9; use \"../kit/drums.wire\"; use \"../kit/base.wire\"\nlet hz = 1; kick(hz) + gain + clip",
        ),
        (
            "kit/drums.wire",
            "\u{feff}USE \"base.wire\";\r\nlet kick = |x| x * hz; let clip = play_sample(\"t.wav\", 1) * 0; kick(1)",
        ),
        ("kit/base.wire", "let hz = 100; let gain = 2;"),
    ]);
    fs::copy("tests/data/tone.wav", folder.path().join("kit/t.wav")).unwrap();
    let path = folder.path().join("music/a.wire");
    let patch = Patch::load(&path).unwrap();
    assert_eq!((second(patch.mono())[0], patch.files().count()), (102.0, 3));

    let mut watcher = PatchWatcher::new(&path);
    assert!(watcher.poll().is_some() && watcher.poll().is_none());
    fs::write(
        folder.path().join("kit/base.wire"),
        "let hz = 1;\nlet gain = sin(2);",
    )
    .unwrap();
    let error = watcher.poll().unwrap().unwrap_err().to_string();
    assert!(error.contains("base.wire:2:12"), "{error}");

    // A changed patch reads no file again.
    fs::remove_file(folder.path().join("kit/t.wav")).unwrap();
    assert_eq!(second(patch.set("hz", "2").unwrap().mono())[0], 202.0);
}

#[test]
fn cycles_and_paths_outside_the_project_are_refused() {
    let many = "use \"c.wire\";".repeat(300) + "1";
    let folder = project(&[
        ("secret.wire", "let a = 1;"),
        ("game/a.wire", "use \"b.wire\"; 1"),
        ("game/b.wire", "use \"./a.wire\";"),
        ("game/c.wire", ""),
        ("game/self.wire", "use \"self.wire\"; 1"),
        ("game/up.wire", "use \"../secret.wire\"; a"),
        ("game/link.wire", "use \"to-secret.wire\"; a"),
        ("game/lost.wire", "use \"none.wire\"; a"),
        ("game/many.wire", &many),
    ]);
    let game = folder.path().join("game");
    fs::write(
        game.join("root.wire"),
        format!("use \"{}\"; a", folder.path().join("secret.wire").display()),
    )
    .unwrap();
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut cases = vec![
        ("a", "cycle"),
        ("self", "cycle"),
        ("up", "outside"),
        ("root", "outside"),
        ("lost", "cannot read"),
        ("many", "256"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.wire", game.join("to-secret.wire")).unwrap();
        cases.push(("link", "outside"));
    }
    for (name, told) in cases {
        let error = Patch::load(game.join(format!("{name}.wire")))
            .unwrap_err()
            .to_string();
        assert!(error.contains(told), "{error}");
    }
}

#[test]
fn a_mutation_of_music_keeps_its_pitches_and_times() {
    let patch = Patch::parse(
        "let bpm = 128; let beat = 60 / bpm; let up = 1.5; let tone = |f| saw(f * (1.003)) >> lowpass(900, 1);
         let tune = pattern(bpm, 0.25, \"C4 E4\".transposed(19), |hz| tone(hz * up) >> decay(1));
         tune.then_at(7.5, sine(55) >> lasting(2.5)) >> echo(beat * 0.75, 0)",
    )
    .unwrap();
    for seed in 0..20 {
        let mutated = patch.mutated(seed, 0.15).unwrap();
        let cutoff = mutated
            .text()
            .split("lowpass(")
            .nth(1)
            .unwrap()
            .split(',')
            .next()
            .unwrap();
        assert_eq!(mutated.text(), patch.text().replace("900", cutoff));
    }
}

#[test]
fn the_example_of_each_list_and_score_method_plays() {
    for method in Signature::everything().skip(Signature::all().count()) {
        assert!(
            (0.1..1.0).contains(&peak(&second(parsed(method.example())))),
            "{method}"
        );
    }
}
