use wirework::{Block, Description, MAX_BLOCK, Node, Setup, Time, Wire, clone_in_place};

use super::Kernel;
use super::driver::{Driver, Names};
use crate::param::Control;

/// The node of a wire that makes a sound. Its input goes to its parameters.
pub struct Source<K, I, const N: usize> {
    driver: Driver<K, I, N>,
}

clone_in_place!([K: Clone, I: 'static, const N: usize] Source<K, I, N> { driver });

impl<K: Kernel<N>, I: Clone + 'static, const N: usize> Source<K, I, N> {
    #[cfg_attr(feature = "inspect", track_caller)]
    pub(crate) fn wire(names: Names<N>, kernel: K, controls: [Control<I>; N]) -> Wire<Self> {
        Wire::new(Self {
            driver: Driver {
                names,
                kernel,
                controls,
            },
        })
    }
}

impl<K: Kernel<N>, I: Clone + 'static, const N: usize> Node for Source<K, I, N> {
    type In = I;
    type Out = K::Frame;

    fn step(&mut self, dt: Time, input: I) -> Option<K::Frame> {
        self.driver.step(dt, &input, K::Frame::default())
    }

    fn start(&mut self, setup: &mut Setup) {
        self.driver.start(setup);
    }

    fn block(&mut self, dt: Time, input: &mut Block<I>, out: &mut Block<K::Frame>) {
        out.fill(input.steps(), K::Frame::default());
        self.driver.block(dt, input.values(), out);
    }

    fn describe(&self) -> Description {
        self.driver.describe()
    }
}

/// The node of a wire that changes a sound.
pub struct Processor<K, const N: usize> {
    driver: Driver<K, (), N>,
}

clone_in_place!([K: Clone, const N: usize] Processor<K, N> { driver });

impl<K: Kernel<N>, const N: usize> Processor<K, N> {
    #[cfg_attr(feature = "inspect", track_caller)]
    pub(crate) fn wire(names: Names<N>, kernel: K, controls: [Control<()>; N]) -> Wire<Self> {
        Wire::new(Self {
            driver: Driver {
                names,
                kernel,
                controls,
            },
        })
    }
}

impl<F: crate::AudioFrame, K: Kernel<N, Frame = F>, const N: usize> Node for Processor<K, N> {
    type In = F;
    type Out = F;

    fn step(&mut self, dt: Time, frame: F) -> Option<F> {
        self.driver.step(dt, &(), frame)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.driver.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<F> {
        (self.driver.kernel.tail_left() > 0).then(|| self.step(dt, F::default()))?
    }

    fn block(&mut self, dt: Time, input: &mut Block<F>, out: &mut Block<F>) {
        if const { K::RINGS } && input.steps().has_gaps() {
            return self.ring_through_gaps(dt, input, out);
        }
        out.fill_from(input.steps(), input.values());
        self.driver
            .block(dt, &[(); MAX_BLOCK][..input.values().len()], out);
    }

    fn describe(&self) -> Description {
        self.driver.describe()
    }
}

impl<K: Kernel<N>, const N: usize> Processor<K, N> {
    fn ring_through_gaps(
        &mut self,
        dt: Time,
        input: &mut Block<K::Frame>,
        out: &mut Block<K::Frame>,
    ) {
        if !input.values().is_empty() {
            return wirework::step_by_step(self, dt, input, out);
        }
        let len = input.steps().len();
        while let ringing @ 1.. = self.driver.kernel.tail_left().min(len - out.steps().len()) {
            let mut part = Block::repeat(K::Frame::default(), ringing);
            self.driver
                .block(dt, &[(); MAX_BLOCK][..ringing], &mut part);
            out.extend(part.drain());
        }
        match out.steps().len() {
            0 => out.silence(len),
            rung => out.extend((rung..len).map(|_| None)),
        }
    }
}
