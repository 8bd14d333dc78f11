//! The plan of a filter whose parameters move.
//!
//! Making it costs more than using it, so each thread keeps its last. Voices that are swept alike,
//! as the notes of a chord are, then share one.

use std::any::TypeId;
use std::cell::RefCell;
use std::iter;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use wirework::{MAX_BLOCK, Time};

use super::groups::{GROUP, Memory, Plan, by_channel, run_channel};
use super::response::{Coefficients, Design, Drifts, Response};
use crate::AudioFrame;
use crate::dsp::Setting;
use crate::dsp::simd::{SIDE, Square, same_bits, transpose};

const MOST_PARAMETERS: usize = 3;
const EMPTY: Square = [[0.0; SIDE]; SIDE];

/// With `moving`, all that a plan depends on.
#[derive(PartialEq)]
struct Key {
    response: TypeId,
    dt: f32,
    /// The bits of the parameters that are numbers.
    fixed: [Option<u32>; MOST_PARAMETERS],
}

#[repr(C, align(64))]
struct Swept {
    /// A row for each group.
    moving: [Square; MOST_PARAMETERS],
    /// A lane for each group, from here on.
    coefficients: [Square; 6],
    weights: [Square; 2],
    drifts: Drifts<[f32; SIDE]>,
    key: Option<Key>,
}

thread_local! {
    static LAST: RefCell<Swept> = const {
        RefCell::new(Swept {
            moving: [EMPTY; MOST_PARAMETERS],
            coefficients: [EMPTY; 6],
            weights: [EMPTY; 2],
            drifts: [[[0.0; SIDE]; 2]; 2],
            key: None,
        })
    };
}

