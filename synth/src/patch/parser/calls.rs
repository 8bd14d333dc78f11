use super::{DECIMAL_POINT, Parser};
use crate::patch::error::{Fault, Result};
use crate::patch::lexer::Token;
use crate::patch::scope::Written;
use crate::patch::syntax::{Call, Expr, Kind, Span};

impl Parser<'_> {
    /// What a word stands for.
    pub(super) fn named(&mut self, name: &str, span: &Span) -> Result<Kind> {
        if self.token != Token::Symbol("(") {
            return match self.scope.note(name) {
                Some(hz) => Ok(Kind::Note(hz)),
                None => self.scope.name(name, span),
            };
        }
        match self.scope.name(name, span) {
            Ok(kind) if self.hides_wire(name, &kind, span) => {
                self.advance()?;
                let function = Expr {
                    kind,
                    span: span.clone(),
                };
                Ok(Kind::Apply(Box::new(function), self.items(")")?))
            }
            _ => self.call(name, false, span.clone()).map(Kind::Call),
        }
    }

    /// Before a bracket, a function hides the wire of its name. A wire that is newer than the first
    /// patches is also hidden by whatever may turn out to be a function.
    fn hides_wire(&self, name: &str, bound: &Kind, span: &Span) -> bool {
        let Ok(wire) = self.scope.wire(name, false, span) else {
            return true;
        };
        match bound {
            Kind::Name(index) => match self.bindings[*index].1.kind {
                Kind::Function(..) => true,
                Kind::Name(_) | Kind::Apply(..) => !wire.is_original(),
                _ => false,
            },
            _ => {
                !wire.is_original()
                    || self
                        .scope
                        .local(name)
                        .is_some_and(|local| local.value == Some(Written::Function))
            }
        }
    }

    pub(super) fn call(&mut self, name: &str, as_method: bool, name_span: Span) -> Result<Call> {
        let signature = self.scope.wire(name, as_method, &name_span)?;
        self.expect("(")?;
        // The brackets of `mix([…])` count as one level.
        let shared = usize::from(signature.takes_list() && self.token == Token::Symbol("["));
        self.depth -= shared;
        let arguments = self.items(")")?;
        self.depth += shared;
        let call = Call {
            signature,
            arguments,
            span: name_span.start..self.last_end,
        };
        self.check_count(&call)?;
        Ok(call)
    }

    pub(super) fn items(&mut self, close: &'static str) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(self.chain()?);
            // A list may be of any length, so in `[a * 0,5]` the count would not give it away.
            if close == "]"
                && let [b'0'..=b'9', b',', b'0'..=b'9', ..] =
                    self.files.text.as_bytes()[self.last_end - 1..]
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
}
