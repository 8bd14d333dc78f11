use std::fmt;

#[cfg(feature = "inspect")]
use crate::inspect;
use crate::origin::Origin;
use crate::{Block, Description, IntoTime, Node, Runner, Setup, Time};

/// A small state machine: each step takes the time that passed and an input, and either
/// *produces* an output or is *inhibited*.
///
/// Name its type with [`Wire!`](macro@crate::Wire), and run it with a [`Runner`]. Besides the
/// methods below, wires have operators:
///
/// | Expression | Meaning |
/// |---|---|
/// | `a >> b` | Feeds `a`'s output to `b`. While `a` inhibits, `b` *sleeps*: its clock stands still |
/// | `a + b`, `-`, `*`, `/`, `%` | Steps both on the same input, and inhibits if either does |
/// | `a * 2.0`, `2.0 * a`, `-a` | Arithmetic with a plain value. On the left, that is an `f64` |
///
/// ```
/// # use wirework::prelude::*;
/// let wire = after(1.0) >> time() * 10.0 >> lasting(2.0);
/// assert_eq!(wire.trace(1.0, [(); 4]), [None, Some(10.0), Some(20.0), None]);
/// ```
#[must_use = "a wire does nothing until it is stepped"]
#[doc(alias = "SF")]
pub struct Wire<N> {
    node: N,
    origin: Origin,
}

crate::clone_in_place!([N: Clone] Wire<N> { node, origin });

impl<N: Node> Wire<N> {
    /// Makes a wire of a node.
    #[cfg_attr(feature = "inspect", track_caller)]
    #[inline]
    pub fn new(node: N) -> Self {
        Self {
            node,
            origin: Origin::here(),
        }
    }

    /// Takes one step. A negative `dt` counts as zero.
    ///
    /// This is for a [`part!`](crate::part), or a child of your own node. Step a whole
    /// wire through a [`Runner`], which seeds it first.
    #[inline]
    pub fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        #[cfg(feature = "inspect")]
        if inspect::is_on() {
            return inspect::step(self, |wire| wire.node.step(dt.max(Time::ZERO), input));
        }
        self.node.step(dt.max(Time::ZERO), input)
    }

    /// Forwards [`Node::start`], for a node that has this wire as a child.
    #[inline]
    pub fn start(&mut self, setup: &mut Setup) {
        #[cfg(feature = "inspect")]
        inspect::restart(self);
        self.node.start(setup);
    }

    /// Forwards [`Node::tail`], for a node that has this wire as a child.
    #[inline]
    pub fn tail(&mut self, dt: Time) -> Option<N::Out> {
        let output = self.node.tail(dt.max(Time::ZERO));
        #[cfg(feature = "inspect")]
        inspect::tail(self, output.as_ref());
        output
    }

    /// Forwards [`Node::block`], replacing whatever `out` held.
    #[inline]
    pub fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        out.clear();
        self.node.block(dt.max(Time::ZERO), input, out);
    }

    /// The wire as a tree of names and parameters, which `Debug` also prints.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let tree = (after::<()>(30.0) >> chance(0.001)).describe();
    /// assert_eq!(tree.name(), ">>");
    /// assert_eq!(tree.children()[1].to_string(), "chance(probability: 0.001)");
    /// ```
    pub fn describe(&self) -> Description {
        let description = self.node.describe();
        #[cfg(feature = "inspect")]
        let description = description.of_wire(self.origin, inspect::Key::of(self));
        description
    }

    /// Names the wire in descriptions, timelines and explanations. Without the `inspect` feature
    /// this does nothing.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(after(1.0).label("fuse").trace(1.0, [(); 2]), [None, Some(())]);
    /// ```
    #[inline]
    pub fn label(self, label: &'static str) -> Self {
        self.map_origin(|origin| origin.labelled(label))
    }

    /// Has timelines and the overlay show its outputs by `Debug`. Numbers, vectors, times and text
    /// are shown anyway. Without the `inspect` feature this does nothing.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(constant([1, 2]).shown().trace(1.0, [()]), [Some([1, 2])]);
    /// ```
    #[inline]
    pub fn shown(self) -> Wire<crate::shown::Shown<N>>
    where
        N::Out: fmt::Debug,
    {
        self.map_node(crate::shown::Shown)
    }

    /// Runs the wire from its start with seed 0, one step of `dt` for each input.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(once().trace(0.1, ['a', 'b']), [Some('a'), None]);
    /// ```
    #[doc(alias = "embed", alias = "testWire")]
    pub fn trace(
        self,
        dt: impl IntoTime,
        inputs: impl IntoIterator<Item = N::In>,
    ) -> Vec<Option<N::Out>> {
        let dt = dt.into_time();
        let mut runner = Runner::with_setup(self, Setup::new(0).with_step(dt));
        inputs
            .into_iter()
            .map(|input| runner.step(dt, input))
            .collect()
    }

    pub(crate) fn node_mut(&mut self) -> &mut N {
        &mut self.node
    }

    pub(crate) fn map_origin(self, change: impl FnOnce(Origin) -> Origin) -> Self {
        Self {
            origin: change(self.origin),
            ..self
        }
    }

    /// Changes the node's representation, keeping its place in the source.
    pub(crate) fn map_node<M>(self, change: impl FnOnce(N) -> M) -> Wire<M> {
        Wire {
            node: change(self.node),
            origin: self.origin,
        }
    }
}

impl<N: Node> fmt::Debug for Wire<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.describe(), f)
    }
}
