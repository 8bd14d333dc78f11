//! Reads a sprite's pixels at another size or angle.

use wirework::glam::{DAffine2, DVec2, I64Vec2, dvec2};

use crate::Image;
use crate::sprite::Cut;

/// Places in the image have this many bits after the point.
const BITS: u32 = 32;
const ONE: i64 = 1 << BITS;

pub struct Sampler<'a> {
    /// From the cut's corner on.
    pixels: &'a [u32],
    stride: usize,
    cut: Cut,
    /// Where pixel (0, 0) reads, and how that moves for a pixel across and for one down.
    steps: [I64Vec2; 3],
}

impl<'a> Sampler<'a> {
    /// `to_share` takes a place among the pixels drawn to a share of the sprite's width and height.
    pub fn new(image: &'a Image, cut: Cut, to_share: DAffine2) -> Self {
        let read_at = |pixel: DVec2| {
            let mut share = to_share.transform_point2(pixel + 0.5);
            for axis in (0..2).filter(|axis| cut.is_flipped[*axis]) {
                share[axis] = 1.0 - share[axis];
            }
            let share = if cut.is_transposed {
                dvec2(share.y, share.x)
            } else {
                share
            };
            share * DVec2::from(cut.size.map(f64::from)) * ONE as f64
        };
        let [first, across, down] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(read_at);
        let (stride, [left, top]) = (image.0.size[0] as usize, cut.corner.map(usize::from));
        Self {
            pixels: &image.0.data[top * stride + left..],
            stride,
            cut,
            steps: [first, across - first, down - first].map(|step| step.round().as_i64vec2()),
        }
    }

    /// For a sprite that fills so many pixels.
    pub fn stretched(image: &'a Image, cut: Cut, size: [i32; 2]) -> Self {
        Self::new(
            image,
            cut,
            DAffine2::from_scale(1.0 / DVec2::from(size.map(f64::from))),
        )
    }

    /// Writes a row from `left` on. What is outside the sprite is clear.
    pub fn row(&self, left: i32, y: i32, row: &mut [u32]) {
        // Rounding must not open a gap between sprites that touch.
        const MARGIN: i64 = ONE >> 10;
        let [first, across, down] = self.steps;
        let along = |step: I64Vec2, count: i32| step.wrapping_mul(I64Vec2::splat(count.into()));
        let I64Vec2 { mut x, mut y } = first
            .wrapping_add(along(across, left))
            .wrapping_add(along(down, y));
        let [width, height] = self.cut.size.map(i64::from);
        let (right, bottom) = (width * ONE + MARGIN, height * ONE + MARGIN);
        // Only the cut is read, so its neighbours in the sheet never show.
        let pixel = |x: i64, y: i64| {
            self.pixels
                [y.clamp(0, height - 1) as usize * self.stride + x.clamp(0, width - 1) as usize]
        };
        for out in row {
            *out = if x < -MARGIN || y < -MARGIN || x > right || y > bottom {
                0
            } else if self.cut.is_smooth {
                // To the nearest 256th, from the middle of the pixel before.
                let (x, y) = (
                    (x - ONE / 2 + ONE / 512) >> (BITS - 8),
                    (y - ONE / 2 + ONE / 512) >> (BITS - 8),
                );
                let (column, row) = (x >> 8, y >> 8);
                let upper = mixed(pixel(column, row), pixel(column + 1, row), x);
                mixed(
                    upper,
                    mixed(pixel(column, row + 1), pixel(column + 1, row + 1), x),
                    y,
                )
            } else {
                pixel(x >> BITS, y >> BITS)
            };
            (x, y) = (x.wrapping_add(across.x), y.wrapping_add(across.y));
        }
    }
}

/// The pixel that is the low byte of `place`, in 256ths, of the way from one to another.
#[inline(always)]
fn mixed(from: u32, to: u32, place: i64) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let share = place as u32 & 255;
    let even = (from & EVEN_BYTES) * (256 - share) + (to & EVEN_BYTES) * share + 0x0080_0080;
    let odd =
        (from >> 8 & EVEN_BYTES) * (256 - share) + (to >> 8 & EVEN_BYTES) * share + 0x0080_0080;
    even >> 8 & EVEN_BYTES | odd & !EVEN_BYTES
}
