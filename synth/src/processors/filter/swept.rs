use std::array;

use wirework::Time;

use super::response::{Coefficients, Response};
use super::state::{State, settle};
use crate::Frame;
use crate::dsp::Setting;

/// Runs a filter whose parameters move: first every sample's coefficients, which vectorises,
/// and then the recursion, which cannot.
#[inline(always)]
pub fn run<R: Response<N>, F: Frame, const N: usize, const MAX: usize>(
    dt: Time,
    settings: [Setting<'_>; N],
    states: &mut [State; 2],
    frames: &mut [F],
) {
    let (dt, len) = (dt.as_secs() as f32, frames.len().min(MAX));
    let mut parameters = [[0.0; MAX]; N];
    for (values, setting) in parameters.iter_mut().zip(settings) {
        *values = setting.spread();
    }
    let mut columns = [[0.0; MAX]; 6];
    for index in 0..len {
        let design = R::design(array::from_fn(|parameter| parameters[parameter][index]));
        for (column, value) in columns.iter_mut().zip(Coefficients::new(design, dt).0) {
            column[index] = value;
        }
    }

    let mut local = *states;
    for (index, frame) in frames[..len].iter_mut().enumerate() {
        let coefficients = Coefficients(array::from_fn(|column| columns[column][index]));
        for (channel, state) in local.iter_mut().enumerate().take(F::CHANNELS) {
            let sample = frame.channel(channel);
            *sample = coefficients.step(state, *sample);
            settle(state);
        }
    }
    *states = local;
}
