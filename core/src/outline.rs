//! What a wire is made of, for an optimiser. The synthesizer has one.
//!
//! A [`Description`](crate::Description) is for people, and holds text. An outline lends out the
//! parts themselves, so that they can be taken out or replaced.

use std::any::{Any, TypeId};

use crate::{Node, Time, Wire};

/// A wire of any type.
pub trait Outlined {
    /// As [`Node::outline`].
    fn outline(&mut self) -> Outline<'_>;
}

impl<N: Node> Outlined for Wire<N> {
    fn outline(&mut self) -> Outline<'_> {
        self.node_mut().outline()
    }
}

/// A wire inside another.
pub type Child<'a> = &'a mut dyn Outlined;

/// The box of a [`BoxWire`](crate::BoxWire). Its own outline is that of what it holds.
pub trait AnyBox: Outlined {
    /// The types of its input and output.
    fn types(&self) -> [TypeId; 2];
    /// Swaps what it holds with what `other` does, if that is a `BoxWire` of the same types.
    fn swap(&mut self, other: &mut dyn Any);
}

/// One level of a wire.
pub enum Outline<'a> {
    /// It may do anything, and has no parts to show.
    Unknown,
    /// It adds only timing and choice to these parts, of which it may have none.
    Around(Vec<Child<'a>>),
    /// It gives these parts single steps, so they are best left as they are.
    Stepping(Vec<Child<'a>>),
    /// `.boxed()`
    Boxed(&'a mut dyn AnyBox),
    /// `identity()`
    Identity,
    /// `constant(value)`
    Constant(&'a dyn Any),
    /// `lasting(duration)`
    Lasting(Time),
    /// `a >> b`
    Chain(Child<'a>, Child<'a>),
    /// `a.then(b)`, before it has switched.
    Then(Child<'a>, Child<'a>),
    /// `a.or(b)`
    Or(Child<'a>, Child<'a>),
    /// `a.map(function)`, or another wire that produces just when its one part does.
    Mapped(Child<'a>),
    /// A map to this type, by the usual conversion.
    Converted(Child<'a>, TypeId),
    /// `-a`
    Negated(Child<'a>),
    /// Arithmetic on any number of wires, from left to right.
    Terms(Arithmetic, Vec<Child<'a>>),
    /// Arithmetic on a wire and a plain value of its output's type.
    WithNumber {
        /// The operator.
        arithmetic: Arithmetic,
        /// The wire.
        wire: Child<'a>,
        /// The value.
        number: &'a dyn Any,
        /// Whether the value is the left operand.
        on_left: bool,
    },
    /// A node of the optimiser's own crate, and whatever that needs in order to use it.
    Foreign(&'a mut dyn Any, &'static dyn Any),
}

impl<'a> Outline<'a> {
    /// The wires inside it. Those of a foreign node are not known here.
    pub fn children(self) -> Vec<Child<'a>> {
        match self {
            Self::Unknown
            | Self::Identity
            | Self::Constant(_)
            | Self::Lasting(_)
            | Self::Foreign(..) => Vec::new(),
            Self::Around(children) | Self::Stepping(children) | Self::Terms(_, children) => {
                children
            }
            Self::Boxed(inside) => vec![inside],
            Self::Chain(a, b) | Self::Then(a, b) | Self::Or(a, b) => vec![a, b],
            Self::Mapped(wire)
            | Self::Converted(wire, _)
            | Self::Negated(wire)
            | Self::WithNumber { wire, .. } => vec![wire],
        }
    }
}

/// An operator between wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `*`
    Times,
    /// `/`
    Over,
    /// `%`
    Remainder,
    /// Addition that goes on when one side inhibits.
    Mix,
}
