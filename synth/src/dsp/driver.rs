use std::any::{Any, TypeId};
use std::{array, slice};

use wirework::outline::Child;
use wirework::{Block, Description, MAX_BLOCK, Setup, Steps, Time};

use super::leaf::Facts;
use super::simd::{baseline, vectorised};
use super::{Kernel, Lane, Setting, Stage};
use crate::param::Control;

/// A wire's name, and those of its parameters.
pub type Names<const N: usize> = &'static (&'static str, [&'static str; N]);

/// A kernel and its parameters, whose wires take an input of `I`.
pub struct Driver<K, I, const N: usize> {
    names: Names<N>,
    pub kernel: K,
    controls: [Control<I>; N],
    is_fresh: bool,
}

wirework::clone_in_place!([K: Clone, I: 'static, const N: usize] Driver<K, I, N> { names, kernel, controls, is_fresh });

impl<K: Kernel<N>, I: Clone + 'static, const N: usize> Driver<K, I, N> {
    pub fn new(names: Names<N>, kernel: K, controls: [Control<I>; N]) -> Self {
        Self {
            names,
            kernel,
            controls,
            is_fresh: true,
        }
    }

    pub fn start(&mut self, setup: &mut Setup) {
        for control in &mut self.controls {
            if let Control::Moving(wire) = control {
                wire.start(setup);
            }
        }
        self.kernel.start(setup);
    }

    /// As [`step`](Self::step), for a processor. If it has only numbers it makes no calls, so a loop
    /// round it keeps its sound in a register.
    #[inline(always)]
    pub fn step_inline(&mut self, dt: Time, input: &I, frame: K::Frame) -> Option<K::Frame> {
        let fixed = self.fixed();
        if !fixed.iter().all(Option::is_some) {
            return self.step(dt, input, frame);
        }
        self.is_fresh = false;
        run_one(&mut self.kernel, dt, fixed, [Some(0.0); N], frame)
    }

    #[inline(never)]
    pub fn step(&mut self, dt: Time, input: &I, frame: K::Frame) -> Option<K::Frame> {
        self.is_fresh = false;
        let mut values = [Some(0.0); N];
        for (value, control) in values.iter_mut().zip(&mut self.controls) {
            if let Control::Moving(wire) = control {
                *value = wire.step(dt, input.clone());
            }
        }
        let fixed = self.fixed();
        run_one_apart(&mut self.kernel, dt, fixed, values, frame)
    }

    /// Processes the values of `frames` in place. The parameters get one of `inputs` for each.
    pub fn block(&mut self, dt: Time, inputs: &[I], frames: &mut Block<K::Frame>) {
        if !inputs.is_empty() {
            self.is_fresh = false;
            // Not `[const { … }; N]`, which would clear them all.
            let mut blocks: [_; N] = array::from_fn(|_| Block::new());
            let fixed = self.fixed();
            run_controls(&mut self.controls, dt, inputs, &mut blocks);
            run_block(&mut self.kernel, dt, fixed, blocks.each_ref(), frames);
        }
    }

    pub fn facts(&self, input: TypeId, is_source: bool) -> Facts {
        Facts {
            name: self.names.0,
            kernel: TypeId::of::<K>(),
            types: [input, TypeId::of::<K::Frame>()],
            is_source,
            rings: K::RINGS,
            nature: K::NATURE,
            has_lane: K::has_lane(self.fixed()),
            memory: self.kernel.memory(),
            fixed: self.fixed().into(),
            is_fresh: self.is_fresh,
        }
    }

    pub fn moving(&mut self) -> Vec<Child<'_>> {
        let controls = self.controls.iter_mut();
        controls
            .filter_map(|control| match control {
                Control::Fixed(_) => None,
                Control::Moving(wire) => Some(wire as Child),
            })
            .collect()
    }

    pub fn is_random(&self) -> bool {
        let mut setup = Setup::default();
        self.kernel.clone().start(&mut setup);
        setup.random() != Setup::default().random()
    }

    /// A copy of its kernel, without the wires of its parameters.
    pub fn detached(&self) -> Box<dyn Stage<K::Frame>> {
        Box::new(Detached {
            kernel: self.kernel.clone(),
            fixed: self.fixed(),
            has_ended: false,
        })
    }

    pub fn describe(&self) -> Description {
        let (name, parameters) = self.names;
        let controls = parameters.iter().zip(&self.controls);
        controls.fold(
            self.kernel.describe(Description::new(name)),
            |node, (name, control)| match control {
                Control::Fixed(value) => node.parameter(name, value),
                Control::Moving(wire) => node.parameter(name, format_args!("<wire>")).child(wire),
            },
        )
    }

    #[inline]
    fn fixed(&self) -> [Option<f64>; N] {
        array::from_fn(|index| self.controls[index].number())
    }
}

struct Detached<K, const N: usize> {
    kernel: K,
    fixed: [Option<f64>; N],
    has_ended: bool,
}

wirework::clone_in_place!([K: Clone, const N: usize] Detached<K, N> { kernel, fixed, has_ended });

impl<K, const N: usize> Detached<K, N> {
    /// The block of each parameter. That of a number is empty.
    #[inline]
    fn blocks<'a>(&self, controls: &dyn Fn(usize) -> &'a Block<f32>) -> [&'a Block<f32>; N] {
        static EMPTY: Block<f32> = Block::new();
        let (mut blocks, mut moving) = ([&EMPTY; N], 0);
        for (block, fixed) in blocks.iter_mut().zip(self.fixed) {
            if fixed.is_none() {
                *block = controls(moving);
                moving += 1;
            }
        }
        blocks
    }
}

