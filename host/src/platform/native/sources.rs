//! Follows the literals of tunable constants in their source files, and writes them back.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use wirework::tuning::{Number, numbers};

use super::warn;
use crate::assets::Seen;

#[derive(Default)]
pub struct Sources {
    files: BTreeMap<PathBuf, Source>,
    /// How many of the program's numbers have been looked for.
    known: usize,
}

#[derive(Default)]
struct Source {
    seen: Option<Seen>,
    /// With the value that each last had in the file.
    numbers: Vec<(&'static Number, f64)>,
}

impl Sources {
    /// The numbers whose literals have changed, with their values.
    pub fn edits(&mut self) -> Vec<(&'static Number, f64)> {
        for number in numbers().into_iter().skip(self.known) {
            self.known += 1;
            if let Some(path) = number.file() {
                let source = self.files.entry(path).or_default();
                source.numbers.push((number, number.literal()));
                source.seen = None;
            }
        }
        let mut edits = Vec::new();
        for (path, source) in &mut self.files {
            let seen = Some(Seen::now(path));
            if source.seen == seen {
                continue;
            }
            source.seen = seen;
            let text = fs::read_to_string(path).unwrap_or_default();
            for (number, last) in &mut source.numbers {
                let Some(literal) = number.find(&text).map(|literal| &text[literal.span]) else {
                    continue;
                };
                match number.parse(literal) {
                    Some(value) if value == *last => {}
                    Some(value) => edits.push((*number, value)),
                    None => warn(format_args!("{} cannot be {literal:?}", number.name())),
                }
                *last = number.parse(literal).unwrap_or(*last);
            }
        }
        edits
    }

    #[cfg(feature = "inspect")]
    pub fn save(&self, number: &Number, value: f64) {
        let save = || -> Result<(), Box<dyn std::error::Error>> {
            let path = number.file().ok_or("its source file is not here")?;
            let mut text = fs::read_to_string(&path)?;
            let span = number
                .find(&text)
                .ok_or("it is no longer in its file")?
                .span;
            text.replace_range(span, &number.text(value));
            Ok(super::store::write(&path, text.as_bytes())?)
        };
        if let Err(error) = save() {
            warn(format_args!("{} cannot be saved: {error}", number.name()));
        }
    }
}
