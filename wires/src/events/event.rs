use std::marker::PhantomData;

use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

/// Decides on which steps an event happens.
pub trait Rule<T> {
    /// Advances by a step, and says whether its input passes.
    fn passes(&mut self, dt: Time, input: &T) -> bool;

    /// As [`Node::describe`].
    fn describe(&self) -> Description;

    /// As [`Node::start`].
    fn start(&mut self, _setup: &mut Setup) {}

    /// As [`Node::outline`].
    fn outline(&self) -> Outline<'_> {
        Outline::Unknown
    }

    /// Turns the values that do not pass into gaps.
    fn sift(&mut self, dt: Time, block: &mut Block<T>) {
        block.retain(|input| self.passes(dt, input));
    }
}

/// The node of every wire that passes its input by a [`Rule`].
pub struct Event<R, T> {
    rule: R,
    types: PhantomData<fn(T) -> T>,
}

crate::clone_in_place!([R: Clone, T] Event<R, T> { rule, types });

#[cfg_attr(feature = "inspect", track_caller)]
pub(super) fn event<T, R: Rule<T>>(rule: R) -> Wire<Event<R, T>> {
    Wire::new(Event {
        rule,
        types: PhantomData,
    })
}

impl<T, R: Rule<T>> Node for Event<R, T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, dt: Time, input: T) -> Option<T> {
        self.rule.passes(dt, &input).then_some(input)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.rule.start(setup);
    }

    fn block(&mut self, dt: Time, input: &mut Block<T>, out: &mut Block<T>) {
        self.rule.sift(dt, input);
        out.map_from(input, |value| value);
    }

    fn describe(&self) -> Description {
        self.rule.describe()
    }

    fn outline(&mut self) -> Outline<'_> {
        self.rule.outline()
    }
}
