use super::restartable::Restartable;
use crate::setup::Counter;
use crate::{Description, Node, Setup, Time, Wire, clone_in_place};

impl<N: Node + Clone> Wire<N> {
    /// Once the wire has produced, starts a fresh copy on the next step.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = after(1.0).rearm();
    /// assert_eq!(wire.trace(1.0, [1, 2, 3, 4]), [None, Some(2), None, Some(4)]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn rearm(self) -> Wire<Rearm<N>> {
        Wire::new(Rearm {
            inner: Restartable::new(self),
        })
    }

    /// Once the wire has produced, starts a fresh `cool_down` on the next step. In the step where
    /// that produces, a fresh copy of the wire runs.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let gun = when(|held: &bool| *held).rearm_after(after(2.0));
    /// assert_eq!(gun.trace(1.0, [true; 4]), [Some(true), None, None, Some(true)]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn rearm_after<C>(self, cool_down: Wire<C>) -> Wire<RearmAfter<N, C>>
    where
        N::In: Clone,
        C: Node<In = N::In> + Clone,
    {
        Wire::new(RearmAfter {
            inner: Restartable::new(self),
            fresh_cool_down: cool_down.clone(),
            cool_down,
            cool_down_seeds: Counter::default(),
            cooling: false,
        })
    }
}

/// The node of [`Wire::rearm`].
pub struct Rearm<N> {
    inner: Restartable<N>,
}

clone_in_place!([N: Clone] Rearm<N> { inner });

impl<N: Node + Clone> Node for Rearm<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let out = self.inner.running.step(dt, input)?;
        self.inner.restart();
        Some(out)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.inner.running.tail(dt)
    }

    fn describe(&self) -> Description {
        Description::new("rearm").child(&self.inner.running)
    }
}

/// The node of [`Wire::rearm_after`].
pub struct RearmAfter<N, C> {
    inner: Restartable<N>,
    /// With the next two, a `Restartable` that borrows `inner`'s step, and so is smaller.
    cool_down: Wire<C>,
    fresh_cool_down: Wire<C>,
    cool_down_seeds: Counter,
    cooling: bool,
}

clone_in_place!([N: Clone, C: Clone] RearmAfter<N, C> { inner, cool_down, fresh_cool_down, cool_down_seeds, cooling });

impl<N, C: Node> RearmAfter<N, C> {
    #[inline]
    fn start_cool_down(&mut self) {
        let mut setup = self.inner.seeds.branch_from(&mut self.cool_down_seeds);
        self.cool_down.start(&mut setup);
    }
}

impl<N: Node<In: Clone> + Clone, C: Node<In = N::In> + Clone> Node for RearmAfter<N, C> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        if self.cooling {
            self.cool_down.step(dt, input.clone())?;
            self.cool_down.clone_from(&self.fresh_cool_down);
            self.start_cool_down();
            self.cooling = false;
        }
        let out = self.inner.running.step(dt, input)?;
        self.inner.restart();
        self.cooling = true;
        Some(out)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
        self.cool_down_seeds = setup.branch().counter();
        self.start_cool_down();
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        if self.cooling {
            None
        } else {
            self.inner.running.tail(dt)
        }
    }

    fn describe(&self) -> Description {
        Description::new("rearm_after")
            .child(&self.inner.running)
            .child(&self.cool_down)
    }
}
