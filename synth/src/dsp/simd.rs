//! Choosing vector instructions, and what the optimiser does not find by itself.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x8};

/// The instruction set that every processor of this architecture has.
#[inline(always)]
pub fn baseline() -> impl Simd {
    #[cfg(target_feature = "sse2")]
    let token = Level::baseline().as_sse2();
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    let token = Level::baseline().as_neon();
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let token = Level::baseline().as_wasm_simd128();
    #[cfg(not(any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    let token = Level::baseline()
        .is_fallback()
        .then(fearless_simd::Fallback::new);
    token.expect("the program is compiled for it")
}

/// The instruction set to use, if this processor has it. There is at most one beside the
/// [`baseline`], since each is another copy of every kernel to compile.
#[inline]
pub fn best() -> Option<impl Simd> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return Level::new().as_avx2();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    Some(baseline())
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
                let $simd = $crate::dsp::simd::baseline();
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

/// Eight samples of eight things.
pub type Tile = [[f32; 8]; 8];

/// Writes the rows of `from` as the columns of `to`.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, from: &Square, to: &mut Square) {
    for half in 0..2 {
        for quarter in 0..4 {
            let columns = four_columns(
                simd,
                #[inline(always)]
                |row| &from[8 * half + row].as_chunks().0[quarter],
            );
            for (index, column) in columns.iter().enumerate() {
                column.store_array(&mut to[4 * quarter + index].as_chunks_mut().0[half]);
            }
        }
    }
}

/// The columns of the eight rows that `row` gives.
#[inline(always)]
pub fn transposed<'a, S: Simd>(simd: S, row: impl Fn(usize) -> &'a [f32; 8]) -> Tile {
    let mut tile = Tile::default();
    for half in 0..2 {
        let columns = four_columns(
            simd,
            #[inline(always)]
            |index| &row(index).as_chunks().0[half],
        );
        for (index, column) in columns.iter().enumerate() {
            column.store_array(&mut tile[4 * half + index]);
        }
    }
    tile
}

/// The columns of eight rows of four.
#[inline(always)]
fn four_columns<'a, S: Simd>(simd: S, row: impl Fn(usize) -> &'a [f32; 4]) -> [f32x8<S>; 4] {
    let (a, b) = (two_rows(simd, &row, 0), two_rows(simd, &row, 1));
    let (c, d) = (two_rows(simd, &row, 2), two_rows(simd, &row, 3));
    let ([ac_low, ac_high], [bd_low, bd_high]) = (zip_fours(a, c), zip_fours(b, d));
    let ([first, second], [third, fourth]) =
        (zip_fours(ac_low, bd_low), zip_fours(ac_high, bd_high));
    [first, second, third, fourth]
}

/// Shuffles are quick within four lanes, so a vector holds one row and the fourth after it.
#[inline(always)]
fn two_rows<'a, S: Simd>(simd: S, row: &impl Fn(usize) -> &'a [f32; 4], index: usize) -> f32x8<S> {
    f32x4::load_array_ref(simd, row(index)).combine(f32x4::load_array_ref(simd, row(index + 4)))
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
