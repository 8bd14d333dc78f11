//! A sprite or a letter, ready to be put on a picture.

use fearless_simd::{Simd, dispatch};

use super::blend::{self, LANES, UNTINTED};
use super::canvas::Canvas;

/// A stamp whose runs are shorter than this, on average, is quicker to go over whole. In a debug
/// build, only copying is quick, so none is.
const SHORT_RUN: usize = if cfg!(debug_assertions) { 0 } else { 48 };

#[derive(Clone, Default)]
pub struct Stamp {
    /// Each row is padded with clear pixels to a whole number of [`LANES`].
    pixels: Vec<u32>,
    padded_size: [usize; 2],
    /// All that is not clear.
    runs: Vec<Run>,
    has_short_runs: bool,
    is_opaque: bool,
    /// Where its corner is, from the place that it is drawn at.
    pub offset: [i32; 2],
}

#[derive(Clone, Copy)]
struct Run {
    y: i32,
    left: i32,
    right: i32,
    is_opaque: bool,
}

impl Stamp {
    /// A stamp of the rows that `write` makes.
    pub fn new([width, height]: [usize; 2], mut write: impl FnMut(usize, &mut [u32])) -> Self {
        let stride = width.next_multiple_of(LANES).max(LANES);
        let (mut pixels, mut runs) = (vec![0; stride * height], Vec::new());
        // Clear, translucent or opaque.
        let kind = |pixel: u32| (pixel >> 24).div_ceil(254);
        for (y, row) in (0..).zip(pixels.chunks_exact_mut(stride)) {
            write(y as usize, &mut row[..width]);
            let mut left = 0;
            for alike in row.chunk_by(|a, b| kind(*a) == kind(*b)) {
                let (right, is_opaque) = (left + alike.len() as i32, alike[0] >> 24 == 255);
                runs.extend((alike[0] != 0).then_some(Run {
                    y,
                    left,
                    right,
                    is_opaque,
                }));
                left = right;
            }
        }
        Self {
            has_short_runs: runs.len().saturating_mul(SHORT_RUN) > pixels.len(),
            is_opaque: pixels.iter().all(|pixel| pixel >> 24 == 255),
            padded_size: [stride, height],
            offset: [0; 2],
            pixels,
            runs,
        }
    }

    /// The pixels that it holds.
    pub fn area(&self) -> usize {
        self.pixels.len()
    }

    #[inline]
    pub fn draw(&self, canvas: &mut Canvas, [x, y]: [i32; 2], tint: u32) {
        let ([x, y], [width, height]) =
            ([x + self.offset[0], y + self.offset[1]], self.padded_size);
        let clip = canvas.clip;
        let is_inside = x >= clip.left
            && y >= clip.top
            && x + width as i32 <= clip.right
            && y + height as i32 <= clip.bottom;
        if self.has_short_runs && is_inside {
            let under = &mut canvas.pixels[y as usize * canvas.width + x as usize..];
            dispatch!(canvas.simd, simd => self.draw_whole(simd, under, canvas.width, tint));
        } else {
            dispatch!(canvas.simd, simd => self.draw_runs(simd, canvas, [x, y], tint));
        }
    }

    #[inline(always)]
    fn draw_whole<S: Simd>(&self, simd: S, under: &mut [u32], stride: usize, tint: u32) {
        // A loop for each case, so that none has anything to decide.
        match (self.is_opaque, tint) {
            (true, UNTINTED) => self.each_group(under, stride, |under, over| *under = *over),
            (_, UNTINTED) => self.each_group(
                under,
                stride,
                #[inline(always)]
                |under, over| blend::lanes(simd, under, over, UNTINTED),
            ),
            _ => self.each_group(
                under,
                stride,
                #[inline(always)]
                |under, over| blend::lanes(simd, under, over, tint),
            ),
        }
    }

    /// Goes down one strip of [`LANES`] pixels after another.
    #[inline(always)]
    fn each_group(
        &self,
        under: &mut [u32],
        stride: usize,
        put: impl Fn(&mut [u32; LANES], &[u32; LANES]),
    ) {
        let (groups, across) = (self.pixels.as_chunks().0, self.padded_size[0] / LANES);
        for strip in 0..across {
            let (mut to, mut from) = (strip * LANES, strip);
            while let Some(over) = groups.get(from) {
                put(
                    under[to..].first_chunk_mut().expect("the stamp is inside"),
                    over,
                );
                (to, from) = (to + stride, from + across);
            }
        }
    }

    #[inline(always)]
    fn draw_runs<S: Simd>(&self, simd: S, canvas: &mut Canvas, [x, y]: [i32; 2], tint: u32) {
        let (clip, stride, width) = (canvas.clip, canvas.width, self.padded_size[0]);
        let (under, over) = (&mut canvas.pixels[..], &self.pixels[..]);
        for run in &self.runs {
            let (row, start, end) = (y + run.y, x + run.left, x + run.right);
            let left = if start < clip.left { clip.left } else { start };
            let right = if end > clip.right { clip.right } else { end };
            if row < clip.top || row >= clip.bottom || left >= right {
                continue;
            }
            let (to, from) = (
                row as usize * stride + left as usize,
                run.y as usize * width + (left - x) as usize,
            );
            let count = (right - left) as usize;
            let (under, over) = (&mut under[to..to + count], &over[from..from + count]);
            match run.is_opaque && tint == UNTINTED {
                true => under.copy_from_slice(over),
                false => blend::row(simd, under, over, tint),
            }
        }
    }
}
