use std::fmt::Debug;

use wirework::IntoTime;
use wirework::prelude::*;

/// An input that can be written as one word of a timeline.
pub trait Word: Sized {
    /// Reads a word, given the input of the step before.
    fn read(word: &str, before: Option<&Self>) -> Option<Self>;
}

/// Any word.
impl Word for () {
    fn read(_: &str, _: Option<&()>) -> Option<()> {
        Some(())
    }
}

/// `x`, `1` or `true`; and `-`, `0` or `false`.
impl Word for bool {
    fn read(word: &str, _: Option<&Self>) -> Option<Self> {
        match word {
            "x" | "1" | "true" => Some(true),
            "-" | "0" | "false" => Some(false),
            _ => None,
        }
    }
}

/// The keys that are held, as their letters, or `-` for none.
impl Word for Input<char> {
    fn read(word: &str, before: Option<&Self>) -> Option<Self> {
        Some(
            before
                .cloned()
                .unwrap_or_default()
                .then_holding(word.chars().filter(|_| word != "-")),
        )
    }
}

macro_rules! parsed_words {
    ($($parsed:ty),*) => {$(
        impl Word for $parsed {
            fn read(word: &str, _: Option<&Self>) -> Option<Self> {
                word.parse().ok()
            }
        }
    )*};
}
parsed_words!(
    f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, usize, char, String
);

/// Runs a wire with seed 0, and panics with the timelines side by side unless it gives `expected`.
///
/// Both strings have a word for each step, and `word*5` repeats one. An expected word is `.` for
/// an inhibition, `x` for any output, or the output as `Debug` writes it without its spaces and
/// quotes. Numbers agree to six figures.
///
/// ```
/// # use {wirework::prelude::*, wirework_test::assert_steps};
/// assert_steps(after::<()>(0.5), 0.25, "-*4", ". . x x");
/// assert_steps(integral::<f64>(1.0), 0.5, "2 2 -4", "2 3 1");
/// assert_steps(when(|keys: &Input<char>| keys.pressed('j')), 0.1, "- j jk - j", ". x . . x");
/// ```
///
/// # Panics
///
/// If the outputs differ from `expected`, or a word cannot be read.
#[track_caller]
pub fn assert_steps<N: Node<In: Word, Out: Debug>>(
    wire: Wire<N>,
    dt: impl IntoTime,
    inputs: &str,
    expected: &str,
) {
    let (words, expected, mut inputs) = (expand(inputs), expand(expected), Vec::new());
    assert!(
        words.len() == expected.len(),
        "there are {} inputs, but {} expected outputs",
        words.len(),
        expected.len()
    );
    for word in &words {
        let Some(input) = N::In::read(word, inputs.last()) else {
            panic!(
                "`{word}` is not an input of type {}",
                std::any::type_name::<N::In>()
            );
        };
        inputs.push(input);
    }
    let found: Vec<_> = wire
        .trace(dt, inputs)
        .iter()
        .map(Option::as_ref)
        .map(written)
        .collect();
    let marks: Vec<_> = found
        .iter()
        .zip(&expected)
        .map(|(found, expected)| if agrees(found, expected) { "" } else { "^" }.to_owned())
        .collect();
    if let Some(first) = marks.iter().position(|mark| !mark.is_empty()) {
        let shown = first.saturating_sub(10)..words.len().min(first + 20);
        let numbers: Vec<_> = (1..=words.len()).map(|step| step.to_string()).collect();
        let rows = [
            ("step", &numbers),
            ("input", &words),
            ("expected", &expected),
            ("found", &found),
            ("", &marks),
        ];
        let line = |(name, cells): (&str, &Vec<String>)| {
            let width = |step: usize| {
                rows.iter()
                    .map(|(_, cells)| cells[step].chars().count())
                    .max()
                    .unwrap_or(0)
            };
            let cells: String = shown
                .clone()
                .map(|step| format!(" {:1$}", cells[step], width(step)))
                .collect();
            format!("{name:9}{cells}").trim_end().to_owned()
        };
        panic!(
            "the wire first differs on step {}:\n{}",
            first + 1,
            rows.map(line).join("\n")
        );
    }
}

fn expand(words: &str) -> Vec<String> {
    let repeated = |word: &str| {
        let (word, count) = word
            .rsplit_once('*')
            .and_then(|(word, count)| Some((word, count.parse().ok()?)))
            .unwrap_or((word, 1));
        vec![word.to_owned(); count]
    };
    words.split_whitespace().flat_map(repeated).collect()
}

fn written(output: Option<&impl Debug>) -> String {
    // The output `.` keeps its quotes, so that it is not taken for an inhibition.
    output.map_or(".".into(), |output| {
        Some(format!("{output:?}").replace([' ', '"', '\''], ""))
            .filter(|text| text != ".")
            .unwrap_or("'.'".into())
    })
}

fn agrees(found: &str, expected: &str) -> bool {
    let is_near =
        |(found, expected): (f64, f64)| (found - expected).abs() <= 1e-6 * expected.abs().max(1e-3);
    let numbers = found
        .parse()
        .ok()
        .zip(expected.parse().ok())
        .filter(|_| found.contains(['.', 'e']));
    found == expected || (expected == "x" && found != ".") || numbers.is_some_and(is_near)
}
