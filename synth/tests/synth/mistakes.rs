//! What a patch's author is told.

use wirework::Random;
use wirework_synth::{Patch, Render, Signature};

#[test]
fn an_error_shows_its_file_line_and_column_with_the_text_underlined() {
    let error = Patch::parse_named(
        "zap.wire",
        "\u{feff}// é\r\nlet é = noise();\r\né >> lowpas(800, 1)",
    )
    .unwrap_err();
    let expected = "\
there is no wire called `lowpas`
 --> zap.wire:3:6
  |
3 | é >> lowpas(800, 1)
  |      ^^^^^^
  |
  = help: did you mean `lowpass`?";
    assert_eq!(error.to_string(), expected);
    assert_eq!((error.line(), error.column()), (3, 6));
}

#[test]
fn each_mistake_is_named_where_it_is() {
    let cases = [
        ("noise() >> lowpass(800)", 12, "`lowpass(hz, q)`"),
        ("sine(440,5)", 1, "not a comma"),
        ("sine(440) * 0,5", 14, "not a comma"),
        ("mix([sine(440) * 0,5, saw(99)])", 19, "not a comma"),
        ("sine(440Hz)", 6, "without units"),
        ("sine(1e999)", 6, "too large"),
        (
            "sine(440",
            9,
            "expected `,` or `)`, but the patch ends here",
        ),
        ("sine(440) >>", 13, "expected a wire or a number"),
        ("sine(440) > decay(1)", 11, "`>>`"),
        ("sine(440) decay(1)", 11, "expected an operator"),
        ("sine(−440)", 6, "typographic dash"),
        ("“sine(440)”", 1, "quotes"),
        ("# beep", 1, "`//`"),
        ("/* beep", 1, "never closed"),
        ("// nothing", 1, "no sound"),
        ("let a = 1 let b = 2; a", 11, "expected `;`"),
        ("let a = a; a", 9, "earlier line"),
        ("let unused = sin(1); 0", 14, "`sine`"),
        ("let pitch = 1; sine(ptich)", 21, "`pitch`"),
        ("let tone = 1; tone()", 15, "no brackets"),
        ("let ab = 1; let AB = 2; Ab", 25, "letter case"),
        ("sine(1); sine(2)", 1, "not used"),
        ("noise >> decay(1)", 1, "`noise()`"),
        ("explosion * 2", 1, "preset"),
        ("noise().decay(1)", 9, "`>>`"),
        ("forever(noise())", 1, "`a.forever()`"),
        ("noise() >> echo(1e6, 0.5)", 12, "at most 60 seconds"),
        ("noise() >> reverb(5000, 1, 1)", 12, "200 metres"),
        (
            "let e = echo(60, 0.5); 1 >> e >> e >> e >> e >> e >> e",
            9,
            "300 seconds of memory",
        ),
        (
            "pattern(60, 1, \"(x)*8\", |hz| 1 >> echo(50, 0.5))",
            25,
            "300 seconds of memory",
        ),
        (
            "let f = |hz| sine(hz) + f(hz * 2); f(1)",
            25,
            "calls itself",
        ),
        ("let f = |g| g(g); f(f)", 13, "nested"),
        ("let f = |a, b| a; f(1)", 19, "2 parameters"),
        ("let f = |a| a; sine(f)", 9, "is a function"),
        ("sine(\"A4\")", 6, "note("),
        ("sine(note(\"H4\"))", 12, "not a note"),
        ("sine(note(\"A4))", 11, "never closed"),
        ("pattern(60, 1, \"C4 H2\", |hz| 1)", 20, "`H2`"),
        ("pattern(60, 1, \"C4 [E4\", |hz| 1)", 20, "never closed"),
        (
            "pattern(60, 1, \"((x)*9999)*9999\", |hz| 1)",
            27,
            "over 1000000",
        ),
        ("pattern(0, 1, \"x\", |hz| 1)", 1, "above 0"),
        ("pattern(60, 1, \"x\", sine(1))", 21, "not a function"),
        ("sine(1 >> pan(0))", 6, "mono"),
        (
            "(1 >> echo(9, 0.5)).time_scaled(0.001)",
            21,
            "300 seconds of memory",
        ),
        ("mix()", 1, "at least one"),
        ("lowpass(800, 1)", 1, "none reaches it"),
        ("sine(440) * decay(1)", 13, "none reaches it"),
        ("sine(440) * lasting(1)", 13, "only keeps time"),
        ("noise().then(lasting(1))", 14, "for a rest"),
        ("sine(after(1))", 6, "only keeps time"),
        ("noise() >> lasting(sine(1))", 20, "plain number"),
        ("noise() >> lasting(0 / 0)", 20, "NaN"),
        ("noise() >> lasting_steps(1.5)", 12, "whole number"),
    ];
    for (text, column, told) in cases {
        let error = Patch::parse(text).expect_err(text);
        assert!(
            error.column() == column && error.to_string().contains(told),
            "{error}"
        );
    }
}

#[test]
fn limits_refuse_what_would_exhaust_stack_or_memory() {
    let cases = [
        ("(".repeat(100_000), "nested"),
        ("-".repeat(100_000), "nested"),
        ("sine(".repeat(100_000), "nested"),
        (format!("noise(){}", " * 2".repeat(100_000)), "nested"),
        (format!("noise(){}", ".hold(0)".repeat(100_000)), "nested"),
        (
            format!("let a = noise(); {} a", "let a = a;".repeat(100_000)),
            "nested",
        ),
        (
            format!("let a = noise(); {} a", "let a = a + a;".repeat(60)),
            "grows past",
        ),
        (format!("noise(){}", ".forever()".repeat(60)), "grows past"),
    ];
    for (text, told) in cases {
        let error = Patch::parse(&text).unwrap_err();
        assert!(
            error.message().contains(told) && error.to_string().len() < 1000,
            "{}",
            error.message()
        );
    }
}

#[test]
fn control_characters_in_a_patch_or_its_name_do_not_reach_the_terminal() {
    let shown = Patch::parse_named("\u{1b}[2J.wire", "/* \u{1b}[31m */ \u{7}")
        .unwrap_err()
        .to_string();
    assert!(!shown.contains(['\u{1b}', '\u{7}']), "{shown:?}");
}

#[test]
fn damaged_patches_give_a_sound_or_an_error() {
    let examples: Vec<_> = Signature::all().map(Signature::example).collect();
    let random = &mut Random::new(0);
    let (mut sounds, mut errors) = (0, 0);
    for _ in 0..20_000 {
        let [first, second] = [(); 2].map(|()| examples[random.below(examples.len())]);
        let joint = ["", "", "é", "\n", ".", "0", "/*"][random.below(7)];
        let text = format!(
            "{}{joint}{}",
            &first[..random.below(first.len())],
            &second[random.below(second.len())..]
        );
        match Patch::parse(&text) {
            Ok(patch) => {
                sounds += usize::from(Render::new().seconds(0.01).measure(patch.mono()).is_ok())
            }
            Err(error) => errors += usize::from(error.to_string().contains('^')),
        }
    }
    assert!(
        sounds > 200 && errors > 15_000,
        "{sounds} sounds, {errors} errors"
    );
}

#[test]
fn all_the_scores_of_a_patch_share_one_limit() {
    let patch = |uses| {
        Patch::parse(&format!(
            "let p = pattern(120, 2, \"(x)*600000\", |hz| sine(hz) >> decay(1)); {uses}"
        ))
    };
    assert!(patch("p").is_ok());
    assert!(
        patch("p + p")
            .unwrap_err()
            .message()
            .contains("1000000 notes")
    );
}
