//! Choosing vector instructions, and what the optimiser does not find by itself.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

/// The instruction set to use, if this processor has it. There is one for each architecture,
/// since each is another copy of every kernel to compile.
#[inline]
pub fn best() -> Option<impl Simd> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return fearless_simd::Level::new().as_avx2();
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::new().as_neon();
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return fearless_simd::Level::new().as_wasm_simd128();
    #[cfg(not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    None::<fearless_simd::Fallback>
}

/// Evaluates `$body` in code that is compiled for the [`best`] instruction set.
macro_rules! vectorised {
    ($simd:pat => $body:expr) => {
        match $crate::dsp::simd::best() {
            Some(token) => fearless_simd::Simd::vectorize(
                token,
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            ),
            None => {
                let $simd = fearless_simd::Fallback::new();
                $body
            }
        }
    };
}
pub(crate) use vectorised;

/// The side of a [`Square`].
pub const SIDE: usize = 16;

/// A whole block of samples, in rows.
pub type Square = [[f32; SIDE]; SIDE];

/// Writes the rows of `from` as the columns of `to`.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, from: &Square, to: &mut Square) {
    // Shuffles are quick within four lanes, so a vector holds a row of two four-by-four tiles.
    for half in 0..2 {
        for quarter in 0..4 {
            let rows = &from[8 * half..][..8];
            let (a, b) = (
                two_rows(simd, rows, 0, quarter),
                two_rows(simd, rows, 1, quarter),
            );
            let (c, d) = (
                two_rows(simd, rows, 2, quarter),
                two_rows(simd, rows, 3, quarter),
            );
            let ([ac_low, ac_high], [bd_low, bd_high]) = (zip_fours(a, c), zip_fours(b, d));
            let columns = [zip_fours(ac_low, bd_low), zip_fours(ac_high, bd_high)];
            for (index, column) in columns.as_flattened().iter().enumerate() {
                column.store_array(&mut to[4 * quarter + index].as_chunks_mut().0[half]);
            }
        }
    }
}

/// A quarter of one row, and of the fourth after it.
#[inline(always)]
fn two_rows<S: Simd>(simd: S, rows: &[[f32; SIDE]], row: usize, quarter: usize) -> f32x8<S> {
    f32x4::load_array_ref(simd, &rows[row].as_chunks().0[quarter]).combine(f32x4::load_array_ref(
        simd,
        &rows[row + 4].as_chunks().0[quarter],
    ))
}

/// Interleaves two vectors, each half by itself.
#[inline(always)]
fn zip_fours<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    // Given the portable form, the optimiser works on the halves apart.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let wide = |vector: f32x8<S>| f32x8::load_array(avx2, vector.to_array()).into();
        let back = |vector| f32x8::load_array(a.simd, f32x8::simd_from(avx2, vector).to_array());
        let [low, high] = avx2::zip_fours(avx2, wide(a), wide(b));
        return [back(low), back(high)];
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    [
        a0.zip_low(b0).combine(a1.zip_low(b1)),
        a0.zip_high(b0).combine(a1.zip_high(b1)),
    ]
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn zip_fours(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
            [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
        }
    );
}

/// Whether two slices hold the same bits. Unlike `==`, it vectorises, and tells 0 from -0.
#[inline(always)]
pub fn same_bits(a: &[f32], b: &[f32]) -> bool {
    let differences = a.iter().zip(b).map(|(a, b)| a.to_bits() ^ b.to_bits());
    a.len() == b.len() && differences.fold(0, |all, bits| all | bits) == 0
}

/// Scratch memory in which no vector straddles two cache lines.
#[repr(align(64))]
pub struct Aligned<T>(pub T);
