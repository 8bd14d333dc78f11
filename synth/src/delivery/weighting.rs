//! The K-weighting of ITU-R BS.1770, and the energy of what comes through it.
//!
//! Its filters soon forget, so eight stretches of a sound take a lane each, and each is led into by
//! the end of the one before.

use std::f64::consts::PI;
use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::SampleRate;
use crate::dsp::simd::{transposed, vectorised};
use crate::processors::filter::response::{Coefficients, Highpass, Response, Shelf, State};

/// How many stretches are weighed at once. Each is two quarters of a block.
pub const STRETCHES: usize = 8;

pub struct Weighting {
    filters: [Coefficients; 2],
    /// What their output's energy is multiplied by.
    scale: f64,
    /// The samples in a quarter of a block.
    pub quarter: usize,
    /// The samples in 40 ms, after which the filters have forgotten all but a thousandth.
    pub lead_in: usize,
}

impl Weighting {
    pub fn new(rate: SampleRate) -> Self {
        // The standard gives coefficients at 48 kHz. These are the analogue filters that they come from.
        let (shelf_hz, shelf_q, shelf_db, cut_hz, cut_q) =
            (1681.9745, 0.707_175_2, 3.999_844, 38.135_47, 0.500_327);
        let hz = f64::from(rate.hz());
        let warped = |corner: f64| libm::tan(PI * corner / hz);
        // Its shelf is named by the poles' frequency, and ours by the middle of the slope.
        let middle = libm::atan(warped(shelf_hz) / libm::exp10(shelf_db / 80.0)) * hz / PI;
        let designs = [
            Shelf::<true>::design([middle, shelf_q, shelf_db].map(|value| value as f32)),
            Highpass::design([cut_hz as f32, cut_q as f32]),
        ];
        // Its high-pass is not scaled to a gain of 1.
        let gain = 1.0 + warped(cut_hz) / cut_q + warped(cut_hz) * warped(cut_hz);
        Self {
            filters: designs.map(|design| Coefficients::new(design, hz.recip() as f32)),
            scale: gain * gain,
            quarter: (rate.hz() as usize + 5) / 10,
            lead_in: rate.hz() as usize / 25,
        }
    }

    /// How many samples it takes at once: a lead-in, and then the stretches.
    pub fn batch(&self) -> usize {
        self.lead_in + STRETCHES * 2 * self.quarter
    }

    /// Adds the energy of each quarter of a batch.
    pub fn add_energies(&self, batch: &[f32], energies: &mut [[f64; 2]; STRETCHES]) {
        let (first, second) = (self.lead_in, self.lead_in + self.quarter);
        let found = vectorised!(simd => {
            let states = &mut [[f32x8::splat(simd, 0.0); 2]; 2];
            let mut found = [[0.0; STRETCHES]; 3];
            for (found, part) in found.iter_mut().zip([0..first, first..second, second..second + self.quarter]) {
                *found = self.energy(simd, states, batch, part);
            }
            found
        });
        for (quarter, found) in found[1..].iter().enumerate() {
            for (energies, &energy) in energies.iter_mut().zip(found) {
                energies[quarter] += f64::from(energy) * self.scale;
            }
        }
    }

    /// That of the same part of each stretch, counted from the start of its lead-in.
    #[inline(always)]
    fn energy<S: Simd>(
        &self,
        simd: S,
        states: &mut [State<f32x8<S>>; 2],
        batch: &[f32],
        part: Range<usize>,
    ) -> [f32; STRETCHES] {
        let parts: [_; STRETCHES] = std::array::from_fn(|stretch| {
            batch[stretch * 2 * self.quarter..][part.clone()].as_chunks::<8>()
        });
        let shelf = Coefficients::from_fn(
            #[inline(always)]
            |at| f32x8::splat(simd, self.filters[0].0[at]),
        );
        let cut = Coefficients::from_fn(
            #[inline(always)]
            |at| f32x8::splat(simd, self.filters[1].0[at]),
        );
        let ([mut of_shelf, mut of_cut], mut energy) = (*states, f32x8::splat(simd, 0.0));
        for tile in 0..part.len() / 8 {
            if tile % 8 == 0 {
                (of_shelf, of_cut) = (settled(simd, of_shelf), settled(simd, of_cut));
            }
            for samples in transposed(
                simd,
                #[inline(always)]
                |stretch| &parts[stretch].0[tile],
            ) {
                let weighted = cut.step(
                    &mut of_cut,
                    shelf.step(&mut of_shelf, f32x8::load_array(simd, samples)),
                );
                energy += weighted * weighted;
            }
        }
        for index in 0..part.len() % 8 {
            let samples = f32x8::from_fn(simd, |stretch| parts[stretch].1[index]);
            let weighted = cut.step(&mut of_cut, shelf.step(&mut of_shelf, samples));
            energy += weighted * weighted;
        }
        *states = [of_shelf, of_cut];
        energy.to_array()
    }
}

/// Silences what has died away, before it or its square reaches the slow denormal numbers.
#[inline(always)]
fn settled<S: Simd>(simd: S, [band, low]: State<f32x8<S>>) -> State<f32x8<S>> {
    let zero = f32x8::splat(simd, 0.0);
    [
        band.abs().simd_lt(1e-12).select(zero, band),
        low.abs().simd_lt(1e-12).select(zero, low),
    ]
}
