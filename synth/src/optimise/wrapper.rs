use std::sync::Arc;

use wirework::{Block, BoxWire, Description, Node, Setup, Time, Wire, clone_in_place};

use super::optimise;

/// The same sound, quicker in blocks, and still described as it was written.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn optimised<A: 'static, B: 'static>(written: BoxWire<A, B>) -> BoxWire<A, B> {
    let mut copy = written.clone();
    let quick = optimise(&mut copy).unwrap_or(copy);
    let written = Arc::new(written);
    Wire::new(Optimised { written, quick }).boxed()
}

struct Optimised<A: 'static, B: 'static> {
    written: Arc<BoxWire<A, B>>,
    quick: BoxWire<A, B>,
}

clone_in_place!([A, B] Optimised<A, B> { written, quick });

impl<A, B> Node for Optimised<A, B> {
    type In = A;
    type Out = B;

    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        self.quick.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.quick.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<B> {
        self.quick.tail(dt)
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<B>) {
        self.quick.block(dt, input, out);
    }

    fn describe(&self) -> Description {
        self.written.describe()
    }
}
