use std::any::{Any, TypeId};

use wirework::outline::{Child, Outline};
use wirework::{Block, Description, MAX_BLOCK, Node, Setup, Time, Wire, clone_in_place};

use super::driver::{Driver, Names};
use super::leaf::{Facts, outline_of};
use super::{Kernel, Leaf, Stage};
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
            driver: Driver::new(names, kernel, controls),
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

    fn outline(&mut self) -> Outline<'_> {
        outline_of(self)
    }
}

impl<K: Kernel<N>, I: Clone + 'static, const N: usize> Leaf for Source<K, I, N> {
    fn facts(&self) -> Facts {
        self.driver.facts(TypeId::of::<I>(), true)
    }

    fn controls(&mut self) -> Vec<Child<'_>> {
        self.driver.moving()
    }

    fn core(&mut self) -> &mut dyn Any {
        self.driver.kernel.core()
    }

    fn is_random(&self) -> bool {
        self.driver.is_random()
    }

    fn stage(&self) -> Box<dyn Any> {
        Box::new(self.driver.detached())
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
            driver: Driver::new(names, kernel, controls),
        })
    }
}

impl<F: crate::AudioFrame, K: Kernel<N, Frame = F>, const N: usize> Node for Processor<K, N> {
    type In = F;
    type Out = F;

    #[inline]
    fn step(&mut self, dt: Time, frame: F) -> Option<F> {
        self.driver.step_inline(dt, &(), frame)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.driver.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<F> {
        (self.driver.kernel.tail_left() > 0).then(|| self.driver.step(dt, &(), F::default()))?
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

    fn outline(&mut self) -> Outline<'_> {
        outline_of(self)
    }
}

impl<K: Kernel<N>, const N: usize> Leaf for Processor<K, N> {
    fn facts(&self) -> Facts {
        self.driver.facts(TypeId::of::<K::Frame>(), false)
    }

    fn controls(&mut self) -> Vec<Child<'_>> {
        self.driver.moving()
    }

    fn core(&mut self) -> &mut dyn Any {
        self.driver.kernel.core()
    }

    fn is_random(&self) -> bool {
        self.driver.is_random()
    }

    fn stage(&self) -> Box<dyn Any> {
        if const { K::RINGS } {
            Box::new(Stage::copy(self))
        } else {
            Box::new(self.driver.detached())
        }
    }
}

impl<K: Kernel<N>, const N: usize> Stage<K::Frame> for Processor<K, N> {
    fn start(&mut self, setup: &mut Setup) {
        self.driver.start(setup);
    }

    fn run<'a>(
        &mut self,
        dt: Time,
        _: &dyn Fn(usize) -> &'a Block<f32>,
        frames: &mut Block<K::Frame>,
    ) {
        if frames.steps().has_gaps() {
            let mut input = frames.clone();
            frames.clear();
            self.ring_through_gaps(dt, &mut input, frames);
        } else {
            let len = frames.values().len();
            self.driver.block(dt, &[(); MAX_BLOCK][..len], frames);
        }
    }

    fn has_ended(&self, input_has_ended: bool) -> bool {
        input_has_ended && self.driver.kernel.tail_left() == 0
    }

    fn copy(&self) -> Box<dyn Stage<K::Frame>> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, source: &dyn Any) -> bool {
        let source = source.downcast_ref();
        source.map(|source| self.clone_from(source)).is_some()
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
            out.append(&mut part);
        }
        match out.steps().len() {
            0 => out.silence(len),
            rung => out.extend((rung..len).map(|_| None)),
        }
    }
}
