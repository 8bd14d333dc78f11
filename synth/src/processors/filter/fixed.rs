//! A filter whose parameters are numbers.
//!
//! Its samples come in groups of eight. Each output, and the state after the group, is a
//! weighted sum of the group's inputs and the state before it, so a whole group vectorises.
//! Single samples add up the same terms in the same order, and so give the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use wirework::Time;

use super::response::Coefficients;
use super::state::{State, settle};
use crate::Frame;

const GROUP: usize = 8;

/// What one input, or one part of the starting state, adds to a group's results.
#[derive(Clone, Copy, Default)]
struct Weights {
    outputs: [f32; GROUP],
    /// The change of state, padded to a vector.
    change: [f32; 4],
}

#[derive(Clone, Default)]
pub struct Fixed {
    dt: Option<Time>,
    coefficients: Coefficients,
    of_inputs: [Weights; GROUP],
    of_state: [Weights; 2],
    /// Each channel's inputs in the unfinished group.
    pending: [[f32; GROUP]; 2],
    filled: usize,
}

impl Fixed {
    #[inline(always)]
    pub fn is_tuned_for(&self, dt: Time) -> bool {
        self.dt == Some(dt)
    }

    /// Ends the unfinished group, and finds the weights by running the filter on unit impulses.
    pub fn tune(&mut self, dt: Time, coefficients: Coefficients, states: &mut [State; 2]) {
        for (state, pending) in states.iter_mut().zip(self.pending) {
            for &input in &pending[..self.filled] {
                self.coefficients.step(state, input);
            }
        }
        let precise = Coefficients(coefficients.0.map(f64::from));
        let weights = |start: [f64; 2], impulse_at: usize| {
            let mut state = start;
            let input = |index| f64::from(u8::from(index == impulse_at));
            let outputs =
                std::array::from_fn(|index| precise.step(&mut state, input(index)) as f32);
            let [band, low] = [0, 1].map(|part| (state[part] - start[part]) as f32);
            Weights {
                outputs,
                change: [band, low, 0.0, 0.0],
            }
        };
        self.of_inputs = std::array::from_fn(|index| weights([0.0; 2], index));
        self.of_state = [[1.0, 0.0], [0.0, 1.0]].map(|start| weights(start, GROUP));
        (self.dt, self.coefficients, self.filled) = (Some(dt), coefficients, 0);
    }

    #[inline(always)]
    pub fn run<S: Simd, F: Frame>(&mut self, simd: S, states: &mut [State; 2], frames: &mut [F]) {
        let (head, rest) = frames.split_at_mut(frames.len().min((GROUP - self.filled) % GROUP));
        let (groups, tail) = rest.as_chunks_mut::<GROUP>();
        self.run_singly(states, head);
        let mut local = *states;
        for group in groups {
            if !self.run_group(simd, &mut local, group) {
                *states = local;
                self.run_singly(states, group);
                local = *states;
            }
        }
        *states = local;
        self.run_singly(states, tail);
    }

    /// Refuses a group with a sample that is not finite, which the zero weights would spread to
    /// the outputs before it.
    #[inline(always)]
    fn run_group<S: Simd, F: Frame>(
        &self,
        simd: S,
        states: &mut [State; 2],
        group: &mut [F; GROUP],
    ) -> bool {
        let mut results = [(f32x8::splat(simd, 0.0), f32x4::splat(simd, 0.0)); 2];
        for (channel, (outputs, change)) in results.iter_mut().enumerate().take(F::CHANNELS) {
            let inputs: [f32; GROUP] = std::array::from_fn(|at| *group[at].channel(channel));
            for (weights, value) in self.of_inputs.iter().zip(inputs) {
                *outputs += f32x8::load_array_ref(simd, &weights.outputs) * value;
                *change += f32x4::load_array_ref(simd, &weights.change) * value;
            }
            for (weights, value) in self.of_state.iter().zip(states[channel]) {
                *outputs += f32x8::load_array_ref(simd, &weights.outputs) * value;
                *change += f32x4::load_array_ref(simd, &weights.change) * value;
            }
            if outputs[0].is_nan() {
                return false;
            }
        }
        for (channel, (outputs, change)) in results.into_iter().enumerate().take(F::CHANNELS) {
            for (frame, output) in group.iter_mut().zip(outputs.to_array()) {
                *frame.channel(channel) = output;
            }
            advance(&mut states[channel], [change[0], change[1]]);
        }
        true
    }

    #[inline]
    fn run_singly<F: Frame>(&mut self, states: &mut [State; 2], frames: &mut [F]) {
        for frame in frames {
            let at = self.filled;
            for (channel, state) in states.iter_mut().enumerate().take(F::CHANNELS) {
                self.pending[channel][at] = *frame.channel(channel);
                let inputs = self.of_inputs.iter().zip(&self.pending[channel][..=at]);
                let terms = inputs.chain(self.of_state.iter().zip(&*state));
                // Starting from +0 makes the zero terms that a whole group adds change nothing.
                let sum = |weight: &dyn Fn(&Weights) -> f32| {
                    terms
                        .clone()
                        .fold(0.0, |sum, (weights, value)| sum + weight(weights) * value)
                };
                *frame.channel(channel) = sum(&|weights| weights.outputs[at]);
                if at == GROUP - 1 {
                    let change = [0, 1].map(|part| sum(&|weights| weights.change[part]));
                    advance(state, change);
                }
            }
            self.filled = (at + 1) % GROUP;
        }
    }
}

#[inline(always)]
fn advance(state: &mut State, change: [f32; 2]) {
    *state = [state[0] + change[0], state[1] + change[1]];
    settle(state);
}
