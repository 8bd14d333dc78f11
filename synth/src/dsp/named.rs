use wirework::outline::{Outline, Outlined};
use wirework::{Block, Description, Node, Setup, Time, Wire, clone_in_place};

/// A wire that is made of others, and is described by its own name.
pub struct Named<N> {
    name: &'static str,
    inner: Wire<N>,
}

clone_in_place!([N: Clone] Named<N> { name, inner });

impl<N: Node> Named<N> {
    #[cfg_attr(feature = "inspect", track_caller)]
    pub(crate) fn wire(name: &'static str, inner: Wire<N>) -> Wire<Self> {
        Wire::new(Self { name, inner })
    }
}

impl<N: Node> Node for Named<N> {
    type In = N::In;
    type Out = N::Out;

    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        self.inner.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.inner.tail(dt)
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        self.inner.block(dt, input, out);
    }

    fn describe(&self) -> Description {
        Description::new(self.name).child(&self.inner)
    }

    fn outline(&mut self) -> Outline<'_> {
        self.inner.outline()
    }
}
