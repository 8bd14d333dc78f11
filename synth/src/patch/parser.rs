//! Recursive descent, with Rust's precedence: methods, unary minus, `*` `/` `%`, `+` `-`, and `>>`.

mod calls;
mod statements;

use std::mem;

use super::error::{Fault, Result};
use super::files::Files;
use super::lexer::{Lexer, Token};
use super::limits::MAX_DEPTH;
use super::scope::{Local, Scope, Written};
use super::syntax::{Expr, Kind, Operator, Span};

pub use statements::parse;

const DECIMAL_POINT: &str = "decimals are written with a point, not a comma: `0.5`";

struct Parser<'a> {
    files: &'a Files,
    lexer: Lexer<'a>,
    /// The token that comes next, and its place.
    token: Token<'a>,
    span: Span,
    last_end: usize,
    depth: usize,
    bindings: Vec<(String, Expr)>,
    /// How many local names have been numbered.
    locals: usize,
    scope: Scope<'a>,
}

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Expr>;
type Run = fn(Box<Expr>, Vec<(Operator, Expr)>) -> Kind;

impl<'a> Parser<'a> {
    fn chain(&mut self) -> Result<Expr> {
        let start = self.span.start;
        let first = self.sum()?;
        if let Token::Symbol(points @ (".." | "..=")) = self.token {
            self.advance()?;
            let ends = Box::new([first, self.sum()?]);
            return Ok(self.since(start, Kind::Range(ends, points == "..=")));
        }
        if self.token != Token::Symbol(">>") {
            return Ok(first);
        }
        let mut stages = vec![first];
        while self.eat(">>")? {
            stages.push(self.sum()?);
        }
        Ok(self.since(start, Kind::Chain(stages)))
    }

    fn sum(&mut self) -> Result<Expr> {
        self.run(
            &[("+", Operator::Add), ("-", Operator::Subtract)],
            Self::product,
            Kind::Sum,
        )
    }

    fn product(&mut self) -> Result<Expr> {
        self.run(
            &[
                ("*", Operator::Multiply),
                ("/", Operator::Divide),
                ("%", Operator::Remainder),
            ],
            Self::unary,
            Kind::Product,
        )
    }

    fn run(
        &mut self,
        operators: &[(&'static str, Operator)],
        operand: Rule<'a>,
        kind: Run,
    ) -> Result<Expr> {
        let start = self.span.start;
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators
            .iter()
            .find(|(symbol, _)| self.token == Token::Symbol(symbol))
        {
            self.advance()?;
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.since(start, kind(Box::new(first), rest))
        })
    }

    /// Every kind of nesting passes through here.
    fn unary(&mut self) -> Result<Expr> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::too_deep(&self.span));
        }
        self.depth += 1;
        let start = self.span.start;
        let expr = if self.eat("-")? {
            let operand = self.unary()?;
            self.since(start, Kind::Negate(Box::new(operand)))
        } else {
            self.methods()?
        };
        self.depth -= 1;
        Ok(expr)
    }

    fn methods(&mut self) -> Result<Expr> {
        let start = self.span.start;
        let receiver = self.atom()?;
        let mut calls = Vec::new();
        while self.eat(".")? {
            let (name, span) = self.word("a method")?;
            calls.push(self.call(name, true, span)?);
        }
        Ok(if calls.is_empty() {
            receiver
        } else {
            self.since(start, Kind::Methods(Box::new(receiver), calls))
        })
    }

    /// Calls nest through here, so all else is apart: unoptimised, each arm takes stack at every level.
    fn atom(&mut self) -> Result<Expr> {
        let span = self.span.clone();
        let kind = match self.token {
            Token::Word(name) if !self.at_let() => {
                self.advance()?;
                self.named(name, &span)
            }
            _ => self.unnamed(&span),
        };
        kind.map(|kind| self.since(span.start, kind))
    }

    fn unnamed(&mut self, span: &Span) -> Result<Kind> {
        Ok(match self.token {
            Token::Number(value) => {
                self.advance()?;
                Kind::Number(value)
            }
            Token::Text(text) => {
                self.advance()?;
                Kind::Text(text.into(), span.start + 1..span.end - 1)
            }
            Token::Symbol("|") => self.function()?,
            Token::Symbol("[") => {
                self.advance()?;
                Kind::List(self.items("]")?)
            }
            Token::Symbol("{") => {
                self.advance()?;
                let block = self.block()?;
                self.expect("}")?;
                block.kind
            }
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.chain()?;
                self.expect(")")?;
                inner.kind
            }
            Token::Word(_) if !self.scope.locals.is_empty() => {
                let help = "a function that has a `let` needs braces: `|hz| { let a = …; sound }`";
                return Err(self.unexpected("a wire or a number").help(help));
            }
            _ => return Err(self.unexpected("a wire or a number")),
        })
    }

    fn function(&mut self) -> Result<Kind> {
        let (first, outer) = (self.locals, self.scope.locals.len());
        self.advance()?;
        while !self.eat("|")? {
            let (name, _) = self.word("a parameter's name, or `|`")?;
            self.bind_local(name, None);
            if self.token != Token::Symbol("|") {
                self.expect(",")?;
            }
        }
        let (parameters, body) = (first..self.locals, self.chain()?);
        self.scope.locals.truncate(outer);
        Ok(Kind::Function(parameters, Box::new(body)))
    }

    fn bind_local(&mut self, name: &'a str, value: Option<Written>) {
        self.scope.locals.push(Local {
            name,
            number: self.locals,
            value,
        });
        self.locals += 1;
    }

    fn is_decimal_comma(&self, at: usize) -> bool {
        let around = self.files.text.as_bytes().get(at.saturating_sub(1)..at + 2);
        matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9']))
    }

    fn at_let(&self) -> bool {
        matches!(self.token, Token::Word(word) if word.eq_ignore_ascii_case("let"))
    }

    fn advance(&mut self) -> Result<Span> {
        let span;
        (self.token, span) = self.lexer.next_token()?;
        self.last_end = self.span.end;
        Ok(mem::replace(&mut self.span, span))
    }

    fn eat(&mut self, symbol: &'static str) -> Result<bool> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol)? {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`")))
        }
    }

    fn word(&mut self, what: &str) -> Result<(&'a str, Span)> {
        match self.token {
            Token::Word(word) => Ok((word, self.advance()?)),
            _ => Err(self.unexpected(what)),
        }
    }

    fn since(&self, start: usize, kind: Kind) -> Expr {
        Expr {
            kind,
            span: start..self.last_end,
        }
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let fault = Fault::new(
            &self.span,
            match self.token {
                Token::End => format!("expected {wanted}, but the patch ends here"),
                _ => format!(
                    "expected {wanted}, found `{}`",
                    &self.files.text[self.span.clone()]
                ),
            },
        );
        if self.is_decimal_comma(self.span.start) {
            fault.help(DECIMAL_POINT)
        } else {
            fault
        }
    }
}
