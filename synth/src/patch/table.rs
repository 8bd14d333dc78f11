//! The one table of a patch's wires. The parser, the builder, `wiresynth list` and the reference
//! page all read it.

mod effects;
mod methods;
mod music;
mod sound;
mod timing;

use super::build::{Build, Signal, Table};
use super::signature::{Form, Lasts, Parameter, Signature};
use crate::Stereo;

/// Declares a group of the table: its `SIGNATURES`, and the `builders` in the same order.
macro_rules! table {
    ($arguments:ident: $($group:literal { $(
        $form:ident $name:ident($($parameter:ident: $unit:literal),*), $lasts:ident, $summary:literal, $example:literal
        => $build:expr;
    )* })*) => {
        pub static SIGNATURES: &[super::Signature] = &[$($(super::Signature {
            group: $group,
            name: stringify!($name),
            parameters: &[$(super::Parameter { name: stringify!($parameter), unit: $unit }),*],
            summary: $summary,
            example: $example,
            form: super::Form::$form,
            lasts: super::Lasts::$lasts,
        }),*),*];

        pub fn builder<I: Signal>(index: usize) -> super::Build<I> {
            let builders: &[super::Build<I>] = &[$($(|#[allow(unused)] $arguments| $build),*),*];
            builders[index]
        }
    };
}
use table;

/// A processor, on whatever frame reaches it.
macro_rules! process {
    ($arguments:ident, $processor:expr) => {{
        let processor = $processor.boxed();
        $arguments.process(processor)
    }};
}
use process;

/// In the order of the builders below.
static GROUPS: [&[Signature]; 5] = [
    sound::SIGNATURES,
    effects::SIGNATURES,
    music::SIGNATURES,
    timing::SIGNATURES,
    methods::SIGNATURES,
];

/// What `build` is given, as it cannot name the entries that are written with it.
pub const TABLE: Table = Table(
    builder::<()>,
    builder::<f64>,
    builder::<f32>,
    builder::<Stereo>,
);

fn builder<I: Signal>(signature: &Signature) -> Build<I> {
    let index_in = |group: &[Signature]| {
        group
            .iter()
            .position(|known| std::ptr::eq(known, signature))
    };
    let groups: [fn(usize) -> Build<I>; 5] = [
        sound::builder,
        effects::builder,
        music::builder,
        timing::builder,
        methods::builder,
    ];
    let found = GROUPS
        .into_iter()
        .zip(groups)
        .find_map(|(group, builder)| index_in(group).map(builder));
    found.expect("every signature comes from the table")
}

impl Signature {
    /// Every wire that a patch may use, group by group.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        GROUPS.into_iter().flatten()
    }

    /// Those, and the methods of lists and scores.
    pub fn everything() -> impl Iterator<Item = &'static Self> + Clone {
        Self::all().chain(&PLAIN)
    }
}

const fn plain(
    name: &'static str,
    parameters: &'static [Parameter],
    summary: &'static str,
    example: &'static str,
) -> Signature {
    Signature {
        group: "Lists and scores",
        name,
        parameters,
        summary,
        example,
        form: Form::Plain,
        lasts: Lasts::Unknown,
    }
}

static PLAIN: [Signature; 3] = [
    plain(
        "map",
        &[Parameter {
            name: "function",
            unit: "",
        }],
        "The list of the function's results, one for each item of a list or a range",
        "sum((1..=8).map(|k| sine(110 * k) / k)) / 2 >> decay(1)",
    ),
    plain(
        "transposed",
        &[Parameter {
            name: "semitones",
            unit: "",
        }],
        "A score, higher by so many semitones",
        "let riff = \"C4 E4 G4\"; pattern(120, 2, riff * 2 + riff.transposed(5), |hz| pluck(hz, 1) * 0.5)",
    ),
    plain(
        "with",
        &[Parameter {
            name: "b",
            unit: "",
        }],
        "Two scores at once, such as a track and a tempo map",
        "pattern(120, 2, \"(C4 G4)*4\".with(\".:8 bpm>60\"), |hz| pluck(hz, 1) * 0.5)",
    ),
];
