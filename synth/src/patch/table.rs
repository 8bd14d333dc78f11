//! The one table of a patch's wires. The parser, the builder, `wiresynth list` and the reference
//! page all read it.

mod effects;
mod methods;
mod music;
mod sound;
mod timing;

use std::fmt;

use super::build::{Arguments, Signal, Value};
use super::error::Result;

/// How a wire is written in a patch, and what it does. `Display` gives `lowpass(hz, q)`.
///
/// ```
/// # use wirework_synth::Signature;
/// let bell = Signature::all().find(|wire| wire.name() == "bell").unwrap();
/// assert_eq!(bell.to_string(), "bell(hz, q, db)");
/// assert_eq!(bell.parameters()[2].unit(), "dB");
/// ```
#[derive(Debug)]
pub struct Signature {
    group: &'static str,
    name: &'static str,
    parameters: &'static [Parameter],
    summary: &'static str,
    example: &'static str,
    form: Form,
    lasts: Lasts,
}

/// A parameter in a [`Signature`].
#[derive(Debug)]
pub struct Parameter {
    name: &'static str,
    unit: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Function,
    /// A function of any number of wires, which may be in square brackets.
    List,
    Method,
    /// A method for which `a.m(b).m(c)` is `a.m(b.m(c))`, and whose entry takes any number.
    Associative,
    /// A method that keeps unstarted copies of its wires.
    Restarting,
}

/// For how long a wire is sure to produce, given how long its arguments are.
#[derive(Clone, Copy, Debug)]
pub enum Lasts {
    Shortest,
    Longest,
    InTurn,
    /// For the duration that is its argument.
    AsGiven,
    /// For ever, if its wire produces at all.
    Repeating,
    Endless,
    Unknown,
}

type Build<I> = fn(&mut Arguments<'_, '_, I>) -> Result<Value<I>>;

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

pub fn builder<I: Signal>(signature: &Signature) -> Build<I> {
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

    /// The heading that it is listed under.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// Its name, which is the same in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its parameters, without a method's receiver.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// A whole patch that uses it.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// Whether it is written after a wire and a dot.
    pub fn is_method(&self) -> bool {
        !matches!(self.form, Form::Function | Form::List)
    }

    pub(super) fn takes_list(&self) -> bool {
        self.form == Form::List
    }

    pub(super) fn associates(&self) -> bool {
        self.form == Form::Associative
    }

    pub(super) fn keeps_a_copy(&self) -> bool {
        self.form == Form::Restarting
    }

    pub(super) fn lasts(&self) -> Lasts {
        self.lasts
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters = self
            .parameters
            .iter()
            .map(Parameter::name)
            .collect::<Vec<_>>()
            .join(", ");
        f.pad(&match self.form {
            Form::Function => format!("{}({parameters})", self.name),
            Form::List => format!("{}([a, b, …])", self.name),
            _ => format!("a.{}({parameters})", self.name),
        })
    }
}

impl Parameter {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its unit, or nothing if it has none.
    pub fn unit(&self) -> &'static str {
        self.unit
    }
}
