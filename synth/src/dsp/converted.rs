use std::any::TypeId;

use wirework::outline::{Outline, Outlined};
use wirework::{Block, Description, Node, Setup, Time, Wire, clone_in_place};

/// `wire.map(convert)`, where that is the usual way between two of `f64`, `f32` and `Stereo`.
/// The optimiser cannot see through any other map.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn converted<I: 'static, A: 'static, B: 'static>(
    wire: Wire![I => A],
    convert: impl Fn(A) -> B + Clone + Send + Sync + 'static,
) -> Wire![I => B] {
    Wire::new(Converted {
        mapped: wire.map(convert),
    })
}

struct Converted<N> {
    mapped: Wire<N>,
}

clone_in_place!([N: Clone] Converted<N> { mapped });

impl<N: Node<Out: 'static>> Node for Converted<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.mapped.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.mapped.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.mapped.tail(dt)
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.mapped.block(dt, input, out);
    }

    fn describe(&self) -> Description {
        self.mapped.describe()
    }

    fn outline(&mut self) -> Outline<'_> {
        match self.mapped.outline() {
            Outline::Mapped(wire) => Outline::Converted(wire, TypeId::of::<N::Out>()),
            other => other,
        }
    }
}
