//! Tunable constants, and their literals in the source.
#![cfg(debug_assertions)]

use wirework::tuning::{Tuning, literals, numbers};

wirework::tunable! {
    /// Not `const DEPTH: f32 = 1.0;`.
    const DEPTH: f32 = -2.5;
    pub(crate) const LIVES: u8 = 3;
}

#[test]
fn a_tuning_is_in_force_only_during_a_step_even_one_that_panics() {
    let (depth, lives) = (DEPTH.number().unwrap(), LIVES.number().unwrap());
    let tuning = Tuning::default()
        .with(depth.key(), 0.5)
        .with(lives.key(), 9.0)
        .with(lives.key(), 4.6);
    assert_eq!(tuning.during(|| (DEPTH.get(), LIVES.get())), (0.5, 5));
    std::panic::catch_unwind(|| tuning.during(|| panic!())).unwrap_err();
    assert_eq!((DEPTH.get(), LIVES.get()), (-2.5, 3));
    let listed = numbers()
        .into_iter()
        .filter(|number| number.key() == "wires::tuning::DEPTH");
    assert_eq!(listed.count(), 1);
}

#[test]
fn a_number_finds_its_literal_however_the_file_was_saved() {
    let depth = DEPTH.number().unwrap();
    let source = std::fs::read_to_string(depth.file().unwrap()).unwrap();
    let windows = format!("\u{feff}// é\r\n{}", source.replace('\n', "\r\n"));
    for source in [source, windows] {
        assert_eq!(&source[depth.find(&source).unwrap().span], "-2.5");
    }
}

#[test]
fn literals_are_read_and_written_as_their_type() {
    let (depth, lives) = (DEPTH.number().unwrap(), LIVES.number().unwrap());
    let read = ["1_000.5", "- 2.0f32", "1e2", "1e99", "2.0 * 2.0"].map(|text| depth.parse(text));
    assert_eq!(read, [Some(1000.5), Some(-2.0), Some(100.0), None, None]);
    assert_eq!(
        ["7_u8", "256", "1.5"].map(|text| lives.parse(text)),
        [Some(7.0), None, None]
    );
    assert_eq!(
        [depth.text(0.1), depth.text(3.0), lives.text(-4.0)],
        ["0.1", "3.0", "0"]
    );
}

#[test]
fn only_constants_in_a_tunable_block_are_found() {
    let source = r##"
        const QUOTES: [char; 2] = ['"', '\"'];
        let text = ("tunable! { const A: i32 = 1; } \" //", r#"a " tunable! { const B: i32 = 2; }"#);
        /* tunable! { const C: i32 = 3; } */
        tunable! { #[doc = "a; b"] const D: i32 = 4; /* = 0; */ pub(super) const E : f64=
            5.0 ; // const F: i32 = 6;
        }
        const G: i32 = 7;
        tunable!(const H: u8 = 8;);
        tunable! { const I: u8 = 9"##;
    let found: Vec<_> = literals(source)
        .into_iter()
        .map(|found| (found.name, &source[found.span], found.line))
        .collect();
    assert_eq!(found, [("D", "4", 5), ("E", "5.0", 5), ("H", "8", 9)]);
}
