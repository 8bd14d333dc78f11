//! The recursion of a filter, in a form that vectorises.
//!
//! Samples come in groups of sixteen. A filter is linear, so its output is its response to the
//! group's inputs from rest, plus a weighted sum of the state in which the group began. The first
//! part depends on no other group, so sixteen groups take a lane each, and only their starting
//! states are found in turn. Single samples add up the same terms, and so give the same bits.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::response::{Coefficients, Drifts, State};
use crate::AudioFrame;
use crate::dsp::simd::{Aligned, SIDE, Square, transpose};

/// The samples in a group.
pub const GROUP: usize = SIDE;

/// All that whole groups need and that does not depend on the sound, with a lane for each group.
pub trait Plan {
    /// The coefficients at a position in the group, and the output's weights for the starting state.
    fn at<S: Simd>(&self, simd: S, position: usize) -> (Coefficients<f32x16<S>>, [f32x16<S>; 2]);
    /// The drifts at the end of one group.
    fn drifts(&self, group: usize) -> Drifts;
}

/// What a filter remembers.
#[derive(Clone, Default)]
pub struct Memory {
    /// Each channel's state when the group began.
    starts: [State; 2],
    /// Each channel's response to the group's inputs so far.
    forced: [State; 2],
    drifts: Drifts,
    filled: usize,
}

impl Memory {
    /// Splits frames into those to take singly, whole groups, and the rest.
    #[inline(always)]
    pub fn split<'a, F>(&self, frames: &'a mut [F]) -> [&'a mut [F]; 3] {
        let head = frames.len().min((GROUP - self.filled) % GROUP);
        let (head, rest) = frames.split_at_mut(head);
        // Sixteen lanes cost about as much as two groups taken singly.
        let (groups, tail) = rest.split_at_mut(match rest.len() / GROUP {
            ..2 => 0,
            groups => groups * GROUP,
        });
        [head, groups, tail]
    }

    /// The state in which a channel's next whole group begins.
    #[inline(always)]
    pub fn start_of(&mut self, channel: usize) -> &mut State {
        &mut self.starts[channel]
    }

    /// Filters one frame.
    #[inline(always)]
    pub fn step<F: AudioFrame>(&mut self, coefficients: Coefficients, frame: &mut F) {
        let weights = coefficients.drift(&mut self.drifts, 0.0, -1.0);
        for channel in 0..F::CHANNELS {
            let sample = frame.channel(channel);
            let [band, low] = self.starts[channel];
            let forced = coefficients.step(&mut self.forced[channel], *sample);
            *sample = forced + (weights[0] * band + weights[1] * low);
        }
        self.filled += 1;
        if self.filled == GROUP {
            let mut starts = self.starts;
            for (start, forced) in starts.iter_mut().zip(self.forced).take(F::CHANNELS) {
                *start = next_start(*start, forced, self.drifts);
            }
            *self = Self {
                starts,
                ..Self::default()
            };
        }
    }
}

/// Has `filter` work on each channel of whole groups.
#[inline(always)]
pub fn by_channel<S: Simd, F: AudioFrame>(
    simd: S,
    groups: &mut [F],
    mut filter: impl FnMut(usize, &mut [f32]),
) {
    if groups.is_empty() {
        return;
    }
    simd.vectorize(
        #[inline(always)]
        || {
            F::with_channels(groups, &mut filter);
        },
    );
}

/// Runs whole groups through each filter in turn. Not inlined, so that every response shares it.
#[inline(never)]
pub fn run_channel<'a, S: Simd, P: Plan + 'a>(
    simd: S,
    filters: impl Iterator<Item = (&'a P, &'a mut State)>,
    samples: &mut [f32],
) {
    let (rows, _) = samples.as_chunks_mut::<GROUP>();
    let groups = rows.len();
    let run = |square: &mut Square| {
        simd.vectorize(
            #[inline(always)]
            || {
                // Turned on its side, a row holds one position of every group, so one vector step
                // moves all sixteen on by a sample.
                let Aligned(lanes) = &mut Aligned(Square::default());
                transpose(simd, square, lanes);
                for (plan, start) in filters {
                    run_lanes(simd, plan, start, lanes, groups);
                }
                transpose(simd, lanes, square);
            },
        );
    };
    match <&mut Square>::try_from(&mut *rows) {
        Ok(square) => run(square),
        Err(_) => {
            let mut square = Square::default();
            square[..groups].copy_from_slice(rows);
            run(&mut square);
            rows.copy_from_slice(&square[..groups]);
        }
    }
}

#[inline(always)]
fn run_lanes<S: Simd>(
    simd: S,
    plan: &impl Plan,
    start: &mut State,
    lanes: &mut Square,
    groups: usize,
) {
    // First, each group's response from rest.
    let mut forced = [f32x16::splat(simd, 0.0); 2];
    for (position, samples) in lanes.iter_mut().enumerate() {
        let (coefficients, _) = plan.at(simd, position);
        let inputs = f32x16::load_array_ref(simd, samples);
        coefficients.step(&mut forced, inputs).store_array(samples);
    }

    // Then the state in which each group begins. Only this part must go in order.
    let forced = [forced[0].to_array(), forced[1].to_array()];
    let (mut starts, mut state) = ([[0.0; SIDE]; 2], *start);
    for group in 0..groups.min(SIDE) {
        [starts[0][group], starts[1][group]] = state;
        state = next_start(
            state,
            [forced[0][group], forced[1][group]],
            plan.drifts(group),
        );
    }
    *start = state;

    // Last, what that state adds to each sample. The brackets are as in `step`, for the same bits.
    let band = f32x16::load_array_ref(simd, &starts[0]);
    let low = f32x16::load_array_ref(simd, &starts[1]);
    for (position, samples) in lanes.iter_mut().enumerate() {
        let (_, weights) = plan.at(simd, position);
        let forced = f32x16::load_array_ref(simd, samples);
        (forced + (weights[0] * band + weights[1] * low)).store_array(samples);
    }
}

#[inline(always)]
fn next_start([band, low]: State, forced: State, [of_band, of_low]: Drifts) -> State {
    let state = [
        (band + forced[0]) + (of_band[0] * band + of_low[0] * low),
        (low + forced[1]) + (of_band[1] * band + of_low[1] * low),
    ];
    // A state that has died away is silenced before it reaches the slow denormal numbers.
    if state[0].abs() + state[1].abs() < 1e-20 {
        return silence();
    }
    state
}

/// Keeps the test a branch. As a selection, it would lengthen the path from state to state.
#[cold]
#[inline(never)]
fn silence() -> State {
    std::hint::black_box([0.0; 2])
}
