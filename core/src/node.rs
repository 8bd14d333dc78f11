use crate::outline::Outline;
use crate::{Block, Description, Setup, Time};

/// The state machine inside a [`Wire`](struct@crate::Wire). Implement it for a new kind of wire.
///
/// Only [`step`](Self::step) is required. A node owns all its state, so that `clone` is a
/// snapshot, and it reads no clock, file or global.
///
/// ```
/// # use wirework::prelude::*;
/// /// Passes every second input.
/// #[derive(Clone)]
/// struct Alternate(bool);
///
/// impl Node for Alternate {
///     type In = i32;
///     type Out = i32;
///
///     fn step(&mut self, _: Time, input: i32) -> Option<i32> {
///         self.0 = !self.0;
///         self.0.then_some(input)
///     }
/// }
///
/// let wire = Wire::new(Alternate(false)) * 10;
/// assert_eq!(wire.trace(1.0, [1, 2, 3]), [Some(10), None, Some(30)]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the node of a wire",
    note = "wires come from functions such as `constant(value)` or `after(1.0)`"
)]
pub trait Node {
    /// What it takes on each step.
    type In;
    /// What it produces.
    type Out;

    /// Advances by `dt`, which is never negative, and produces an output or inhibits (`None`).
    fn step(&mut self, dt: Time, input: Self::In) -> Option<Self::Out>;

    /// Runs before the first step, and on each fresh copy that a restart makes. A random node
    /// takes its generator here, and a node with children starts them from left to right.
    fn start(&mut self, _setup: &mut Setup) {}

    /// Runs in place of a step when the wire before this one inhibits. By default the node
    /// sleeps; an echo would ring on.
    fn tail(&mut self, _dt: Time) -> Option<Self::Out> {
        None
    }

    /// Runs many steps of the same `dt`, filling `out`, which arrives empty. A gap in `input`
    /// stands for a call of [`tail`](Self::tail). `input` may be left in any state.
    ///
    /// This is only ever a faster way: it must give the same bits, and leave the same state, as
    /// single steps do.
    fn block(&mut self, dt: Time, input: &mut Block<Self::In>, out: &mut Block<Self::Out>) {
        step_by_step(self, dt, input, out);
    }

    /// Its name, parameters and children. By default, the name of its type.
    fn describe(&self) -> Description {
        Description::of_type::<Self>()
    }

    /// What it is made of, for an optimiser.
    #[doc(hidden)]
    fn outline(&mut self) -> Outline<'_> {
        Outline::Unknown
    }
}

/// What a block means.
#[doc(hidden)]
pub fn step_by_step<N: Node + ?Sized>(
    node: &mut N,
    dt: Time,
    input: &mut Block<N::In>,
    out: &mut Block<N::Out>,
) {
    out.extend(input.drain().map(|input| match input {
        Some(input) => node.step(dt, input),
        None => node.tail(dt),
    }));
}
