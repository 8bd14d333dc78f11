//! A patch as a tree. Runs of one operator are flat, so that length does not become depth.

use std::ops::Range;

use super::signature::Signature;

/// A place in the text of all a patch's files, in bytes.
pub type Span = Range<usize>;

#[derive(Debug)]
pub struct Tree {
    pub bindings: Vec<(String, Expr)>,
    pub result: Expr,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug)]
pub enum Kind {
    Number(f64),
    /// A note's name, as its pitch.
    Note(f64),
    /// A use of the binding with this index.
    Name(usize),
    /// A use of the function's parameter with this number, which no other in the patch has.
    Parameter(usize),
    /// What is between the quotes, and where that is.
    Text(String, Span),
    /// `|a, b| body`, with the numbers of its parameters.
    Function(Range<usize>, Box<Expr>),
    /// A call of a function. `{ let a = b; c }` is read as the function `|a| c`, called with `b`.
    Apply(Box<Expr>, Vec<Expr>),
    /// `[a, b, c]`
    List(Vec<Expr>),
    /// `a..b`, or if it includes its end `a..=b`.
    Range(Box<[Expr; 2]>, bool),
    Call(Call),
    /// `receiver.a().b()`
    Methods(Box<Expr>, Vec<Call>),
    Negate(Box<Expr>),
    /// `a * b / c`
    Product(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a + b - c`
    Sum(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a >> b >> c`
    Chain(Vec<Expr>),
}

#[derive(Debug)]
pub struct Call {
    pub signature: &'static Signature,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