impl<K: Kernel<N>, const N: usize> Stage<K::Frame> for Detached<K, N> {
    fn start(&mut self, setup: &mut Setup) {
        self.kernel.start(setup);
    }

    fn run<'a>(
        &mut self,
        dt: Time,
        controls: &dyn Fn(usize) -> &'a Block<f32>,
        frames: &mut Block<K::Frame>,
    ) {
        if !frames.values().is_empty() {
            let blocks = self.blocks(controls);
            self.has_ended |= run_block(&mut self.kernel, dt, self.fixed, blocks, frames);
        }
    }

    fn run_up_to_lane<'a>(
        &'a mut self,
        dt: Time,
        controls: &dyn Fn(usize) -> &'a Block<f32>,
        frames: &'a mut Block<K::Frame>,
    ) -> Option<Lane<'a>> {
        let (blocks, len) = (self.blocks(controls), frames.values().len());
        let settings = settings(self.fixed, blocks.map(Block::values));
        let has_lane = K::has_lane(self.fixed)
            && len > 0
            && blocks.iter().all(|block| !block.steps().has_gaps())
            && settings.iter().all(|setting| setting.is_finite())
            && self.kernel.has_lane_now(dt, settings, len);
        if !has_lane {
            self.run(dt, controls, frames);
            return None;
        }
        let samples: &mut Block<f32> = (frames as &mut dyn Any).downcast_mut()?;
        self.kernel.lane(dt, settings, samples.values_mut())
    }

    fn has_ended(&self, input_has_ended: bool) -> bool {
        self.has_ended || input_has_ended
    }

    fn copy(&self) -> Box<dyn Stage<K::Frame>> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, source: &dyn Any) -> bool {
        let source = source.downcast_ref();
        source.map(|source| self.clone_from(source)).is_some()
    }
}

// What follows is apart from the driver, so that it is compiled once for each input or for each
// kernel, and not for each pair.

/// Fills the blocks of the parameters that move.
fn run_controls<I: Clone + 'static>(
    controls: &mut [Control<I>],
    dt: Time,
    inputs: &[I],
    blocks: &mut [Block<f32>],
) {
    for (control, block) in controls.iter_mut().zip(blocks) {
        if let Control::Moving(wire) = control {
            let mut input = Block::new();
            input.fill_from(Steps::all(inputs.len()), inputs);
            wire.block(dt, &mut input, block);
        }
    }
}

/// Says whether the kernel was seen to end.
#[inline(never)]
fn run_block<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    fixed: [Option<f64>; N],
    blocks: [&Block<f32>; N],
    frames: &mut Block<K::Frame>,
) -> bool {
    if blocks.iter().any(|block| block.steps().has_gaps()) {
        retain_singly(blocks, frames, &mut |values, frame| {
            run_one_apart(kernel, dt, fixed, values, frame)
        });
        return false;
    }
    let settings = settings(fixed, array::from_fn(|index| blocks[index].values()));
    let values = frames.values_mut();
    let produced = if const { K::VECTORISES } {
        vectorised!(simd => kernel.run::<_, MAX_BLOCK>(simd, dt, settings, values))
    } else {
        kernel.run::<_, 1>(baseline(), dt, settings, values)
    };
    let has_ended = produced < values.len();
    frames.retain_range(0..produced);
    has_ended
}

fn retain_singly<F: Copy, const N: usize>(
    blocks: [&Block<f32>; N],
    frames: &mut Block<F>,
    run: &mut dyn FnMut([Option<f32>; N], F) -> Option<F>,
) {
    let mut blocks = blocks.map(Block::iter);
    frames.retain(|frame| {
        // A fixed parameter's block is empty.
        let values = blocks
            .each_mut()
            .map(|block| block.next().unwrap_or(Some(&0.0)).copied());
        run(values, *frame).map(|made| *frame = made).is_some()
    });
}

#[inline(never)]
fn run_one_apart<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    fixed: [Option<f64>; N],
    values: [Option<f32>; N],
    frame: K::Frame,
) -> Option<K::Frame> {
    run_one(kernel, dt, fixed, values, frame)
}

/// While a parameter inhibits, the kernel sleeps.
#[inline(always)]
fn run_one<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    fixed: [Option<f64>; N],
    values: [Option<f32>; N],
    mut frame: K::Frame,
) -> Option<K::Frame> {
    if values.iter().any(Option::is_none) {
        return None;
    }
    let settings = settings(fixed, array::from_fn(|index| values[index].as_slice()));
    let produced = kernel.run::<_, 1>(baseline(), dt, settings, slice::from_mut(&mut frame));
    (produced == 1).then_some(frame)
}

#[inline]
fn settings<const N: usize>(fixed: [Option<f64>; N], moving: [&[f32]; N]) -> [Setting<'_>; N] {
    array::from_fn(|index| fixed[index].map_or(Setting::Moving(moving[index]), Setting::Fixed))
}
