//! Wires that take no seeds from the wire around them.
//!
//! Each pool and switch draws a seed, which changes the seeds of every wire after it. A stored
//! replay of a game holds only if those stay the same, however a judge or a stage is built inside.

use wirework::{Description, Node, Setup, Time, Wire};

/// The wire, started with these seeds.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn seeded_by<N: Node>(seeds: Setup, wire: Wire<N>) -> Wire<Seeded<N>> {
    Wire::new(Seeded { seeds, wire })
}

/// For a wire that has nothing random in it.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn unseeded<N: Node>(wire: Wire<N>) -> Wire<Seeded<N>> {
    seeded_by(Setup::default(), wire)
}

pub struct Seeded<N> {
    seeds: Setup,
    wire: Wire<N>,
}

wirework::clone_in_place!([N: Clone] Seeded<N> { seeds, wire });

impl<N: Node> Node for Seeded<N> {
    type In = N::In;
    type Out = N::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.wire.step(dt, input)
    }

    fn start(&mut self, _: &mut Setup) {
        self.wire.start(&mut self.seeds.clone());
    }

    fn describe(&self) -> Description {
        Description::new("seeded").child(&self.wire)
    }
}
