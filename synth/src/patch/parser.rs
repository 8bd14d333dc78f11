//! Recursive descent, with Rust's precedence: methods, unary minus, `*` `/`, `+` `-`, and `>>`.

use std::mem;

use super::error::{Fault, Result};
use super::lexer::{Lexer, Token};
use super::limits::MAX_DEPTH;
use super::scope::Scope;
use super::syntax::{Call, Expr, Kind, Operator, Span, Tree};

const DECIMAL_POINT: &str = "decimals are written with a point, not a comma: `0.5`";

pub fn parse(text: &str) -> Result<Tree> {
    let mut lexer = Lexer::new(text);
    let (token, span) = lexer.next_token()?;
    Parser {
        text,
        lexer,
        token,
        span,
        last_end: 0,
        depth: 0,
        bindings: Vec::new(),
        parameters: 0,
        scope: Scope::default(),
    }
    .tree()
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The token that comes next, and its place.
    token: Token<'a>,
    span: Span,
    last_end: usize,
    depth: usize,
    bindings: Vec<(String, Expr)>,
    /// How many parameters have been numbered.
    parameters: usize,
    scope: Scope<'a>,
}

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Expr>;
type Run = fn(Box<Expr>, Vec<(Operator, Expr)>) -> Kind;

impl<'a> Parser<'a> {
    fn tree(mut self) -> Result<Tree> {
        while self.at_let() {
            self.advance()?;
            let (name, _) = self.word("a name")?;
            self.expect("=")?;
            self.scope.defining = Some(name);
            let value = self.chain()?;
            self.scope.defining = None;
            self.bindings.push((name.into(), value));
            self.expect(";")?;
            self.scope.bind(name, self.bindings.len() - 1);
        }
        if self.token == Token::End {
            let fault = Fault::new(&self.span, "this patch has no sound in it");
            return Err(fault.help("end it with an expression, such as `sine(440) >> decay(1)`"));
        }
        let result = self.chain()?;
        let finished = self.eat(";")?;
        match self.token {
            Token::End => Ok(Tree {
                bindings: self.bindings,
                result,
            }),
            _ if finished => Err(Fault::new(&result.span, "this sound is not used")
                .help("only the last expression is played; name this one with `let`")),
            _ => Err(self.unexpected("an operator, or the end of the patch")),
        }
    }

    fn chain(&mut self) -> Result<Expr> {
        let start = self.span.start;
        let first = self.sum()?;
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
            [("+", Operator::Add), ("-", Operator::Subtract)],
            Self::product,
            Kind::Sum,
        )
    }

    fn product(&mut self) -> Result<Expr> {
        self.run(
            [("*", Operator::Multiply), ("/", Operator::Divide)],
            Self::unary,
            Kind::Product,
        )
    }

    fn run(
        &mut self,
        operators: [(&'static str, Operator); 2],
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

    fn atom(&mut self) -> Result<Expr> {
        let span = self.span.clone();
        let kind = match self.token {
            Token::Number(value) => {
                self.advance()?;
                Kind::Number(value)
            }
            Token::Word(name) if !self.at_let() => {
                self.advance()?;
                self.named(name, &span)?
            }
            Token::Text(text) => {
                self.advance()?;
                Kind::Text(text.into(), span.start + 1..span.end - 1)
            }
            Token::Symbol("|") => self.function()?,
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.chain()?;
                self.expect(")")?;
                inner.kind
            }
            _ => return Err(self.unexpected("a wire or a number")),
        };
        Ok(self.since(span.start, kind))
    }

    /// What a word stands for. Before a bracket, only a function hides the wire of its name.
    fn named(&mut self, name: &str, span: &Span) -> Result<Kind> {
        let bound = self.scope.name(name, span);
        if self.token != Token::Symbol("(") {
            return bound;
        }
        let is_function = matches!(bound, Ok(Kind::Name(index)) if matches!(self.bindings[index].1.kind, Kind::Function(..)));
        match bound {
            Ok(kind) if is_function || self.scope.wire(name, false, span).is_err() => {
                self.advance()?;
                Ok(Kind::Apply(
                    Box::new(Expr {
                        kind,
                        span: span.clone(),
                    }),
                    self.items(")")?,
                ))
            }
            _ => self.call(name, false, span.clone()).map(Kind::Call),
        }
    }

    fn function(&mut self) -> Result<Kind> {
        let (first, outer) = (self.parameters, self.scope.parameters.len());
        self.advance()?;
        while !self.eat("|")? {
            let (name, _) = self.word("a parameter's name, or `|`")?;
            self.scope.parameters.push((name, self.parameters));
            self.parameters += 1;
            if self.token != Token::Symbol("|") {
                self.expect(",")?;
            }
        }
        let (parameters, body) = (first..self.parameters, self.chain()?);
        self.scope.parameters.truncate(outer);
        Ok(Kind::Function(parameters, Box::new(body)))
    }

    fn call(&mut self, name: &str, as_method: bool, name_span: Span) -> Result<Call> {
        let signature = self.scope.wire(name, as_method, &name_span)?;
        self.expect("(")?;
        let arguments = if signature.takes_list() && self.eat("[")? {
            let items = self.items("]")?;
            self.eat(",")?;
            self.expect(")")?;
            items
        } else {
            self.items(")")?
        };
        let call = Call {
            signature,
            arguments,
            span: name_span.start..self.last_end,
        };
        self.check_count(&call)?;
        Ok(call)
    }

    fn items(&mut self, close: &'static str) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(self.chain()?);
            // A list may be of any length, so in `[a * 0,5]` the count would not give it away.
            if close == "]"
                && let [b'0'..=b'9', b',', b'0'..=b'9', ..] =
                    self.text.as_bytes()[self.last_end - 1..]
            {
                return Err(
                    Fault::new(&self.span, "this comma may be meant as a decimal point").help(
                        format!("{DECIMAL_POINT}; between items, put a space after it"),
                    ),
                );
            }
            if self.token != Token::Symbol(close) && !self.eat(",")? {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn check_count(
        &self,
        Call {
            signature,
            arguments,
            span,
        }: &Call,
    ) -> Result<()> {
        let (name, wanted, given) = (
            signature.name(),
            signature.parameters().len(),
            arguments.len(),
        );
        let message = match signature.takes_list() {
            true if given == 0 => format!("`{name}` needs at least one wire"),
            false if given != wanted => {
                format!(
                    "`{name}` takes {wanted} argument{}, not {given}",
                    if wanted == 1 { "" } else { "s" }
                )
            }
            _ => return Ok(()),
        };
        let mut help = format!(
            "it is written `{signature}`, as in `{}`",
            signature.example()
        );
        if given > wanted
            && arguments
                .iter()
                .any(|argument| self.is_decimal_comma(argument.span.end))
        {
            help = format!("{help}\n{DECIMAL_POINT}");
        }
        Err(Fault::new(span, message).help(help))
    }

    fn is_decimal_comma(&self, at: usize) -> bool {
        let around = self.text.as_bytes().get(at.saturating_sub(1)..at + 2);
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
                    &self.text[self.span.clone()]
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
