use std::ops::Range;

use super::restartable::Restartable;
use crate::block::fits;
use crate::node::step_by_step;
use crate::outline::{Child, Outline};
use crate::{Block, Description, Node, Setup, Time, Wire};

/// With more switches than this in a block, single steps are cheaper than short blocks.
const SWITCHES_PER_BLOCK: usize = 64;

impl<A: Node<In: Clone>> Wire<A> {
    /// Runs this wire until `trigger` produces. Each time it does, a fresh `next` takes over in
    /// that same step. The trigger is stepped first, on every step.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let since_hit = constant(0.0).switch_on(when(|hit: &bool| *hit), time());
    /// let times = since_hit.trace(1.0, [false, true, false, true]);
    /// assert_eq!(times, [0.0, 1.0, 2.0, 1.0].map(Some));
    /// ```
    #[doc(alias = "drSwitch")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn switch_on<T, B>(self, trigger: Wire<T>, next: Wire<B>) -> Wire<SwitchOn<A, T, B>>
    where
        T: Node<In = A::In>,
        B: Node<In = A::In, Out = A::Out> + Clone,
    {
        Wire::new(SwitchOn {
            first: self,
            trigger,
            next: Restartable::new(next),
            switched: false,
        })
    }
}

/// The node of [`Wire::switch_on`].
pub struct SwitchOn<A, T, B> {
    first: Wire<A>,
    trigger: Wire<T>,
    next: Restartable<B>,
    switched: bool,
}

crate::clone_in_place!(
    [A: Clone, T: Clone, B: Clone] SwitchOn<A, T, B> { first, trigger, next, switched }
);

impl<A, T, B> SwitchOn<A, T, B>
where
    A: Node<In: Clone>,
    T: Node<In = A::In>,
    B: Node<In = A::In, Out = A::Out> + Clone,
{
    #[inline]
    fn switch(&mut self) {
        self.next.restart();
        self.switched = true;
    }

    /// Steps whichever wire is in charge.
    #[inline]
    fn step_after_trigger(&mut self, dt: Time, input: A::In, fired: bool) -> Option<A::Out> {
        if fired {
            self.switch();
        }
        if self.switched {
            self.next.running.step(dt, input)
        } else {
            self.first.step(dt, input)
        }
    }

    fn run_between_switches(
        &mut self,
        dt: Time,
        input: &Block<A::In>,
        range: Range<usize>,
        out: &mut Block<A::Out>,
    ) {
        let (input, part) = (&mut input.slice(range), &mut Block::new());
        if self.switched {
            self.next.running.block(dt, input, part);
        } else {
            self.first.block(dt, input, part);
        }
        out.append(part);
    }
}

impl<A, T, B> Node for SwitchOn<A, T, B>
where
    A: Node<In: Clone>,
    T: Node<In = A::In>,
    B: Node<In = A::In, Out = A::Out> + Clone,
{
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<A::Out> {
        let fired = self.trigger.step(dt, input.clone()).is_some();
        self.step_after_trigger(dt, input, fired)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.first.start(setup);
        self.trigger.start(setup);
        self.next.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<A::Out> {
        if self.switched {
            self.next.running.tail(dt)
        } else {
            self.first.tail(dt)
        }
    }

    fn block(&mut self, dt: Time, input: &mut Block<A::In>, out: &mut Block<A::Out>) {
        if const { !fits::<T::Out>() } || input.steps().has_gaps() {
            return step_by_step(self, dt, input, out);
        }
        let mut events = Block::new();
        self.trigger.block(dt, &mut input.clone(), &mut events);
        let fired = events.steps();
        if fired.count() > SWITCHES_PER_BLOCK {
            for (input, fired) in input.drain().flatten().zip(fired.iter()) {
                out.push(self.step_after_trigger(dt, input, fired));
            }
            return;
        }
        for position in fired.positions().take(fired.count()) {
            self.run_between_switches(dt, input, out.steps().len()..position, out);
            self.switch();
        }
        self.run_between_switches(dt, input, out.steps().len()..fired.len(), out);
    }

    fn describe(&self) -> Description {
        let description = Description::new("switch_on").child(&self.first);
        description.trigger(&self.trigger).child(&self.next.running)
    }

    fn outline(&mut self) -> Outline<'_> {
        let mut parts = self.next.copies();
        parts.extend([&mut self.first as Child, &mut self.trigger]);
        Outline::Around(parts)
    }
}
