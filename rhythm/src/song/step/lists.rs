//! The numbers of the timing tags.
//!
//! StepMania reads as much of a number as it can, and passes over an entry that has none. So do we,
//! with a warning. A decimal comma is an error, since to pass over it would move every later note.

use super::dialect::Dialect;
use super::tags::{Tag, Tags, leading_number};
use super::warps::on_grid;
use crate::Beat;
use crate::song::{Budget, Fault};

pub struct ListReader<'r> {
    pub dialect: Dialect,
    pub budget: &'r mut Budget,
    pub warnings: &'r mut Vec<Fault>,
}

impl ListReader<'_> {
    pub fn offset(&mut self, tags: Tags) -> Result<Option<f64>, Fault> {
        let Some(tag) = tags.filled("OFFSET") else {
            return Ok(None);
        };
        match tag.number() {
            Ok(offset) => Ok(offset),
            Err(fault) if tag.value().split_once(',').is_some_and(is_split_decimal) => Err(fault),
            Err(fault) => {
                let offset = leading_number(&tag.value().replace('−', "-")).unwrap_or(0.0);
                self.warnings
                    .push(fault.and(format!("so it is read as {offset}")));
                Ok(Some(offset))
            }
        }
    }

    /// The `beat=value` pairs of a list, in order. On one beat, the last wins.
    pub fn list(&mut self, tags: Tags, list: &'static str) -> Result<Vec<(Beat, f64)>, Fault> {
        let mut pairs = Vec::new();
        for tag in self.dialect.tags(tags, list) {
            pairs.extend(self.pairs(tag, list)?);
        }
        pairs.reverse();
        pairs.sort_by_key(|(beat, _)| *beat);
        pairs.dedup_by_key(|(beat, _)| *beat);
        Ok(pairs)
    }

    fn pairs(&mut self, tag: &Tag, list: &str) -> Result<Vec<(Beat, f64)>, Fault> {
        let fault = |entry: &str, what: &str| {
            let entry: String = entry.chars().take(40).collect();
            Fault::new(format!("in #{}, {entry:?} {what}", tag.name)).on_line(tag.line)
        };
        let (text, mut pairs) = (tag.text(), Vec::new());
        let (mut previous, mut first_fault) = ("", None);
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let last_value = previous.rsplit_once('=').map_or("", |(_, value)| value);
            if is_split_decimal((last_value, entry)) && !matches!(list, "SCROLLS" | "FAKES") {
                let what = "is not `beat=value` with a point in any decimal";
                return Err(fault(entry.trim(), what));
            }
            previous = entry;

            let (entry, pair) = (entry.trim(), pair(entry));
            let allowed = pair.filter(|&(beat, value)| self.dialect.allows(list, beat, value));
            let what = match (pair, allowed) {
                (None, _) => Some("is not `beat=value`, and is left out"),
                // Editors write entries of no length.
                (Some((_, 0.0)), None) if list != "BPMS" => None,
                (Some(_), None) => Some("is out of range, and is left out"),
                _ if !is_exact(entry) => Some("has more than its two numbers"),
                _ => None,
            };
            first_fault = first_fault.or_else(|| what.map(|what| fault(entry, what)));
            pairs.extend(allowed);
        }
        self.warnings.extend(first_fault);
        self.budget.changes(pairs.len())?;
        Ok(pairs)
    }
}

fn pair(entry: &str) -> Option<(Beat, f64)> {
    let (beat, value) = entry.split_once('=')?;
    // `96r` counts rows of the grid, and not beats.
    let per_beat = if beat.trim_end().ends_with(['r', 'R']) {
        48.0
    } else {
        1.0
    };
    Some((
        on_grid(leading_number(beat)? / per_beat),
        leading_number(value)?,
    ))
}

fn is_exact(entry: &str) -> bool {
    let is_number = |text: &str| {
        text.trim()
            .trim_end_matches(['r', 'R'])
            .parse::<f64>()
            .is_ok()
    };
    entry.splitn(2, '=').all(is_number)
}

/// Whether the text on the two sides of a comma is one number, as in `120,5`.
fn is_split_decimal((whole, fraction): (&str, &str)) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole.trim_start().trim_start_matches(['-', '+'])) && is_digits(fraction.trim_end())
}
