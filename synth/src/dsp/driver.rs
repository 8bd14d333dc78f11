use std::{array, slice};

use fearless_simd::Fallback;
use wirework::{Block, Description, MAX_BLOCK, Setup, Steps, Time};

use super::simd::vectorised;
use super::{Kernel, Setting};
use crate::param::Control;

/// A wire's name, and those of its parameters.
pub type Names<const N: usize> = &'static (&'static str, [&'static str; N]);

/// A kernel and its parameters, whose wires take an input of `I`.
pub struct Driver<K, I, const N: usize> {
    pub names: Names<N>,
    pub kernel: K,
    pub controls: [Control<I>; N],
}

wirework::clone_in_place!([K: Clone, I: 'static, const N: usize] Driver<K, I, N> { names, kernel, controls });

impl<K: Kernel<N>, I: Clone + 'static, const N: usize> Driver<K, I, N> {
    pub fn start(&mut self, setup: &mut Setup) {
        for control in &mut self.controls {
            if let Control::Moving(wire) = control {
                wire.start(setup);
            }
        }
        self.kernel.start(setup);
    }

    #[inline]
    pub fn step(&mut self, dt: Time, input: &I, frame: K::Frame) -> Option<K::Frame> {
        let values = self.controls.each_mut().map(|control| match control {
            Control::Fixed(_) => Some(0.0),
            Control::Moving(wire) => wire.step(dt, input.clone()),
        });
        let fixed = self.fixed();
        run_one(&mut self.kernel, dt, fixed, values, frame)
    }

    /// Processes the values of `frames` in place. The parameters get one of `inputs` for each.
    pub fn block(&mut self, dt: Time, inputs: &[I], frames: &mut Block<K::Frame>) {
        if !inputs.is_empty() {
            // Not `[const { … }; N]`, which would clear them all.
            let (fixed, mut lanes) = (self.fixed(), array::from_fn(|_| Block::new()));
            run_controls(&mut self.controls, dt, inputs, &mut lanes);
            run_block(&mut self.kernel, dt, fixed, &mut lanes, frames);
        }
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
        array::from_fn(|index| match self.controls[index] {
            Control::Fixed(value) => Some(value),
            Control::Moving(_) => None,
        })
    }
}

// What follows is apart from the driver, so that it is compiled once for each input or for each
// kernel, and not for each pair.

/// Fills the lanes of the parameters that move.
fn run_controls<I: Clone + 'static>(
    controls: &mut [Control<I>],
    dt: Time,
    inputs: &[I],
    lanes: &mut [Block<f32>],
) {
    for (control, lane) in controls.iter_mut().zip(lanes) {
        if let Control::Moving(wire) = control {
            let mut input = Block::new();
            input.fill_from(Steps::all(inputs.len()), inputs);
            wire.block(dt, &mut input, lane);
        }
    }
}

#[inline(never)]
fn run_block<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    fixed: [Option<f64>; N],
    lanes: &mut [Block<f32>; N],
    frames: &mut Block<K::Frame>,
) {
    if lanes.iter().any(|lane| lane.steps().has_gaps()) {
        return retain_singly(lanes, frames, &mut |values, frame| {
            run_one(kernel, dt, fixed, values, frame)
        });
    }
    let settings = settings(fixed, array::from_fn(|index| lanes[index].values()));
    let values = frames.values_mut();
    let produced = if const { K::VECTORISES } {
        vectorised!(simd => kernel.run::<_, MAX_BLOCK>(simd, dt, settings, values))
    } else {
        kernel.run::<_, 1>(Fallback::new(), dt, settings, values)
    };
    frames.retain_range(0..produced);
}

fn retain_singly<F: Copy, const N: usize>(
    lanes: &mut [Block<f32>; N],
    frames: &mut Block<F>,
    run: &mut dyn FnMut([Option<f32>; N], F) -> Option<F>,
) {
    let mut lanes = lanes.each_mut().map(Block::drain);
    frames.retain(|frame| {
        // A fixed parameter's lane is empty.
        let values = lanes
            .each_mut()
            .map(|lane| lane.next().unwrap_or(Some(0.0)));
        run(values, *frame).map(|made| *frame = made).is_some()
    });
}

/// While a parameter inhibits, the kernel sleeps.
#[inline(never)]
fn run_one<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    fixed: [Option<f64>; N],
    values: [Option<f32>; N],
    mut frame: K::Frame,
) -> Option<K::Frame> {
    if values.contains(&None) {
        return None;
    }
    let settings = settings(fixed, array::from_fn(|index| values[index].as_slice()));
    let produced = kernel.run::<_, 1>(Fallback::new(), dt, settings, slice::from_mut(&mut frame));
    (produced == 1).then_some(frame)
}

#[inline]
fn settings<const N: usize>(fixed: [Option<f64>; N], moving: [&[f32]; N]) -> [Setting<'_>; N] {
    array::from_fn(|index| fixed[index].map_or(Setting::Moving(moving[index]), Setting::Fixed))
}