#[inline(never)]
pub fn run<S: Simd, R: Response<N>, F: AudioFrame, const N: usize>(
    simd: S,
    dt: Time,
    settings: [Setting<'_>; N],
    memory: &mut Memory,
    frames: &mut [F],
) {
    let [head, groups, tail] = memory.split(frames);
    let whole = head.len()..head.len() + groups.len();
    let rest = whole.end..whole.end + tail.len();
    run_singly::<R, F, N>(dt, settings, memory, head);
    if !groups.is_empty() {
        LAST.with_borrow_mut(|plan| {
            let settings = settings.map(|setting| setting.slice(whole.clone()));
            plan.prepare::<S, R, N>(simd, dt.as_secs() as f32, settings);
            by_channel(simd, groups, |channel, samples| {
                let filter = (&*plan, memory.start_of(channel));
                run_channel(simd, iter::once(filter), samples);
            });
        });
    }
    let settings = settings.map(|setting| setting.slice(rest.clone()));
    run_singly::<R, F, N>(dt, settings, memory, tail);
}

#[inline(never)]
pub fn run_singly<R: Response<N>, F: AudioFrame, const N: usize>(
    dt: Time,
    settings: [Setting<'_>; N],
    memory: &mut Memory,
    frames: &mut [F],
) {
    for (index, frame) in frames.iter_mut().enumerate() {
        let values = settings.map(|setting| setting.at(index) as f32);
        let coefficients = Coefficients::new(R::design(values), dt.as_secs() as f32);
        memory.step(coefficients, frame);
    }
}

impl Swept {
    #[inline(never)]
    fn prepare<S: Simd, R: Response<N>, const N: usize>(
        &mut self,
        simd: S,
        dt: f32,
        settings: [Setting<'_>; N],
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                if !self.adopt(TypeId::of::<R>(), dt, &settings) {
                    if settings[1..].iter().all(Setting::is_fixed) {
                        self.sweep(
                            simd,
                            dt,
                            R::design(settings.map(|setting| setting.at(0) as f32)),
                        );
                    } else {
                        self.design::<S, R, N>(simd, dt, settings);
                    }
                    self.find_weights(simd);
                }
            },
        );
    }

    /// Takes these parameters as its own, and says whether it had them already.
    #[inline(always)]
    fn adopt(&mut self, response: TypeId, dt: f32, settings: &[Setting<'_>]) -> bool {
        let (mut fixed, mut known) = ([None; MOST_PARAMETERS], true);
        for ((setting, fixed), moving) in settings.iter().zip(&mut fixed).zip(&mut self.moving) {
            match *setting {
                Setting::Fixed(value) => *fixed = Some((value as f32).to_bits()),
                Setting::Moving(values) => {
                    let kept = &mut moving.as_flattened_mut()[..values.len()];
                    if !same_bits(kept, values) {
                        kept.copy_from_slice(values);
                        known = false;
                    }
                }
            }
        }
        let key = Some(Key {
            response,
            dt,
            fixed,
        });
        std::mem::replace(&mut self.key, key) == self.key && known
    }

    /// The usual case of [`design`](Self::design), in which only the frequency moves.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, dt: f32, design: Design) {
        // The weights are not needed yet, so they hold the tangents.
        let [sines, cosines] = &mut self.weights;
        transpose(simd, &self.moving[0], sines);
        let (sines, cosines) = (sines.as_flattened_mut(), cosines.as_flattened_mut());
        for (sine, cosine) in sines.iter_mut().zip(&mut *cosines) {
            [*sine, *cosine] = design.tangent(*sine, dt);
        }
        for index in 0..MAX_BLOCK {
            let found = Coefficients::with_tangent(design, [sines[index], cosines[index]]);
            for (lanes, value) in self.coefficients.iter_mut().zip(found.0) {
                lanes.as_flattened_mut()[index] = value;
            }
        }
    }

    #[inline(always)]
    fn design<S: Simd, R: Response<N>, const N: usize>(
        &mut self,
        simd: S,
        dt: f32,
        settings: [Setting<'_>; N],
    ) {
        let mut lanes = [EMPTY; N];
        for ((lanes, setting), moving) in lanes.iter_mut().zip(settings).zip(&self.moving) {
            match setting {
                Setting::Fixed(value) => *lanes = [[value as f32; SIDE]; SIDE],
                Setting::Moving(_) => transpose(simd, moving, lanes),
            }
        }
        for index in 0..MAX_BLOCK {
            let mut values = [0.0; N];
            for (value, lanes) in values.iter_mut().zip(&lanes) {
                *value = lanes.as_flattened()[index];
            }
            let found = Coefficients::new(R::design(values), dt);
            for (lanes, value) in self.coefficients.iter_mut().zip(found.0) {
                lanes.as_flattened_mut()[index] = value;
            }
        }
    }

    #[inline(always)]
    fn find_weights<S: Simd>(&mut self, simd: S) {
        let (zero, minus_one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, -1.0));
        let mut drifts = [[zero; 2]; 2];
        for position in 0..GROUP {
            let (coefficients, _) = self.at(simd, position);
            let [band, low] = coefficients.drift(&mut drifts, zero, minus_one);
            band.store_array(&mut self.weights[0][position]);
            low.store_array(&mut self.weights[1][position]);
        }
        for (drift, kept) in drifts
            .as_flattened()
            .iter()
            .zip(self.drifts.as_flattened_mut())
        {
            drift.store_array(kept);
        }
    }
}

impl Plan for Swept {
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, position: usize) -> (Coefficients<f32x16<S>>, [f32x16<S>; 2]) {
        let coefficients = Coefficients::from_fn(
            #[inline(always)]
            |index| f32x16::load_array_ref(simd, &self.coefficients[index][position]),
        );
        let band = f32x16::load_array_ref(simd, &self.weights[0][position]);
        let low = f32x16::load_array_ref(simd, &self.weights[1][position]);
        (coefficients, [band, low])
    }

    #[inline(always)]
    fn drifts(&self, group: usize) -> Drifts {
        let [[a, b], [c, d]] = &self.drifts;
        [[a[group], b[group]], [c[group], d[group]]]
    }
}
