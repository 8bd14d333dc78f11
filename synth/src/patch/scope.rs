//! What the words in a patch refer to. Letter case matters only to tell two bindings apart.

use std::collections::BTreeMap;

use super::error::{Fault, Result};
use super::signature::Signature;
use super::spelling::{closest, known_as};
use super::syntax::{Kind, Span};
use crate::Preset;

/// The names that `let` has bound so far.
#[derive(Default)]
pub struct Scope<'a> {
    /// By the name in lower case, and then as it was written.
    bindings: BTreeMap<String, BTreeMap<&'a str, usize>>,
    /// Those of the functions and blocks around this place, innermost last.
    pub locals: Vec<Local<'a>>,
    /// The name whose `let` is being read.
    pub defining: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    Function,
    Other,
}

/// A function's parameter, or a `let` in a block.
pub struct Local<'a> {
    pub name: &'a str,
    pub number: usize,
    /// What it is, if it is a `let`.
    pub value: Option<Written>,
}

impl<'a> Scope<'a> {
    /// Takes in the names of a file that is used.
    pub fn include(&mut self, used: &Self) {
        for (&name, &index) in used.bindings.values().flatten() {
            self.bind(name, index);
        }
    }

    pub fn bind(&mut self, name: &'a str, index: usize) {
        self.bindings
            .entry(name.to_lowercase())
            .or_default()
            .insert(name, index);
    }

    pub fn local(&self, name: &str) -> Option<&Local<'a>> {
        let inwards = self.locals.iter().rev();
        let mut alike = inwards.filter(|local| local.name.to_lowercase() == name.to_lowercase());
        let nearest = alike.clone().next()?;
        // Letter case tells `let`s apart, and not parameters.
        let exact = alike
            .find(|local| local.name == name)
            .filter(|_| nearest.value.is_some());
        exact.or(Some(nearest))
    }

    /// A local name, or else a binding.
    pub fn name(&self, name: &str, span: &Span) -> Result<Kind> {
        match self.local(name) {
            Some(local) => Ok(Kind::Parameter(local.number)),
            None => self.binding(name, span).map(Kind::Name),
        }
    }

    /// The pitch of a note's name that has been given no other meaning.
    pub fn note(&self, name: &str) -> Option<f64> {
        let is_free =
            self.local(name).is_none() && !self.bindings.contains_key(&name.to_lowercase());
        crate::music::note(&name.replacen(['s', 'S'], "#", 1)).filter(|_| is_free)
    }

    fn binding(&self, name: &str, span: &Span) -> Result<usize> {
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
        let named =
            || Signature::everything().filter(|wire| wire.name().eq_ignore_ascii_case(name));
        if let Some(wire) = named().find(|wire| wire.is_method() == as_method) {
            return Ok(wire);
        }
        if !as_method
            && self
                .defining
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
        {
            let fault = Fault::new(
                span,
                format!("`{name}` calls itself, and so would never be finished"),
            );
            return Err(fault.help("to repeat a sound, use `.forever()`"));
        }
        let kind = if as_method { "method" } else { "wire" };
        let fault = Fault::new(span, format!("there is no {kind} called `{name}`"));
        Err(fault.help(
            match (
                named().next(),
                known_as(name)
                    .or_else(|| closest(name, Signature::everything().map(Signature::name))),
            ) {
                (Some(wire), _) if as_method => format!("join it with `>>`, as in `… >> {wire}`"),
                (Some(method), _) => format!("it is a method, as in `{method}`"),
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
                    "that is a preset; the cookbook shows its patch".into()
                }
                (None, None) => {
                    format!("give it a meaning on an earlier line, with `let {name} = …;`")
                }
            },
        )
    }
}
