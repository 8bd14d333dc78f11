//! What the words in a patch refer to. Letter case matters only to tell two bindings apart.

use std::collections::BTreeMap;

use super::error::{Fault, Result};
use super::spelling::closest;
use super::syntax::Span;
use super::table::Signature;
use crate::Preset;

/// The names that `let` has bound so far.
#[derive(Default)]
pub struct Scope<'a> {
    /// By the name in lower case, and then as it was written.
    bindings: BTreeMap<String, BTreeMap<&'a str, usize>>,
}

impl<'a> Scope<'a> {
    pub fn bind(&mut self, name: &'a str, index: usize) {
        self.bindings
            .entry(name.to_lowercase())
            .or_default()
            .insert(name, index);
    }

    pub fn binding(&self, name: &str, span: &Span) -> Result<usize> {
        let Some(spellings) = self.bindings.get(&name.to_lowercase()) else {
            return Err(self.unknown_name(name, span));
        };
        let only = spellings.values().next().filter(|_| spellings.len() == 1);
        spellings.get(name).or(only).copied().ok_or_else(|| {
            Fault::new(
                span,
                format!("`{name}` could be any of several names that differ only in letter case"),
            )
        })
    }

    /// The function, or else the method, of this name.
    pub fn wire(&self, name: &str, as_method: bool, span: &Span) -> Result<&'static Signature> {
        let named = || Signature::all().filter(|wire| wire.name().eq_ignore_ascii_case(name));
        if let Some(wire) = named().find(|wire| wire.is_method() == as_method) {
            return Ok(wire);
        }
        let kind = if as_method { "method" } else { "wire" };
        let fault = Fault::new(span, format!("there is no {kind} called `{name}`"));
        Err(fault.help(
            match (
                named().next(),
                closest(name, Signature::all().map(Signature::name)),
            ) {
                (Some(wire), _) if as_method => format!("join it with `>>`, as in `… >> {wire}`"),
                (Some(method), _) => format!("it is a method, as in `{method}`"),
                _ if self.bindings.contains_key(&name.to_lowercase()) => {
                    format!("a name from `let` has no brackets: write `{name}`")
                }
                (None, Some(similar)) => format!("did you mean `{similar}`?"),
                (None, None) => "`wiresynth list` shows the wires there are".into(),
            },
        ))
    }

    fn unknown_name(&self, name: &str, span: &Span) -> Fault {
        let bound = self
            .bindings
            .values()
            .flat_map(|spellings| spellings.keys().copied());
        let wire = Signature::all().find(|wire| wire.name().eq_ignore_ascii_case(name));
        Fault::new(span, format!("there is nothing called `{name}` here")).help(
            match (wire, closest(name, bound)) {
                (Some(wire), _) => format!("a wire needs its brackets: `{wire}`"),
                (None, Some(similar)) => format!("did you mean `{similar}`?"),
                _ if Preset::named(name).is_some() => {
                    "that is a preset; `wiresynth list` shows its patch".into()
                }
                (None, None) => {
                    format!("give it a meaning on an earlier line, with `let {name} = …;`")
                }
            },
        )
    }
}
