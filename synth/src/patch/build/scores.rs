//! Scores, and what joins and changes them.

use super::{Argument, Builder};
use crate::patch::error::{Fault, Result};
use crate::patch::syntax::{Call, Expr, Kind, Operator, Span};
use crate::{Score, ScoreError};

impl<'a> Builder<'a> {
    pub(super) fn score(&mut self, expr: &'a Expr) -> Result<Score> {
        self.findings.has_notes = true;
        let Argument::Written(meant, scope) = self.meaning(self.written(expr))? else {
            return Err(not_a_score(&expr.span));
        };
        self.spend(1, &expr.span)?;
        self.within(scope, |builder| match &meant.kind {
            Kind::Text(text, span) => builder.read_score(text, span),
            _ => builder.nested(&expr.span, |builder| {
                builder.compound_score(meant, &expr.span)
            }),
        })
    }

    fn read_score(&mut self, text: &str, span: &Span) -> Result<Score> {
        let score: Score = text.parse().map_err(|error: ScoreError| {
            let place = error.span();
            Fault::new(
                &(span.start + place.start..span.start + place.end),
                error.to_string(),
            )
        })?;
        // A score of bar lines alone still takes time to read.
        self.take_room(score.size().max(text.len() / 16), span)?;
        Ok(score)
    }

    fn compound_score(&mut self, expr: &'a Expr, used_at: &Span) -> Result<Score> {
        match &expr.kind {
            Kind::Sum(first, rest) | Kind::Product(first, rest) => {
                let first = self.score(first)?;
                rest.iter().try_fold(first, |score, (operator, operand)| {
                    self.joined(score, *operator, operand)
                })
            }
            Kind::Methods(first, calls) => {
                let first = self.score(first)?;
                calls
                    .iter()
                    .try_fold(first, |score, call| self.changed(score, call))
            }
            _ => Err(not_a_score(used_at)),
        }
    }

    fn joined(&mut self, score: Score, operator: Operator, operand: &'a Expr) -> Result<Score> {
        let span = &operand.span;
        let score = match operator {
            Operator::Add => score + self.score(operand)?,
            Operator::Multiply => {
                let times = self.exact_number(operand)?;
                if times < 0.0 || times.fract() != 0.0 {
                    return Err(Fault::new(
                        span,
                        "a score is repeated a whole number of times",
                    ));
                }
                self.take_room(
                    score
                        .size()
                        .saturating_mul((times as usize).saturating_sub(1)),
                    span,
                )?;
                score * times as usize
            }
            _ => {
                return Err(Fault::new(
                    span,
                    "scores are joined by `+`, and repeated by `*`",
                ));
            }
        };
        if score.steps() > Score::MAX_STEPS {
            return Err(Fault::new(
                span,
                format!("this makes over {} steps", Score::MAX_STEPS),
            ));
        }
        Ok(score)
    }

    fn changed(
        &mut self,
        score: Score,
        Call {
            signature,
            arguments,
            span,
        }: &'a Call,
    ) -> Result<Score> {
        self.spend(score.size() / 16, span)?;
        match signature.name() {
            "transposed" => Ok(score.transposed(self.exact_number(&arguments[0])?)),
            "with" => Ok(score.with(&self.score(&arguments[0])?)),
            _ => Err(Fault::new(
                span,
                "a score's methods are `transposed` and `with`",
            )),
        }
    }

    fn take_room(&mut self, notes: usize, span: &Span) -> Result<()> {
        self.room_for_notes = self.room_for_notes.checked_sub(notes).ok_or_else(|| {
            let limit = Score::MAX_STEPS;
            Fault::new(
                span,
                format!("here the patch's scores pass the limit of {limit} notes"),
            )
        })?;
        Ok(())
    }
}

fn not_a_score(span: &Span) -> Fault {
    Fault::new(span, "this should be a score: text, in double quotes")
}
