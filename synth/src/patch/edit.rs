//! Changing a patch's text in place, so that its layout and comments stay.

use wirework::Random;

use super::error::Fault;
use super::lexer::{Lexer, Token};
use super::syntax::Span;
use super::{Patch, PatchError, Source, closest, parser};

impl Patch {
    /// The patch with another expression for the last `let` of this name.
    ///
    /// ```
    /// # use wirework_synth::Patch;
    /// let beep = Patch::parse("let hz = 440; sine(hz) // beep")?;
    /// assert_eq!(beep.set("hz", "220 * 3")?.text(), "let hz = 220 * 3; sine(hz) // beep");
    /// # Ok::<(), wirework_synth::PatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such `let`, or the patch is wrong with that expression.
    pub fn set(&self, name: &str, expression: &str) -> Result<Self, PatchError> {
        let tree = parser::parse(self.text()).map_err(|fault| self.source.error(fault))?;
        let lets = || tree.bindings.iter().rev();
        let found = lets()
            .find(|(known, _)| known == name)
            .or_else(|| lets().find(|(known, _)| known.eq_ignore_ascii_case(name)));
        let Some((_, value)) = found else {
            let names = || tree.bindings.iter().map(|(known, _)| known.as_str());
            let help = match closest(name, names()) {
                Some(similar) => format!("did you mean `{similar}`?"),
                None => format!(
                    "its names are: {}",
                    names().take(20).collect::<Vec<_>>().join(", ")
                ),
            };
            return Err(self
                .source
                .error(Fault::new(&(0..0), format!("this patch has no `let {name}`")).help(help)));
        };
        self.replaced([(value.span.clone(), expression.into())])
    }

    /// The patch with up to four of its `let` names following a voice's
    /// [knobs](crate::mixer::knob), in order, so that a game can drive them while it plays.
    ///
    /// # Errors
    ///
    /// If there are more than four names, or one is no `let` that a knob can drive.
    pub fn driven(&self, names: &[&str]) -> Result<Self, PatchError> {
        if names.len() > crate::mixer::Knobs::default().len() {
            return Err(self
                .source
                .error(Fault::new(&(0..0), "a voice has only four knobs")));
        }
        names
            .iter()
            .enumerate()
            .try_fold(self.clone(), |patch, (index, name)| {
                patch.set(name, &format!("knob({index})"))
            })
    }

    /// A near variation: each number is multiplied or divided by up to `1 + amount`.
    ///
    /// Zeros stay, and so do whole numbers up to 16 that are written without a point, which are
    /// mostly counts and ratios, unless the patch has no others. `None` means that it has nothing
    /// that can vary.
    pub fn mutated(&self, seed: u64, amount: f64) -> Option<Self> {
        let mut lexer = Lexer::new(self.text());
        let tokens = std::iter::from_fn(|| {
            lexer
                .next_token()
                .ok()
                .filter(|(token, _)| *token != Token::End)
        });
        let numbers = tokens.filter_map(|(token, span)| match token {
            Token::Number(value) if value != 0.0 => Some((
                value,
                !self.text()[span.clone()].contains('.') && value.fract() == 0.0,
                span,
            )),
            _ => None,
        });
        let (counts, measures): (Vec<_>, Vec<_>) =
            numbers.partition(|&(value, whole, _)| whole && value <= 16.0);
        let (numbers, mut random) = (
            if measures.is_empty() {
                counts
            } else {
                measures
            },
            Random::new(seed),
        );
        // A change can break a limit, so later tries change less.
        (0..40).find_map(|attempt| {
            let changes = numbers.iter().filter_map(|(value, whole, span)| {
                let value = value * libm::pow(1.0 + amount, random.unit() * 2.0 - 1.0);
                let text = if *whole && value > 16.0 {
                    format!("{value:.0}")
                } else {
                    three_figures(value)
                };
                random
                    .chance(1.0 / (1.0 + f64::from(attempt) / 4.0))
                    .then(|| (span.clone(), text))
            });
            self.replaced(changes)
                .ok()
                .filter(|changed| changed.text() != self.text())
        })
    }

    /// The places must be in order.
    fn replaced(
        &self,
        changes: impl IntoIterator<Item = (Span, String)>,
    ) -> Result<Self, PatchError> {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in changes {
            text.extend([&self.text()[copied..span.start], &new]);
            copied = span.end;
        }
        Source {
            text: (text + &self.text()[copied..]).into(),
            ..self.source.clone()
        }
        .build()
    }
}

/// With a point in it, as Rust's floats have.
pub(crate) fn three_figures(value: f64) -> String {
    format!("{:?}", format!("{value:.2e}").parse().unwrap_or(value))
}
