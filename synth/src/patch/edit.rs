//! Changing a patch's text in place, so that its layout and comments stay.

use wirework::Random;

use super::error::Fault;
use super::lexer::{Lexer, Token};
use super::syntax::{Expr, Kind, Span};
use super::{Patch, PatchError, closest};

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
        let bindings = self.bindings()?;
        let lets = || bindings.iter().rev();
        let found = lets()
            .find(|(known, _)| known == name)
            .or_else(|| lets().find(|(known, _)| known.eq_ignore_ascii_case(name)));
        let Some((_, value)) = found else {
            let names = || bindings.iter().map(|(known, _)| known.as_str());
            let help = match closest(name, names()) {
                Some(similar) => format!("did you mean `{similar}`?"),
                None if !self.source.used.is_empty() => {
                    "only its own can be set, and not those of a file that it uses".into()
                }
                None if bindings.is_empty() => {
                    format!(
                        "it has no `let` at all; begin it with `let {name} = …;`, and use that name"
                    )
                }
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

    /// Each `let` that is written as a number: its name, its value, and the bytes of the
    /// [text](Self::text) that give that.
    ///
    /// ```
    /// # use wirework_synth::Patch;
    /// let patch = Patch::parse("let gain = -6; let tone = sine(440); tone * db(gain)")?;
    /// assert_eq!(patch.numbers(), [("gain".into(), -6.0, 11..13)]);
    /// # Ok::<(), wirework_synth::PatchError>(())
    /// ```
    #[doc(hidden)]
    pub fn numbers(&self) -> Vec<(String, f64, std::ops::Range<usize>)> {
        let bindings = self.bindings().unwrap_or_default().into_iter();
        let numbers = bindings.filter_map(|(name, Expr { kind, span })| match kind {
            Kind::Number(number) => Some((name, number, span)),
            Kind::Negate(operand) => match operand.kind {
                Kind::Number(number) => Some((name, -number, span)),
                _ => None,
            },
            _ => None,
        });
        numbers.collect()
    }

    /// Those of its own text, and not of the files that it uses.
    fn bindings(&self) -> Result<Vec<(String, Expr)>, PatchError> {
        let (_, mut tree) = self.source.clone().parse()?;
        tree.bindings
            .retain(|(_, value)| value.span.end <= self.text().len());
        Ok(tree.bindings)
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
    /// mostly counts and ratios, unless the patch has no others. In a patch with notes, whatever
    /// makes a pitch or a time stays too. `None` means that it has nothing that can vary.
    pub fn mutated(&self, seed: u64, amount: f64) -> Option<Self> {
        let is_exact = |span: &Span| {
            let around = self.findings.musical.range(..=span.start).next_back();
            self.findings.has_notes && around.is_some_and(|(_, &end)| span.end <= end)
        };
        let tokens = Lexer::new(self.text(), &(0..self.text().len())).tokens();
        let numbers = tokens.filter_map(|(token, span)| match token {
            Token::Number(value) if value != 0.0 && !is_exact(&span) => Some((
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
        let mut source = self.source.clone();
        source.text = (text + &self.text()[copied..]).into();
        Self::build(source)
    }
}

/// With a point in it, as Rust's floats have.
pub(crate) fn three_figures(value: f64) -> String {
    format!("{:?}", format!("{value:.2e}").parse().unwrap_or(value))
}
