//! Voices side by side, one in each lane of a vector.
//!
//! Most kernels fill a vector with the samples of one voice. One in which each sample waits for the
//! last cannot, and is run for several voices at once.

use std::any::TypeId;
use std::array;

use fearless_simd::Simd;
use wirework::Time;

use super::Setting;
use super::simd::{Tile, transposed, vectorised};

/// How many voices go together.
pub const LANES: usize = 8;
const MOST_PARAMETERS: usize = 3;

type State = [f32; 4];

/// The work of a mono kernel on one sample. Mark its functions `#[inline(always)]`.
pub trait Recurrence<const N: usize>: 'static {
    type Number: Copy + Default;
    /// What it works out from its parameters, which are finite.
    fn tune(dt: Time, values: [f64; N]) -> [Self::Number; 3];
    /// The next state, and the output.
    fn step(state: State, tuning: [Self::Number; 3], sample: f32) -> (State, f32);
}

/// One voice's block, waiting for a [`Recurrence`].
pub struct Lane<'a> {
    recurrence: TypeId,
    run: fn(Time, &mut [Lane<'_>]),
    state: &'a mut State,
    settings: [Setting<'a>; MOST_PARAMETERS],
    samples: &'a mut [f32],
}

impl<'a> Lane<'a> {
    pub fn new<R: Recurrence<N>, const N: usize>(
        state: &'a mut State,
        settings: [Setting<'a>; N],
        samples: &'a mut [f32],
    ) -> Self {
        let setting = |index| settings.get(index).copied().unwrap_or(Setting::Fixed(0.0));
        Self {
            recurrence: TypeId::of::<R>(),
            run: run_lanes::<R, N>,
            state,
            settings: array::from_fn(setting),
            samples,
        }
    }
}

/// Runs up to [`LANES`] lanes, those that are alike together.
pub fn run_all(dt: Time, lanes: &mut [Lane<'_>]) {
    let kind = |lane: &Lane| (lane.recurrence, lane.samples.len());
    lanes.sort_unstable_by_key(kind);
    for alike in lanes.chunk_by_mut(|a, b| kind(a) == kind(b)) {
        (alike[0].run)(dt, alike);
    }
}

/// For each of three numbers, a column for each voice.
type Tunings<T> = [[T; LANES]; 3];

/// The lanes all have the same number of samples.
fn run_lanes<R: Recurrence<N>, const N: usize>(dt: Time, lanes: &mut [Lane<'_>]) {
    let tiles = lanes[0].samples.len() / 8;
    vectorised!(simd => run_tiles::<_, R, N>(simd, dt, lanes, tiles));
    for lane in lanes {
        for (index, sample) in lane.samples.iter_mut().enumerate().skip(8 * tiles) {
            let values = array::from_fn(|at| lane.settings[at].at(index));
            (*lane.state, *sample) = R::step(*lane.state, R::tune(dt, values), *sample);
        }
    }
}

/// Runs so many times eight samples.
#[inline(always)]
fn run_tiles<S: Simd, R: Recurrence<N>, const N: usize>(
    simd: S,
    dt: Time,
    lanes: &mut [Lane<'_>],
    tiles: usize,
) {
    // These have a column for each voice.
    let (mut states, mut fixed) = ([[0.0; LANES]; 4], [[0.0; LANES]; N]);
    let mut is_moving = [[false; LANES]; N];
    for (column, lane) in lanes.iter().enumerate() {
        for (row, &value) in states.iter_mut().zip(&*lane.state) {
            row[column] = value;
        }
        for (index, setting) in lane.settings[..N].iter().enumerate() {
            (fixed[index][column], is_moving[index][column]) = (setting.at(0), !setting.is_fixed());
        }
    }
    let moves = is_moving.map(|row| row.contains(&true));
    let (mut values, mut tunings) = ([fixed; 8], [tune_all::<R, N>(dt, &fixed); 8]);
    // A copy that is never indexed by a variable stays in registers.
    let mut now = states;
    for number in 0..tiles {
        if moves.contains(&true) {
            for index in (0..N).filter(|&index| moves[index]) {
                let tile = gather(simd, lanes, number, |lane| lane.settings[index].values());
                for (values, row) in values.iter_mut().zip(tile) {
                    for at in 0..LANES {
                        values[index][at] = if is_moving[index][at] {
                            row[at].into()
                        } else {
                            fixed[index][at]
                        };
                    }
                }
            }
            for (tunings, values) in tunings.iter_mut().zip(&values) {
                *tunings = tune_all::<R, N>(dt, values);
            }
        }
        let mut tile = gather(simd, lanes, number, |lane| &*lane.samples);
        for (samples, tunings) in tile.iter_mut().zip(&tunings) {
            step_all::<R, N>(&mut now, tunings, samples);
        }
        let tile = transposed(
            simd,
            #[inline(always)]
            |index| &tile[index],
        );
        for (lane, row) in lanes.iter_mut().zip(tile) {
            lane.samples.as_chunks_mut().0[number] = row;
        }
    }
    states = now;
    for (column, lane) in lanes.iter_mut().enumerate() {
        *lane.state = states.map(|row| row[column]);
    }
}

/// A row for each of eight samples. What a lane does not have is 0.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    lanes: &[Lane<'_>],
    tile: usize,
    values: impl for<'a> Fn(&'a Lane<'_>) -> &'a [f32],
) -> Tile {
    transposed(
        simd,
        #[inline(always)]
        |lane| {
            let row = lanes
                .get(lane)
                .and_then(|lane| values(lane).as_chunks().0.get(tile));
            row.unwrap_or(&[0.0; 8])
        },
    )
}

#[inline(always)]
fn tune_all<R: Recurrence<N>, const N: usize>(
    dt: Time,
    values: &[[f64; LANES]; N],
) -> Tunings<R::Number> {
    let [mut a, mut b, mut c] = [[R::Number::default(); LANES]; 3];
    for at in 0..LANES {
        let mut own = [0.0; N];
        for (value, values) in own.iter_mut().zip(values) {
            *value = values[at];
        }
        [a[at], b[at], c[at]] = R::tune(dt, own);
    }
    [a, b, c]
}

#[inline(always)]
fn step_all<R: Recurrence<N>, const N: usize>(
    [a, b, c, d]: &mut [[f32; LANES]; 4],
    [x, y, z]: &Tunings<R::Number>,
    samples: &mut [f32; LANES],
) {
    for at in 0..LANES {
        let (state, tuning) = ([a[at], b[at], c[at], d[at]], [x[at], y[at], z[at]]);
        ([a[at], b[at], c[at], d[at]], samples[at]) = R::step(state, tuning, samples[at]);
    }
}
