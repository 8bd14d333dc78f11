use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

impl<N: Node> Wire<N> {
    /// Runs the wire's clock `factor` times as fast, to the nearest tick of each step.
    /// Time does not run backwards: a negative factor stops the clock.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let slow_motion = time().time_scaled(0.5);
    /// assert_eq!(slow_motion.trace(1.0, [(); 3]), [0.5, 1.0, 1.5].map(Some));
    /// ```
    #[doc(alias = "mapTime")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn time_scaled(self, factor: f64) -> Wire<TimeScaled<N>> {
        Wire::new(TimeScaled {
            inner: self,
            factor,
        })
    }
}

/// The node of [`Wire::time_scaled`].
pub struct TimeScaled<N> {
    inner: Wire<N>,
    factor: f64,
}

crate::clone_in_place!([N: Clone] TimeScaled<N> { inner, factor });

impl<N: Node> Node for TimeScaled<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.inner.step(dt.scaled(self.factor), input)
    }

    fn start(&mut self, setup: &mut Setup) {
        let step = setup.step().unwrap_or_default();
        let mut scaled = setup.clone().with_step(step.scaled(self.factor));
        self.inner.start(&mut scaled);
        *setup = scaled.with_step(step);
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.inner.tail(dt.scaled(self.factor))
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.inner.block(dt.scaled(self.factor), input, out);
    }

    fn describe(&self) -> Description {
        Description::new("time_scaled")
            .parameter("factor", self.factor)
            .child(&self.inner)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Around(vec![&mut self.inner])
    }
}
