use std::{array, slice};

use fearless_simd::{Fallback, Level, dispatch};
use wirework::{Block, Description, MAX_BLOCK, Setup, Steps, Time};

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
    pub fn step(&mut self, dt: Time, input: &I, mut frame: K::Frame) -> Option<K::Frame> {
        let values = self.controls.each_mut().map(|control| match control {
            Control::Fixed(_) => Some(0.0),
            Control::Moving(wire) => wire.step(dt, input.clone()),
        });
        self.run_one(dt, values, &mut frame).then_some(frame)
    }

    /// Processes the values of `frames` in place. The parameters get one of `inputs` for each.
    pub fn block(&mut self, dt: Time, inputs: &[I], frames: &mut Block<K::Frame>) {
        if inputs.is_empty() {
            return;
        }
        let mut lanes = [const { Block::new() }; N];
        for (control, lane) in self.controls.iter_mut().zip(&mut lanes) {
            if let Control::Moving(wire) = control {
                let mut input = Block::new();
                input.fill_from(Steps::all(inputs.len()), inputs);
                wire.block(dt, &mut input, lane);
            }
        }
        if lanes.iter().any(|lane| lane.steps().has_gaps()) {
            // A fixed parameter's lane is empty.
            let mut lanes = lanes.each_mut().map(Block::drain);
            frames.retain(|frame| {
                let values = lanes
                    .each_mut()
                    .map(|lane| lane.next().unwrap_or(Some(0.0)));
                self.run_one(dt, values, frame)
            });
        } else {
            let settings = self.settings(lanes.each_ref().map(Block::values));
            let produced = run_vectorised(&mut self.kernel, dt, settings, frames.values_mut());
            frames.retain_range(0..produced);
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

    /// Whether the frame was produced. While a parameter inhibits, the kernel sleeps.
    #[inline]
    fn run_one(&mut self, dt: Time, values: [Option<f32>; N], frame: &mut K::Frame) -> bool {
        if values.contains(&None) {
            return false;
        }
        let values = values.map(Option::unwrap_or_default);
        let settings = self.settings(values.each_ref().map(slice::from_ref));
        self.kernel
            .run::<_, 1>(Fallback::new(), dt, settings, slice::from_mut(frame))
            == 1
    }

    #[inline]
    fn settings<'a>(&self, moving: [&'a [f32]; N]) -> [Setting<'a>; N] {
        array::from_fn(|index| match self.controls[index] {
            Control::Fixed(value) => Setting::Fixed(value),
            Control::Moving(_) => Setting::Moving(moving[index]),
        })
    }
}

/// Apart from the driver, so that it is compiled once for a kernel whatever its input.
fn run_vectorised<K: Kernel<N>, const N: usize>(
    kernel: &mut K,
    dt: Time,
    settings: [Setting<'_>; N],
    frames: &mut [K::Frame],
) -> usize {
    if const { !K::VECTORISES } {
        return kernel.run::<_, 1>(Fallback::new(), dt, settings, frames);
    }
    dispatch!(Level::new(), simd => kernel.run::<_, MAX_BLOCK>(simd, dt, settings, frames))
}
