use crate::block::fits;
use crate::node::step_by_step;
use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

impl<N: Node> Wire<N> {
    /// Applies `change` to each output.
    ///
    /// Like every closure in a wire, it must be pure: a block may call it for steps that never
    /// count, such as those after a switch or after the end of a sound.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let wire = once().map(|name: &str| name.len());
    /// assert_eq!(wire.trace(1.0, ["ufo", "ship"]), [Some(3), None]);
    /// ```
    #[doc(alias = "fmap", alias = "arr")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn map<B, F: Fn(N::Out) -> B>(self, change: F) -> Wire<Map<N, F>> {
        Wire::new(Map {
            inner: self,
            change,
        })
    }
}

/// The node of [`Wire::map`].
pub struct Map<N, F> {
    inner: Wire<N>,
    change: F,
}

crate::clone_in_place!([N: Clone, F: Clone] Map<N, F> { inner, change });

impl<N: Node, B, F: Fn(N::Out) -> B> Node for Map<N, F> {
    type In = N::In;
    type Out = B;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<B> {
        self.inner.step(dt, input).map(&self.change)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<B> {
        self.inner.tail(dt).map(&self.change)
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<B>) {
        if const { fits::<N::Out>() } {
            let mut unchanged = Block::new();
            self.inner.block(dt, input, &mut unchanged);
            out.map_from(&mut unchanged, &self.change);
        } else {
            step_by_step(self, dt, input, out);
        }
    }

    fn describe(&self) -> Description {
        Description::new("map").child(&self.inner)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Mapped(&mut self.inner)
    }
}
