//! A patch as the tracks of its final mix.

use std::collections::BTreeSet;

use wirework::Time;

use super::build::{IsHeard, Request};
use super::files::Files;
use super::lexer::{Lexer, Token};
use super::syntax::{Call, Expr, Kind, Span, Tree};
use super::{Patch, PatchError};

/// The tracks of a patch's final mix.
pub struct Tracks<'a> {
    pub patch: &'a Patch,
    final_mix: Option<usize>,
    pub all: Vec<Track>,
}

pub struct Track {
    /// Its number, and its name if it has one.
    pub name: String,
    /// It is sure to last for this long.
    pub lasts: Time,
}

impl Track {
    pub fn is_endless(&self) -> bool {
        self.lasts == Time::MAX
    }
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
        let all = (1..)
            .zip(&findings.tracks)
            .map(|(number, (span, lasts))| Track {
                name: name(&files, &tree, span)
                    .map_or(number.to_string(), |name| format!("{number}-{name}")),
                lasts: *lasts,
            });
        Ok(Tracks {
            patch: self,
            final_mix,
            all: all.collect(),
        })
    }

    /// When the last note of its longest score starts, counted from that score's start.
    pub(crate) fn last_note(&self) -> Option<Time> {
        self.findings.last_note
    }
}

impl Tracks<'_> {
    /// The whole patch, with every other track muted.
    pub fn solo(&self, track: usize) -> Result<Patch, PatchError> {
        self.keeping(Box::new(move |index, _| index == track))
    }

    /// The same, with those muted that end.
    pub fn endless(&self) -> Result<Patch, PatchError> {
        self.keeping(Box::new(|_, lasts| lasts == Time::MAX))
    }

    fn keeping(&self, is_heard: Box<IsHeard>) -> Result<Patch, PatchError> {
        let request = Request {
            final_mix: self.final_mix,
            is_heard: Some(is_heard),
            probes: false,
        };
        Patch::build_for(&mut self.patch.source.clone(), request)
    }
}

/// The `mix` that the patch's sound is, or comes from by way of gains and effects; or else a `sum`.
fn final_mix(tree: &Tree) -> Option<&Call> {
    let (mut waiting, mut seen, mut sum) = (vec![&tree.result], BTreeSet::new(), None);
    while let Some(Expr { kind, .. }) = waiting.pop() {
        match kind {
            Kind::Call(call) => match call.signature.name() {
                "mix" => return Some(call),
                "sum" => sum = sum.or(Some(call)),
                "with_random" => waiting.extend(call.arguments.last()),
                _ => {}
            },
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
    sum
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
