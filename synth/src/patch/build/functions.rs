//! Functions. An argument is not built when it is passed, but at each use, as a name is.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use wirework::Time;

use super::{Builder, Built, Signal, Value};
use crate::patch::error::{Fault, Result};
use crate::patch::limits::MAX_DEPTH;
use crate::patch::syntax::{Expr, Kind, Span};

/// The arguments of the calls that a place is inside.
pub type Scope<'a> = Option<Rc<Activation<'a>>>;

pub struct Activation<'a> {
    parameters: Range<usize>,
    arguments: Vec<Argument<'a>>,
    /// Where the function was written.
    outer: Scope<'a>,
}

#[derive(Clone)]
enum Argument<'a> {
    Number(f64),
    Written(&'a Expr, Scope<'a>),
}

impl<'a> Builder<'a> {
    pub(super) fn within<T>(&mut self, scope: Scope<'a>, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.scope, scope);
        let built = build(self);
        self.scope = outer;
        built
    }

    /// Builds a parameter, or a call.
    pub(super) fn substitute<I: Signal>(&mut self, expr: &'a Expr) -> Result<(Value<I>, Time)> {
        let (expr, scope) = match &expr.kind {
            Kind::Apply(function, arguments) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| Argument::Written(argument, self.scope.clone()));
                self.enter(function, arguments.collect(), false)?
            }
            _ => match argument(expr, &self.scope) {
                Argument::Number(number) => return Ok((Value::Number(number), Time::MAX)),
                Argument::Written(expr, scope) => (expr, scope),
            },
        };
        self.within(scope, |builder| builder.build(expr))
            .map(|built| (built.value, built.lasts))
    }

    /// Builds a function of as many of the numbers as it takes.
    pub(super) fn instance(&mut self, function: &'a Expr, numbers: [f64; 2]) -> Result<Built<()>> {
        let (body, scope) = self.enter(function, numbers.map(Argument::Number).into(), true)?;
        self.within(scope, |builder| builder.build(body))
    }

    pub(super) fn text(&self, expr: &'a Expr) -> Result<(&'a str, Span)> {
        match self.meaning(expr)? {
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

    /// A function's body, and the scope of a call.
    fn enter(
        &self,
        function: &'a Expr,
        arguments: Vec<Argument<'a>>,
        may_ignore: bool,
    ) -> Result<(&'a Expr, Scope<'a>)> {
        let Argument::Written(
            Expr {
                kind: Kind::Function(parameters, body),
                ..
            },
            outer,
        ) = self.meaning(function)?
        else {
            let help = "a function is written `|hz| sine(hz)`; a name for anything else has no brackets after it";
            return Err(Fault::new(&function.span, "this is not a function").help(help));
        };
        let (wanted, given) = (parameters.len(), arguments.len());
        if wanted > given || (wanted < given && !may_ignore) {
            return Err(Fault::new(
                &function.span,
                format!("this function has {wanted} parameters, and is given {given}"),
            ));
        }
        Ok((
            body,
            Some(Rc::new(Activation {
                parameters: parameters.clone(),
                arguments,
                outer,
            })),
        ))
    }

    /// What is at the end of a trail of names and parameters.
    fn meaning(&self, expr: &'a Expr) -> Result<Argument<'a>> {
        let mut found = Argument::Written(expr, self.scope.clone());
        for _ in 0..MAX_DEPTH {
            found = match &found {
                Argument::Written(
                    Expr {
                        kind: Kind::Name(index),
                        ..
                    },
                    _,
                ) => Argument::Written(&self.tree.bindings[*index].1, None),
                Argument::Written(
                    expr @ Expr {
                        kind: Kind::Parameter(_),
                        ..
                    },
                    scope,
                ) => argument(expr, scope),
                _ => return Ok(found),
            };
        }
        Err(Fault::too_deep(&expr.span))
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
