//! The plan of a filter whose parameters are numbers, which is the same for every group.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::groups::{GROUP, Plan};
use super::response::{Coefficients, Drifts};

#[derive(Clone)]
pub struct Fixed {
    pub coefficients: Coefficients,
    weights: [[f32; 2]; GROUP],
    drifts: Drifts,
}

impl Fixed {
    pub fn new(coefficients: Coefficients) -> Self {
        let mut drifts = Drifts::default();
        let weights = std::array::from_fn(|_| coefficients.drift(&mut drifts, 0.0, -1.0));
        Self {
            coefficients,
            weights,
            drifts,
        }
    }
}

impl Plan for Fixed {
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, position: usize) -> (Coefficients<f32x16<S>>, [f32x16<S>; 2]) {
        let [band, low] = self.weights[position];
        let coefficients = Coefficients::from_fn(
            #[inline(always)]
            |index| f32x16::splat(simd, self.coefficients.0[index]),
        );
        (
            coefficients,
            [f32x16::splat(simd, band), f32x16::splat(simd, low)],
        )
    }

    #[inline(always)]
    fn drifts(&self, _: usize) -> Drifts {
        self.drifts
    }
}
