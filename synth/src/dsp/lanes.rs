//! Voices side by side, one in each lane of a vector.
//!
//! Most kernels fill a vector with the samples of one voice. One in which each sample waits for the
//! last cannot, so programs pause when they come to it, and it is run for several at once.

use std::any::{Any, TypeId};
use std::mem;

use arrayvec::ArrayVec;
use wirework::Time;
use wirework::outline::{Child, Outline};

use super::Setting;
use super::simd::vectorised;

/// How many voices go together.
const LANES: usize = 8;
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
            settings: std::array::from_fn(setting),
            samples,
        }
    }
}

/// The lanes all have the same number of samples.
fn run_lanes<R: Recurrence<N>, const N: usize>(dt: Time, lanes: &mut [Lane<'_>]) {
    const ROWS: usize = 32;
    // Each of these has a column for each voice.
    let (mut states, mut samples) = ([[0.0; LANES]; 4], [[0.0; LANES]; ROWS]);
    let mut tunings = [[[R::Number::default(); LANES]; 3]; ROWS];
    for (column, lane) in lanes.iter().enumerate() {
        for (row, &value) in states.iter_mut().zip(&*lane.state) {
            row[column] = value;
        }
    }
    let len = lanes[0].samples.len();
    vectorised!(_ => for start in (0..len).step_by(ROWS) {
        let range = start..len.min(start + ROWS);
        for (column, lane) in lanes.iter().enumerate().take(LANES) {
            for (row, &sample) in samples.iter_mut().zip(&lane.samples[range.clone()]) {
                row[column] = sample;
            }
            // Numbers give the same on every row.
            if start == 0 || !lane.settings.iter().all(Setting::is_fixed) {
                let tuned = tune_all::<R, N, ROWS>(dt, lane.settings.map(|setting| setting.slice(range.clone())));
                for (index, rows) in tunings.iter_mut().enumerate() {
                    for (row, tuned) in rows.iter_mut().zip(&tuned) {
                        row[column] = tuned[index];
                    }
                }
            }
        }
        for (samples, tunings) in samples[..range.len()].iter_mut().zip(&tunings) {
            step_all::<R, N>(&mut states, tunings, samples);
        }
        for (column, lane) in lanes.iter_mut().enumerate().take(LANES) {
            for (sample, row) in lane.samples[range.clone()].iter_mut().zip(&samples) {
                *sample = row[column];
            }
        }
    });
    for (column, lane) in lanes.iter_mut().enumerate() {
        *lane.state = states.map(|row| row[column]);
    }
}

#[inline(always)]
fn tune_all<R: Recurrence<N>, const N: usize, const LEN: usize>(
    dt: Time,
    settings: [Setting<'_>; MOST_PARAMETERS],
) -> [[R::Number; LEN]; 3] {
    let mut values = [[0.0; LEN]; N];
    for (values, setting) in values.iter_mut().zip(settings) {
        match setting {
            Setting::Fixed(value) => values.fill(value),
            moving => moving.zip(values, |value, given| *value = given.into()),
        }
    }
    let [mut a, mut b, mut c] = [[R::Number::default(); LEN]; 3];
    for at in 0..LEN {
        let mut own = [0.0; N];
        for (value, values) in own.iter_mut().zip(&values) {
            *value = values[at];
        }
        [a[at], b[at], c[at]] = R::tune(dt, own);
    }
    [a, b, c]
}

#[inline(always)]
fn step_all<R: Recurrence<N>, const N: usize>(
    [a, b, c, d]: &mut [[f32; LANES]; 4],
    [x, y, z]: &[[R::Number; LANES]; 3],
    samples: &mut [f32; LANES],
) {
    for at in 0..LANES {
        let (state, tuning) = ([a[at], b[at], c[at], d[at]], [x[at], y[at], z[at]]);
        ([a[at], b[at], c[at], d[at]], samples[at]) = R::step(state, tuning, samples[at]);
    }
}

/// A sound that can make its next block in stages. The call that would have made it then only fetches it.
pub trait Pausing {
    /// Begins a block of `len` steps, with no gaps.
    fn begin(&mut self, len: usize);
    /// Goes on to the next recurrence, which must be run before it is resumed, or to the end.
    fn resume(&mut self, dt: Time) -> Option<Lane<'_>>;
}

/// Makes the next block of each sound, unless there is only one.
pub fn run_together<'a>(dt: Time, len: usize, sounds: impl Iterator<Item = &'a mut dyn Pausing>) {
    let mut sounds = sounds.fuse();
    loop {
        let mut group: ArrayVec<_, LANES> = sounds.by_ref().take(LANES).collect();
        if group.len() < 2 {
            return;
        }
        group.iter_mut().for_each(|sound| sound.begin(len));
        loop {
            let lanes = group.iter_mut().filter_map(|sound| sound.resume(dt));
            let mut lanes: ArrayVec<_, LANES> = lanes.collect();
            if lanes.is_empty() {
                break;
            }
            let kind = |lane: &Lane| (lane.recurrence, lane.samples.len());
            lanes.sort_unstable_by_key(kind);
            for alike in lanes.chunk_by_mut(|a, b| kind(a) == kind(b)) {
                (alike[0].run)(dt, alike);
            }
        }
    }
}

/// The items that have these numbers, which are in rising order.
pub fn in_order<'a, T>(items: &'a mut [T], numbers: &[usize]) -> impl Iterator<Item = &'a mut T> {
    let (mut items, mut passed) = (items.iter_mut(), 0);
    numbers
        .iter()
        .filter_map(move |&number| items.nth(number - mem::replace(&mut passed, number + 1)))
}

/// Turns a node back into what it is.
type View = for<'a> fn(&'a mut dyn Any) -> Option<&'a mut dyn Pausing>;

pub fn outline_of_pausing<P: Pausing + 'static>(node: &mut P) -> Outline<'_> {
    let view: &'static View = const { &((|node| Some(node.downcast_mut::<P>()?)) as View) };
    Outline::Foreign(node, view)
}

/// What is in a box, if that can pause.
pub fn as_pausing(boxed: Child<'_>) -> Option<&mut dyn Pausing> {
    let Outline::Boxed(inside) = boxed.outline() else {
        return None;
    };
    match inside.outline() {
        Outline::Foreign(node, view) => view.downcast_ref::<View>()?(node),
        _ => None,
    }
}
