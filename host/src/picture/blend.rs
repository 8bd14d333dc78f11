//! Puts pixels over others. Red is a pixel's lowest byte, and its colours are multiplied by its
//! opacity.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use crate::Color;

/// The pixels that are blended at once.
pub const LANES: usize = 8;
/// The tint that changes nothing.
pub const UNTINTED: u32 = u32::MAX;

/// Every other byte. With room between them, two parts of a pixel are multiplied at once.
const EVEN_BYTES: u32 = 0x00ff_00ff;

#[inline]
pub fn packed(color: Color) -> u32 {
    if color == Color::ONE {
        return UNTINTED;
    }
    let color = color.clamp(Color::ZERO, Color::ONE);
    let parts = (color * color.w).with_w(color.w) * 255.0 + 0.5;
    u32::from_le_bytes(parts.to_array().map(|part| part as u8))
}

/// A pixel times `share` 255ths.
#[inline(always)]
pub fn scaled(pixel: u32, share: u32) -> u32 {
    let even = (pixel & EVEN_BYTES) * share + 0x0080_0080;
    let odd = (pixel >> 8 & EVEN_BYTES) * share + 0x0080_0080;
    (even + (even >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
        | (odd + (odd >> 8 & EVEN_BYTES)) & !EVEN_BYTES
}

#[inline(always)]
pub fn over(top: u32, under: u32) -> u32 {
    top + scaled(under, 255 - (top >> 24))
}

/// Puts a row of pixels, times a tint, over another of the same length.
#[inline(always)]
pub fn row<S: Simd>(simd: S, under: &mut [u32], top: &[u32], tint: u32) {
    let whole = under.len() / LANES * LANES;
    let mut at = 0;
    // Plain loops, since iterators are slow in a debug build.
    while at < whole {
        lanes(simd, &mut under[at..at + LANES], &top[at..at + LANES], tint);
        at += LANES;
    }
    while at < under.len() {
        let top = if tint == UNTINTED {
            top[at]
        } else {
            tinted(top[at], tint)
        };
        under[at] = over(top, under[at]);
        at += 1;
    }
}

/// As [`row`], for just [`LANES`] pixels.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S, under: &mut [u32], top: &[u32], tint: u32) {
    let mut top = u32x8::from_slice(simd, top);
    if tint != UNTINTED {
        let [even, odd] = [tint & EVEN_BYTES, tint >> 8 & EVEN_BYTES];
        top = times(top, u32x8::splat(simd, even), u32x8::splat(simd, odd));
    }
    let clearness = !top >> 24;
    let shares = clearness | clearness << 16;
    (top + times(u32x8::from_slice(simd, under), shares, shares)).store_slice(under);
}

fn tinted(pixel: u32, tint: u32) -> u32 {
    let part = |shift: u32| scaled(pixel >> shift & 255, tint >> shift & 255) << shift;
    part(0) | part(8) | part(16) | part(24)
}

/// As [`scaled`], with a share for each of the even bytes and each of the odd.
#[inline(always)]
fn times<S: Simd>(pixels: u32x8<S>, even: u32x8<S>, odd: u32x8<S>) -> u32x8<S> {
    let pairs: u16x16<S> = pixels.bitcast();
    let even = (pairs & 255) * even.bitcast::<u16x16<S>>() + 128;
    let odd = (pairs >> 8) * odd.bitcast::<u16x16<S>>() + 128;
    (over_255(even) | over_255(odd) << 8).bitcast()
}

/// Divides by 255, rounding down what has had 128 added.
#[inline(always)]
fn over_255<S: Simd>(values: u16x16<S>) -> u16x16<S> {
    match cfg!(all(target_arch = "x86_64", not(debug_assertions))) {
        true => u16x16::from_fn(values.simd, |lane| high_half_times_257(values[lane])),
        false => (values + (values >> 8)) >> 8,
    }
}

/// Optimised, this is one instruction for all the lanes.
#[inline(always)]
fn high_half_times_257(value: u16) -> u16 {
    ((u32::from(value) * 257) >> 16) as u16
}

#[test]
fn a_product_is_rounded_to_the_nearest_255th() {
    for product in 0..=255 * 255 {
        let nearest = (f32::from(product) / 255.0).round() as u16;
        assert_eq!(high_half_times_257(product + 128), nearest);
    }
}
