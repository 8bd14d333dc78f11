//! Lists, which exist only while a patch is built.

use super::{Argument, Builder};
use crate::patch::error::{Fault, Result};
use crate::patch::syntax::{Call, Expr, Kind, Span};

pub fn misplaced(span: &Span) -> Fault {
    Fault::new(
        span,
        "this is a list or a score, where a wire or a number is needed",
    )
    .help("a list of sounds is played by `mix(…)`, and a score by `pattern(…)`")
}

impl<'a> Builder<'a> {
    /// The items of an argument, if it is a list.
    pub(super) fn items(&mut self, list: Argument<'a>) -> Result<Option<Vec<Argument<'a>>>> {
        let Argument::Written(expr, scope) = self.meaning(list)? else {
            return Ok(None);
        };
        self.within(scope, |builder| match &expr.kind {
            Kind::List(items) => {
                builder.spend(items.len(), &expr.span)?;
                Ok(Some(
                    items.iter().map(|item| builder.written(item)).collect(),
                ))
            }
            Kind::Range(ends, inclusive) => builder.range(ends, *inclusive, &expr.span).map(Some),
            Kind::Methods(list, calls)
                if calls.iter().all(|call| call.signature.name() == "map") =>
            {
                builder
                    .nested(&expr.span, |builder| builder.mapped(list, calls))
                    .map(Some)
            }
            _ => Ok(None),
        })
    }

    fn range(
        &mut self,
        [first, end]: &'a [Expr; 2],
        inclusive: bool,
        span: &Span,
    ) -> Result<Vec<Argument<'a>>> {
        let (first, end) = (self.exact_number(first)?, self.exact_number(end)?);
        if first.fract() != 0.0 || end.fract() != 0.0 {
            return Err(Fault::new(span, "the ends of a range are whole numbers"));
        }
        let len = (end - first + f64::from(u8::from(inclusive))) as usize;
        self.spend(len, span)?;
        Ok((0..len)
            .map(|index| Argument::Number(first + index as f64))
            .collect())
    }

    fn mapped(&mut self, list: &'a Expr, calls: &'a [Call]) -> Result<Vec<Argument<'a>>> {
        let mut items = self.items(self.written(list))?.ok_or_else(|| {
            Fault::new(
                &list.span,
                "`map` needs a list, such as `[1, 2, 3]` or `(1..=8)`",
            )
        })?;
        for Call {
            arguments, span, ..
        } in calls
        {
            self.spend(items.len(), span)?;
            let function = self.function(&arguments[0])?;
            for item in &mut items {
                // A function of several parameters takes an inner list apart.
                let parts = if function.parameters() > 1 {
                    self.items(item.clone())?
                } else {
                    None
                };
                *item = function.called(parts.unwrap_or_else(|| vec![item.clone()]), false)?;
            }
        }
        Ok(items)
    }
}
