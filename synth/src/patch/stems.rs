//! A patch as the tracks of its final mix.

use std::collections::BTreeSet;

use super::build::Request;
use super::files::Files;
use super::lexer::{Lexer, Token};
use super::syntax::{Call, Expr, Kind, Span, Tree};
use super::{Patch, PatchError};

/// The tracks of a patch's final mix.
pub struct Tracks<'a> {
    patch: &'a Patch,
    final_mix: Option<usize>,
    /// Each track's number, and its name if it has one.
    pub names: Vec<String>,
}

impl Patch {
    pub(crate) fn tracks(&self) -> Result<Tracks<'_>, PatchError> {
        let mut source = self.source.clone();
        let (files, tree) = source.parse()?;
        let final_mix = final_mix(&tree).map(|call| call.span.start);
        let (_, findings) = source.build(Request {
            final_mix,
            ..Request::default()
        })?;
        let names =
            (1..)
                .zip(&findings.tracks)
                .map(|(number, span)| match name(&files, &tree, span) {
                    Some(name) => format!("{number}-{name}"),
                    None => number.to_string(),
                });
        Ok(Tracks {
            patch: self,
            final_mix,
            names: names.collect(),
        })
    }
}

impl Tracks<'_> {
    /// The whole patch, with every other track muted.
    pub fn solo(&self, track: usize) -> Result<Patch, PatchError> {
        let request = Request {
            final_mix: self.final_mix,
            solo: Some(track),
            probes: false,
        };
        Patch::build_for(&mut self.patch.source.clone(), request)
    }
}

/// The mix that the patch's sound is, or comes from by way of gains and effects.
fn final_mix(tree: &Tree) -> Option<&Call> {
    let (mut waiting, mut seen) = (vec![&tree.result], BTreeSet::new());
    while let Some(Expr { kind, .. }) = waiting.pop() {
        match kind {
            Kind::Call(call) if call.signature.takes_list() => return Some(call),
            Kind::Methods(receiver, calls) => {
                let mut runs = calls.chunk_by(Call::joins).rev();
                match runs.find(|run| run[0].signature.name() == "mix") {
                    Some(run) => return Some(&run[0]),
                    None => waiting.push(receiver),
                }
            }
            Kind::Name(index) if seen.insert(index) => waiting.push(&tree.bindings[*index].1),
            Kind::Chain(stages) => waiting.push(&stages[0]),
            Kind::Product(first, rest) => {
                waiting.extend(rest.iter().rev().map(|(_, factor)| factor));
                waiting.push(first);
            }
            Kind::Apply(inner, _) | Kind::Function(_, inner) | Kind::Negate(inner) => {
                waiting.push(inner)
            }
            _ => {}
        }
    }
    None
}

/// The first word of a track that names a sound or an instrument.
fn name<'a>(files: &'a Files, tree: &Tree, track: &Span) -> Option<&'a str> {
    let is_sound = |word: &str| {
        let bound = tree.bindings.iter().rev().find(|(name, _)| name == word);
        bound.is_some_and(|(_, value)| {
            !matches!(
                value.kind,
                Kind::Number(_) | Kind::Note(_) | Kind::Text(..) | Kind::Sum(..)
            )
        })
    };
    let is_whole = |word: &str| word.len() == track.len();
    Lexer::new(&files.text, track)
        .tokens()
        .take(64)
        .find_map(|(token, _)| match token {
            Token::Word(word) if word.len() <= 64 && (is_whole(word) || is_sound(word)) => {
                Some(word)
            }
            _ => None,
        })
}
