use std::mem;

use super::restartable::Restartable;
use crate::node::step_by_step;
use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

/// After a few copies that last for fewer steps than this, single steps are cheaper than blocks.
const SHORTEST_RUN: usize = 3;
const MOST_SHORT_RUNS: usize = 2;

impl<N: Node<In: Clone> + Clone> Wire<N> {
    /// Starts a fresh copy, in the same step, each time the wire inhibits.
    ///
    /// If a fresh copy inhibits at once, so does this, and the next step tries another. A wire
    /// that begins by waiting, such as `after(1.0)`, therefore never gets anywhere: repeat events
    /// with [`rearm`](Wire::rearm).
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let ramp = (lasting(2.0) >> time()).forever();
    /// assert_eq!(ramp.trace(1.0, [(); 5]), [1.0, 2.0, 1.0, 2.0, 1.0].map(Some));
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn forever(self) -> Wire<Forever<N>> {
        Wire::new(Forever {
            inner: Restartable::new(self),
            fresh: true,
        })
    }
}

/// The node of [`Wire::forever`].
pub struct Forever<N> {
    inner: Restartable<N>,
    /// The running copy has not been stepped yet.
    fresh: bool,
}

crate::clone_in_place!([N: Clone] Forever<N> { inner, fresh });

impl<N: Node<In: Clone> + Clone> Forever<N> {
    /// Replaces a copy that inhibited, and says whether the new one gets that same step.
    #[inline]
    fn restart(&mut self) -> bool {
        self.inner.restart();
        !mem::replace(&mut self.fresh, true)
    }
}

impl<N: Node<In: Clone> + Clone> Node for Forever<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        loop {
            if let Some(out) = self.inner.running.step(dt, input.clone()) {
                self.fresh = false;
                return Some(out);
            }
            if !self.restart() {
                return None;
            }
        }
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.inner.running.tail(dt)
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        let len = input.steps().len();
        let (mut part, mut reach, mut short_runs) = (Block::new(), len, 0);
        while out.steps().len() < len && short_runs < MOST_SHORT_RUNS {
            let done = out.steps().len();
            let mut rest = input.slice(done..len.min(done + reach));
            let awake = rest.steps();
            self.inner.running.block(dt, &mut rest, &mut part);
            let end = awake.first_missing_from(part.steps());
            let kept = end.unwrap_or(awake.len());
            self.fresh &= awake.slice(0..kept).count() == 0;
            part.truncate(kept);
            out.append(&mut part);
            // What is run past a restart is wasted, so it looks only about as far as the last copy went.
            reach = 2 * kept + 2;
            if end.is_some() {
                short_runs += usize::from(kept < SHORTEST_RUN);
                if !self.restart() {
                    out.push(None);
                }
            }
        }
        if out.steps().len() < len {
            step_by_step(self, dt, &mut input.slice(out.steps().len()..len), out);
        }
    }

    fn describe(&self) -> Description {
        Description::new("forever").child(&self.inner.running)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Around(self.inner.copies())
    }
}
