//! Functions. An argument is not built when it is passed, but at each use, as a name is.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use wirework::Time;
use wirework::prelude::constant;

use super::{Builder, Built, Signal, Value};
use crate::patch::error::{Fault, Result};
use crate::patch::limits::{MAX_DEPTH, MAX_NODES};
use crate::patch::syntax::{Expr, Kind, Span};
use crate::{Drawn, Pitch};

/// The arguments of the calls that a place is inside.
pub type Scope<'a> = Option<Rc<Activation<'a>>>;

pub struct Activation<'a> {
    parameters: Range<usize>,
    arguments: Vec<Argument<'a>>,
    /// Where the function was written.
    outer: Scope<'a>,
}

#[derive(Clone)]
pub enum Argument<'a> {
    Number(f64),
    Pitch(Pitch),
    Drawn(Drawn),
    Written(&'a Expr, Scope<'a>),
}

/// A function, with the scope in which it was written.
pub struct Function<'a> {
    parameters: Range<usize>,
    body: &'a Expr,
    outer: Scope<'a>,
    /// Where it is named.
    span: &'a Span,
}

impl<'a> Function<'a> {
    pub fn parameters(&self) -> usize {
        self.parameters.len()
    }

    /// Its body, in the scope of a call.
    pub fn called(&self, arguments: Vec<Argument<'a>>, may_ignore: bool) -> Result<Argument<'a>> {
        let (wanted, given) = (self.parameters(), arguments.len());
        if wanted > given || (wanted < given && !may_ignore) {
            return Err(Fault::new(
                self.span,
                format!("this function has {wanted} parameters, and is given {given}"),
            ));
        }
        let call = Activation {
            parameters: self.parameters.clone(),
            arguments,
            outer: self.outer.clone(),
        };
        Ok(Argument::Written(self.body, Some(Rc::new(call))))
    }
}

impl<'a> Builder<'a> {
    pub(super) fn within<T>(&mut self, scope: Scope<'a>, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.scope, scope);
        let built = build(self);
        self.scope = outer;
        built
    }

    /// An expression that is written at this place.
    pub(super) fn written(&self, expr: &'a Expr) -> Argument<'a> {
        Argument::Written(expr, self.scope.clone())
    }

    /// Builds a parameter, or a call.
    pub(super) fn substitute<I: Signal>(&mut self, expr: &'a Expr) -> Result<(Value<I>, Time)> {
        let meant = match &expr.kind {
            Kind::Apply(function, arguments) => self.apply(function, arguments)?,
            _ => argument(expr, &self.scope),
        };
        self.build_argument(meant, &expr.span)
            .map(|built| (built.value, built.lasts))
    }

    /// `span` stands for an argument that is written nowhere.
    pub(super) fn build_argument<I: Signal>(
        &mut self,
        argument: Argument<'a>,
        span: &Span,
    ) -> Result<Built<I>> {
        let value = match argument {
            Argument::Written(expr, scope) => {
                return self.within(scope, |builder| builder.build(expr));
            }
            Argument::Number(number) => Value::Number(number),
            Argument::Pitch(pitch) => Value::of(constant(()) >> pitch),
            Argument::Drawn(drawn) => Value::of(drawn.wire()),
        };
        Ok(Built {
            value,
            lasts: Time::MAX,
            span: span.clone(),
        })
    }

    /// A number that a variation of music must leave as it is.
    pub(super) fn exact_number(&mut self, expr: &'a Expr) -> Result<f64> {
        let number = self
            .musically(true, |builder| builder.build::<()>(expr))?
            .value
            .number();
        let number = number.filter(|number| number.is_finite());
        number.ok_or_else(|| Fault::new(&expr.span, "this should be a plain number"))
    }

    pub(super) fn text(&mut self, expr: &'a Expr) -> Result<(&'a str, Span)> {
        match self.meaning(self.written(expr))? {
            Argument::Written(
                Expr {
                    kind: Kind::Text(text, span),
                    ..
                },
                _,
            ) => Ok((text, span.clone())),
            _ => Err(Fault::new(
                &expr.span,
                "this should be text, in double quotes",
            )),
        }
    }

    pub(super) fn function(&mut self, expr: &'a Expr) -> Result<Function<'a>> {
        let span = &expr.span;
        match self.meaning(self.written(expr))? {
            Argument::Written(Expr { kind: Kind::Function(parameters, body), .. }, outer) => {
                Ok(Function { parameters: parameters.clone(), body, outer, span })
            }
            _ => Err(Fault::new(span, "this is not a function")
                .help("a function is written `|hz| sine(hz)`; a name for anything else has no brackets after it")),
        }
    }

    fn apply(&mut self, function: &'a Expr, arguments: &'a [Expr]) -> Result<Argument<'a>> {
        let arguments = arguments
            .iter()
            .map(|argument| self.written(argument))
            .collect();
        self.function(function)?.called(arguments, false)
    }

    /// What is at the end of a trail of names, parameters and calls.
    pub(super) fn meaning(&mut self, mut found: Argument<'a>) -> Result<Argument<'a>> {
        let mut start = None;
        for trail in 0.. {
            let Argument::Written(expr, scope) = found.clone() else {
                break;
            };
            let start = *start.get_or_insert(&expr.span);
            found = match &expr.kind {
                _ if trail == MAX_DEPTH => return Err(Fault::too_deep(start)),
                Kind::Name(index) if self.numbers[*index].is_none() => {
                    Argument::Written(&self.tree.bindings[*index].1, None)
                }
                Kind::Parameter(_) => argument(expr, &scope),
                Kind::Apply(function, arguments) => self.within(scope, |builder| {
                    builder.nested(&expr.span, |builder| builder.apply(function, arguments))
                })?,
                _ => break,
            };
        }
        Ok(found)
    }

    /// Does work that makes no wire, one level deeper.
    pub(super) fn nested<T>(
        &mut self,
        span: &Span,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.spend(1, span)?;
        if self.depth >= MAX_DEPTH {
            return Err(Fault::too_deep(span));
        }
        self.depth += 1;
        let done = work(self);
        self.depth -= 1;
        done
    }

    /// Accounts for work that makes no wire.
    pub(super) fn spend(&mut self, lookups: usize, span: &Span) -> Result<()> {
        const MOST: usize = 4 * MAX_NODES;
        self.lookups = self.lookups.saturating_add(lookups);
        if self.lookups > MOST {
            return Err(Fault::new(
                span,
                format!("the patch grows past {MOST} calls and items here"),
            ));
        }
        Ok(())
    }
}

fn argument<'a>(parameter: &Expr, scope: &Scope<'a>) -> Argument<'a> {
    let mut calls = std::iter::successors(scope.as_deref(), |call| call.outer.as_deref());
    let found = calls.find_map(|call| match parameter.kind {
        Kind::Parameter(number) if call.parameters.contains(&number) => {
            Some(&call.arguments[number - call.parameters.start])
        }
        _ => None,
    });
    found
        .expect("a parameter is used only inside its function")
        .clone()
}
