use crate::outline::Outline;
use crate::{Block, Description, IntoTime, Node, Setup, Time, Wire};

impl<N: Node<Out: Clone + 'static>> Wire<N> {
    /// Repeats the last output while the wire inhibits, and `initial` before the first.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = when(|x: &i32| *x > 0).hold(9);
    /// assert_eq!(wire.trace(1.0, [0, 5, 0]), [9, 5, 5].map(Some));
    /// ```
    #[doc(alias = "dHold")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn hold(self, initial: N::Out) -> Wire<Hold<N, Always>> {
        Wire::new(Hold {
            inner: self,
            last: Some(initial),
            limit: Always,
        })
    }

    /// Repeats the last output while the wire inhibits. Before the first, it inhibits too.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = when(|x: &i32| *x > 0).hold_last();
    /// assert_eq!(wire.trace(1.0, [0, 5, 0]), [None, Some(5), Some(5)]);
    /// ```
    #[doc(alias = "hold_")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn hold_last(self) -> Wire<Hold<N, Always>> {
        Wire::new(Hold {
            inner: self,
            last: None,
            limit: Always,
        })
    }

    /// Repeats the last output until the wire has inhibited for `duration`, that step included.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = once().hold_for(2.0);
    /// assert_eq!(wire.trace(1.0, [5, 6, 7]), [Some(5), Some(5), None]);
    /// ```
    #[doc(alias = "holdFor")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn hold_for(self, duration: impl IntoTime) -> Wire<Hold<N, Timed>> {
        let limit = Timed {
            duration: duration.into_time(),
            left: Time::ZERO,
        };
        Wire::new(Hold {
            inner: self,
            last: None,
            limit,
        })
    }
}

/// How long an output is held.
pub trait Limit: Clone {
    /// The wire produced.
    fn renew(&mut self);
    /// The wire inhibited for `dt`. Is its last output still good?
    fn allows(&mut self, dt: Time) -> bool;
    /// Names the node.
    fn describe<T: 'static>(&self, held: Option<&T>) -> Description;
}

/// Holds for good.
#[derive(Clone)]
pub struct Always;

impl Limit for Always {
    #[inline]
    fn renew(&mut self) {}

    #[inline]
    fn allows(&mut self, _: Time) -> bool {
        true
    }

    fn describe<T: 'static>(&self, held: Option<&T>) -> Description {
        match held {
            Some(value) => Description::new("hold").value("value", value),
            None => Description::new("hold_last"),
        }
    }
}

/// Holds for a while.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Timed {
    duration: Time,
    left: Time,
}

impl Limit for Timed {
    #[inline]
    fn renew(&mut self) {
        self.left = self.duration;
    }

    #[inline]
    fn allows(&mut self, dt: Time) -> bool {
        let left = self.left - dt;
        self.left = left;
        left > Time::ZERO
    }

    fn describe<T>(&self, _: Option<&T>) -> Description {
        Description::new("hold_for").parameter("duration", self.duration)
    }
}

/// The node of [`Wire::hold`] and its relatives.
pub struct Hold<N: Node, L> {
    inner: Wire<N>,
    last: Option<N::Out>,
    limit: L,
}

crate::clone_in_place!([N: Node<Out: Clone> + Clone, L: Clone] Hold<N, L> { inner, last, limit });

impl<N: Node<Out: Clone>, L: Limit> Hold<N, L> {
    /// What to give when the wire gave `fresh`. If it was not `awake`, it was only ringing out.
    #[inline]
    fn fill(&mut self, dt: Time, fresh: Option<N::Out>, awake: bool) -> Option<N::Out> {
        if fresh.is_some() {
            self.limit.renew();
            self.last.clone_from(&fresh);
            fresh
        } else if awake && self.limit.allows(dt) {
            self.last.clone()
        } else {
            None
        }
    }
}

impl<N: Node<Out: Clone + 'static>, L: Limit> Node for Hold<N, L> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let fresh = self.inner.step(dt, input);
        self.fill(dt, fresh, true)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        let fresh = self.inner.tail(dt);
        self.fill(dt, fresh, false)
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        let awake = input.steps();
        self.inner.block(dt, input, out);
        if out.steps().has_gaps() {
            let steps = out.drain().zip(awake.iter());
            *out = steps
                .map(|(fresh, awake)| self.fill(dt, fresh, awake))
                .collect();
        } else {
            self.fill(dt, out.values().last().cloned(), false);
        }
    }

    fn describe(&self) -> Description {
        self.limit.describe(self.last.as_ref()).child(&self.inner)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Around(vec![&mut self.inner])
    }
}
