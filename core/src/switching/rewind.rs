use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Description, IntoTime, Node, Setup, Time, Wire};

/// A snapshot is kept every so many steps, and one is undone each step, which sets the speed.
const STRIDE: u8 = 2;

impl<N: Node<Out: Clone> + Clone> Wire<N> {
    /// Runs time backwards, at twice the speed, on the steps where `test` holds. It shows what
    /// the wire produced then, and afterwards the wire goes on from there.
    ///
    /// It keeps snapshots of the last `span` of time, and stands still when it has used them up.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let clock = time().rewind_when(60.0, |held: &bool| *held);
    /// let keys = [false, false, false, false, false, true, true, false];
    /// assert_eq!(clock.trace(1.0, keys), [1.0, 2.0, 3.0, 4.0, 5.0, 3.0, 1.0, 2.0].map(Some));
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn rewind_when<P: Fn(&N::In) -> bool>(
        self,
        span: impl IntoTime,
        test: P,
    ) -> Wire<Rewind<N, P>> {
        let (span, past) = (span.into_time(), VecDeque::new());
        Wire::new(Rewind {
            inner: self,
            test,
            span,
            past,
            now: Time::ZERO,
            unsaved: 0,
        })
    }
}

struct Snapshot<N: Node> {
    at: Time,
    wire: Wire<N>,
    output: Option<N::Out>,
}

/// The node of [`Wire::rewind_when`].
pub struct Rewind<N: Node, P> {
    inner: Wire<N>,
    test: P,
    span: Time,
    /// Shared, so that a snapshot of this node does not copy its snapshots.
    past: VecDeque<Arc<Snapshot<N>>>,
    now: Time,
    /// Steps since the newest moment.
    unsaved: u8,
}

crate::clone_in_place!([N: Node + Clone, P: Clone] Rewind<N, P> { inner, test, span, past, now, unsaved });

impl<N: Node<Out: Clone> + Clone, P> Rewind<N, P> {
    fn back(&mut self) -> Option<N::Out> {
        if self.unsaved == 0 && self.past.len() > 1 {
            self.past.pop_back();
        }
        let moment = self.past.back()?;
        self.inner.clone_from(&moment.wire);
        (self.now, self.unsaved) = (moment.at, 0);
        moment.output.clone()
    }

    fn forward(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let output = self.inner.step(dt, input);
        self.now += dt;
        self.unsaved += 1;
        let newest = self.past.back().map(|moment| moment.at);
        if self.unsaved >= STRIDE || newest.is_none() {
            self.unsaved = 0;
            // While time stands still, the newest is replaced, so that the past stays bounded.
            self.past
                .truncate(self.past.len() - usize::from(newest == Some(self.now)));
            while self
                .past
                .front()
                .is_some_and(|oldest| self.now - oldest.at > self.span)
            {
                self.past.pop_front();
            }
            self.past.push_back(Arc::new(Snapshot {
                at: self.now,
                wire: self.inner.clone(),
                output: output.clone(),
            }));
        }
        output
    }
}

impl<N: Node<Out: Clone> + Clone, P: Fn(&N::In) -> bool> Node for Rewind<N, P> {
    type In = N::In;
    type Out = N::Out;

    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        if (self.test)(&input) && !self.past.is_empty() {
            self.back()
        } else {
            self.forward(dt, input)
        }
    }

    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    fn describe(&self) -> Description {
        Description::new("rewind_when")
            .parameter("span", self.span)
            .child(&self.inner)
    }
}
