use std::sync::Arc;

use wirework::outline::{Child, Outline};

use crate::AudioFrame;
use crate::dsp::{Nature, as_leaf};
use crate::processors::delays::Echo;

/// The way into an effect, to a fixed `delay_by` that all of its sound goes through, and beside which
/// all is [plain](is_plain). At each `>>`, it says whether to go right.
#[derive(Clone)]
pub struct Route(Arc<[bool]>);

impl Route {
    pub fn find<F: AudioFrame>(effect: Child) -> Option<Self> {
        let (mut turns, mut wire) = (Vec::new(), effect);
        loop {
            wire = match wire.outline() {
                Outline::Chain(first, second) => {
                    let goes_right = is_plain(first);
                    turns.push(goes_right);
                    if goes_right {
                        second
                    } else {
                        is_plain(second).then_some(first)?
                    }
                }
                Outline::Foreign(node, view) => {
                    let leaf = as_leaf(node, view)?;
                    // An echo has two parameters.
                    let is_fixed =
                        matches!(leaf.facts().fixed[..], [Some(delay)] if delay.is_finite());
                    return (is_fixed && leaf.core().is::<Echo<F>>()).then(|| Self(turns.into()));
                }
                other => only_child(other)?,
            };
        }
    }

    /// It allocates nothing.
    pub fn follow<'a, F: AudioFrame>(&self, effect: Child<'a>) -> Option<&'a mut Echo<F>> {
        let (mut turns, mut wire) = (self.0.iter(), effect);
        loop {
            wire = match wire.outline() {
                Outline::Chain(first, second) => {
                    if *turns.next()? {
                        second
                    } else {
                        first
                    }
                }
                Outline::Foreign(node, view) => return as_leaf(node, view)?.core().downcast_mut(),
                other => only_child(other)?,
            };
        }
    }
}

/// The wire whose outputs this one only passes on or changes.
fn only_child(outline: Outline<'_>) -> Option<Child<'_>> {
    match outline {
        Outline::Boxed(inside) => Some(inside),
        Outline::Mapped(wire)
        | Outline::Converted(wire, _)
        | Outline::Negated(wire)
        | Outline::WithNumber { wire, .. } => Some(wire),
        _ => None,
    }
}

/// Whether a wire produces on just those steps where it has an input.
pub fn is_plain(wire: Child) -> bool {
    match wire.outline() {
        Outline::Identity | Outline::Constant(_) => true,
        Outline::Chain(first, second) => is_plain(first) && is_plain(second),
        Outline::Terms(_, terms) => !terms.is_empty() && terms.into_iter().all(is_plain),
        Outline::Foreign(node, view) => as_leaf(node, view).is_some_and(|leaf| {
            matches!(leaf.facts().nature, Nature::Endless | Nature::Pure)
                && leaf.controls().into_iter().all(is_plain)
        }),
        other => only_child(other).is_some_and(is_plain),
    }
}
