//! Questions about a wire that leave it as it is.

use std::any::TypeId;

use wirework::Time;
use wirework::outline::{Arithmetic, Child, Outline};

use super::slots::Kind;
use crate::Stereo;
use crate::dsp::{Ambient, Leaf, Nature, as_leaf};
use crate::music::{Notes, Sequencer};
use crate::processors::filter::Section;

pub fn kinds_of([input, output]: [TypeId; 2]) -> Option<[Kind; 2]> {
    Some([Kind::of_id(input)?, Kind::of_id(output)?])
}

/// The kind of a wire's output, if a graph has a form for all of it down to the next boxes.
pub fn kind_of(wire: Child, input: Kind) -> Option<Kind> {
    let number = |kind: Option<Kind>| kind.filter(|&kind| kind != Kind::Event);
    match wire.outline() {
        Outline::Boxed(boxed) => Some(kinds_of(boxed.types())?[1]),
        Outline::Foreign(node, view) => Some(kinds_of(as_leaf(node, view)?.facts().types)?[1]),
        Outline::Identity | Outline::Lasting(_) => Some(input),
        Outline::Constant(value) => Kind::of_id((*value).type_id()),
        Outline::Chain(first, second) => kind_of(second, kind_of(first, input)?),
        Outline::Converted(wire, to) => number(kind_of(wire, input)).and(number(Kind::of_id(to))),
        Outline::Negated(wire) | Outline::WithNumber { wire, .. } => number(kind_of(wire, input)),
        Outline::Terms(_, terms) => {
            let mut kinds = terms.into_iter().map(|term| number(kind_of(term, input)));
            kinds.try_fold(None, |widest, kind| Some(widest.max(Some(kind?))))?
        }
        // A fallback sleeps while it is not needed, which makes no difference to a constant.
        Outline::Or(wire, fallback) => {
            constant_of(fallback).and(kind_of(fallback, input))?;
            number(kind_of(wire, input))
        }
        Outline::Then(first, second) if input == Kind::Event => {
            silence_of(first)?;
            number(kind_of(second, input))
        }
        Outline::Then(..)
        | Outline::Around(_)
        | Outline::Stepping(_)
        | Outline::Mapped(_)
        | Outline::Unknown => None,
    }
}

/// The number, if a wire is a constant one.
pub fn constant_of(wire: Child) -> Option<f64> {
    match wire.outline() {
        Outline::Boxed(inside) => constant_of(inside),
        Outline::Converted(wire, _) => constant_of(wire),
        Outline::Constant(value) => {
            let stereo = value.downcast_ref::<Stereo>();
            let both = stereo.filter(|both| both.left.to_bits() == both.right.to_bits());
            let mono = value.downcast_ref().or(both.map(|both| &both.left));
            let mono = mono.map(|&sample: &f32| f64::from(sample));
            mono.or(value.downcast_ref().copied())
        }
        _ => None,
    }
}

/// The time, if a wire is `0 >> lasting(time)`.
pub fn silence_of(wire: Child) -> Option<Time> {
    match wire.outline() {
        Outline::Boxed(inside) => silence_of(inside),
        Outline::Converted(wire, _) => silence_of(wire),
        Outline::Chain(value, timer) => {
            duration_of(timer).filter(|_| constant_of(value).map(f64::to_bits) == Some(0))
        }
        _ => None,
    }
}

fn duration_of(wire: Child) -> Option<Time> {
    match wire.outline() {
        Outline::Boxed(inside) => duration_of(inside),
        Outline::Lasting(duration) => Some(duration),
        _ => None,
    }
}

/// For how long a wire gives 0 before its sound begins, if it is written to wait.
pub fn wait_of(wire: Child) -> Option<Time> {
    match wire.outline() {
        // A box that has no form is not opened, so a wait inside it cannot be taken out.
        Outline::Boxed(inside) => kind_of(inside, Kind::Event).and_then(|_| wait_of(inside)),
        Outline::Converted(wire, _) => wait_of(wire),
        Outline::WithNumber {
            arithmetic: Arithmetic::Times,
            wire,
            number,
            ..
        } if keeps_zero(number) => wait_of(wire),
        Outline::Then(first, _) => silence_of(first),
        _ => None,
    }
}

