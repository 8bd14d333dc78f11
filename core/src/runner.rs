use std::fmt;

use crate::{Block, Description, Node, Setup, Time, Wire};

/// A seeded, running wire. `clone` is a snapshot of all of it, random state included.
///
/// ```
/// # use wirework::prelude::*;
/// let dt = Time::from_secs(0.25);
/// let mut runner = Runner::new(integral(0.0));
/// assert_eq!(runner.step(dt, 4.0), Some(1.0));
///
/// let mut snapshot = runner.clone();
/// assert_eq!(runner.step(dt, 4.0), Some(2.0));
/// assert_eq!(snapshot.step(dt, -4.0), Some(0.0));
/// ```
#[doc(alias = "reactimate", alias = "stepWire")]
pub struct Runner<N> {
    wire: Wire<N>,
}

crate::clone_in_place!([N: Clone] Runner<N> { wire });

impl<N: Node> Runner<N> {
    /// Starts `wire` with seed 0.
    pub fn new(wire: Wire<N>) -> Self {
        Self::seeded(wire, 0)
    }

    /// Starts `wire` with a seed. The same seed and inputs give the same outputs on any machine.
    pub fn seeded(wire: Wire<N>, seed: u64) -> Self {
        Self::with_setup(wire, Setup::new(seed))
    }

    /// Starts `wire` with a seed and, if the setup has one, the length its steps will have.
    pub fn with_setup(mut wire: Wire<N>, mut setup: Setup) -> Self {
        wire.start(&mut setup);
        Self { wire }
    }

    /// Takes one step, and gives `None` if the wire inhibits. A negative `dt` counts as zero.
    #[inline]
    pub fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.wire.step(dt, input)
    }

    /// Takes a step for each entry of `input`, and puts the results in `out`. They are the same
    /// as single steps give, but sounds get there many times faster.
    ///
    /// ```
    /// # use wirework::{prelude::*, Block};
    /// let mut runner = Runner::new(after(2.0));
    /// let mut out = Block::new();
    /// runner.block(Time::from_secs(1.0), &mut Block::repeat('x', 3), &mut out);
    /// assert!(out.drain().eq([None, None, Some('x')]));
    /// ```
    pub fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.wire.block(dt, input, out);
    }

    /// The wire as it stands now.
    pub fn describe(&self) -> Description {
        self.wire.describe()
    }
}

impl<N: Node> fmt::Debug for Runner<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wire.fmt(f)
    }
}