/// Whether 0 times a gain is 0, and not -0 or NaN.
fn keeps_zero(gain: &dyn std::any::Any) -> bool {
    let stereo = gain
        .downcast_ref()
        .map(|gain: &Stereo| [gain.left, gain.right]);
    let gains = stereo.or(gain.downcast_ref().map(|&gain: &f32| [gain; 2]));
    gains.is_some_and(|gains| gains.iter().all(|gain| (gain * 0.0).to_bits() == 0))
}

/// Whether a wire that has inhibited on an input is sure never to produce again.
pub fn ends_once(wire: Child) -> bool {
    match wire.outline() {
        Outline::Unknown | Outline::Around(_) | Outline::Stepping(_) => false,
        Outline::Foreign(_, view) if view.is::<Ambient>() => true,
        Outline::Foreign(node, view) => {
            as_leaf(node, view).is_some_and(|leaf| leaf.controls().into_iter().all(ends_once))
        }
        other => other.children().into_iter().all(ends_once),
    }
}

/// Whether a sound is the same whenever it is started.
pub fn is_repeatable(wire: Child) -> bool {
    match wire.outline() {
        Outline::Unknown => false,
        Outline::Foreign(node, view) => as_leaf(node, view).is_some_and(|leaf| {
            !leaf.is_random() && leaf.controls().into_iter().all(is_repeatable)
        }),
        other => other.children().into_iter().all(is_repeatable),
    }
}

/// Whether a wire has a kernel that gains from running beside others.
pub fn has_lane(wire: Child) -> bool {
    match wire.outline() {
        Outline::Foreign(node, view) => as_leaf(node, view)
            .is_some_and(|leaf| leaf.facts().has_lane || leaf.controls().into_iter().any(has_lane)),
        // What is inside these will be code of its own.
        Outline::Around(_) | Outline::Stepping(_) | Outline::Then(..) | Outline::Mapped(_) => false,
        other => other.children().into_iter().any(has_lane),
    }
}

/// Whether it has so little in it that a program would not repay the making.
pub fn is_small(wire: Child) -> bool {
    !spends(wire, &mut 3)
}

/// Takes what each part of a wire might gain from `budget`, and says whether that runs out.
fn spends(wire: Child, budget: &mut usize) -> bool {
    let (worth, children) = match wire.outline() {
        Outline::Foreign(node, view) => match as_leaf(node, view) {
            Some(leaf) if leaf.facts().has_lane => return true,
            Some(leaf) if leaf.facts().nature == Nature::Gain => (0, leaf.controls()),
            // Two filters can be joined.
            Some(leaf) => (
                1 + usize::from(leaf.core().is::<Section>()),
                leaf.controls(),
            ),
            None => return false,
        },
        Outline::Terms(_, terms) => (terms.len() / 2, terms),
        Outline::WithNumber { wire, .. } => (1, vec![wire]),
        other => (0, other.children()),
    };
    if worth > *budget {
        return true;
    }
    *budget -= worth;
    children.into_iter().any(|child| spends(child, budget))
}

/// About how many bytes a sound takes once it has started.
pub fn size_of_sound(wire: Child) -> usize {
    const NODE: usize = 200;
    const SECOND: f64 = 48_000.0 * 4.0;
    let all = |wires: Vec<Child>| wires.into_iter().map(size_of_sound).sum::<usize>();
    NODE + match wire.outline() {
        Outline::Foreign(node, view) => as_leaf(node, view).map_or(0, |leaf| {
            let voices = notes_of(leaf).map_or(0, |notes| all(notes.voices()));
            (leaf.facts().memory * SECOND) as usize + voices + all(leaf.controls())
        }),
        other => all(other.children()),
    }
}

/// The sounds of a leaf's notes, if it is a pattern.
pub fn notes_of(leaf: &mut dyn Leaf) -> Option<&mut dyn Notes> {
    let core = leaf.core();
    if core.is::<Sequencer<f32>>() {
        Some(core.downcast_mut::<Sequencer<f32>>()?)
    } else {
        Some(core.downcast_mut::<Sequencer<Stereo>>()?)
    }
}
