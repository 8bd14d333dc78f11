//! Sprites and letters, remembered at the size that they are drawn. Drawing one again is then mostly
//! copying, which is quick even in a debug build.

use fearless_simd::{Simd, dispatch};
use foldhash::HashMap;

use super::blend::{self, LANES, UNTINTED};
use super::canvas::Canvas;
use crate::sprite::Cut;
use crate::{Font, Image};

/// The most pixels that are remembered: 64 MiB of them.
pub const MEMORY: usize = 16 << 20;
/// A row whose runs are shorter than this, on average, is quicker to blend whole. In a debug
/// build, blending is so slow that it never is.
const SHORT_RUN: usize = if cfg!(debug_assertions) { 1 } else { 24 };

/// What a stamp shows. Images and fonts are known by their addresses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Sprite {
        image: usize,
        cut: Cut,
        size: [i32; 2],
    },
    Letter {
        font: usize,
        letter: char,
        size_bits: u32,
        quarters: [u8; 2],
    },
}

/// Held so that its address is not used again.
#[derive(Clone)]
#[expect(dead_code, reason = "it is only held")]
pub enum Source {
    Image(Image),
    Font(Font),
}

#[derive(Clone, Default)]
pub struct Stamps {
    known: HashMap<Subject, Entry>,
    pixels: usize,
    frame: u64,
}

#[derive(Clone)]
struct Entry {
    stamp: Option<Stamp>,
    _source: Source,
    last_used: u64,
}

impl Stamps {
    /// The stamp for a subject. One that is `costly` is made only when it is wanted a second time,
    /// since a size that keeps changing is not worth remembering.
    pub fn get(
        &mut self,
        subject: Subject,
        source: impl FnOnce() -> Source,
        costly: bool,
        make: impl FnOnce() -> Stamp,
    ) -> Option<&Stamp> {
        if self.pixels > MEMORY {
            *self = Self::default();
        }
        let mut is_new = false;
        let entry = self.known.entry(subject).or_insert_with(|| {
            is_new = true;
            Entry {
                stamp: None,
                _source: source(),
                last_used: 0,
            }
        });
        entry.last_used = self.frame;
        if entry.stamp.is_none() && !(costly && is_new) {
            self.pixels += entry.stamp.insert(make()).pixels.len();
        }
        entry.stamp.as_ref()
    }

    /// Forgets what has not been drawn lately.
    pub fn end_frame(&mut self) {
        self.frame += 1;
        // Sooner for those that hold much, as when an image is made afresh for each frame.
        self.known.retain(|_, entry| match &entry.stamp {
            Some(stamp) if stamp.pixels.len() < MEMORY / 256 => entry.last_used + 60 > self.frame,
            _ => entry.last_used + 4 > self.frame,
        });
        let stamps = self.known.values().flat_map(|entry| &entry.stamp);
        self.pixels = stamps.map(|stamp| stamp.pixels.len()).sum();
    }
}

#[derive(Clone, Default)]
pub struct Stamp {
    /// Each row is padded with clear pixels to a whole number of [`LANES`].
    pixels: Vec<u32>,
    /// All that is not clear.
    runs: Vec<Run>,
    /// Where its corner is, from the place that it is drawn at.
    pub offset: [i32; 2],
}

#[derive(Clone, Copy)]
struct Run {
    y: i32,
    left: i32,
    right: i32,
    /// The index of its first pixel.
    start: u32,
    is_opaque: bool,
}

impl Stamp {
    /// A stamp of the rows that `write` makes.
    pub fn new([width, height]: [usize; 2], mut write: impl FnMut(usize, &mut [u32])) -> Self {
        let stride = width.next_multiple_of(LANES).max(LANES);
        let (mut pixels, mut runs) = (vec![0; stride * height], Vec::new());
        let opacity = |pixel: u32| (pixel >> 24).div_ceil(254);
        for (y, row) in pixels.chunks_exact_mut(stride).enumerate() {
            write(y, &mut row[..width]);
            let run = |left: usize, right: usize, is_opaque| Run {
                y: y as i32,
                left: left as i32,
                right: right as i32,
                start: (y * stride + left) as u32,
                is_opaque,
            };
            let (first, mut left) = (runs.len(), 0);
            for alike in row[..width].chunk_by(|a, b| opacity(*a) == opacity(*b)) {
                runs.extend(
                    (alike[0] != 0).then(|| run(left, left + alike.len(), alike[0] >> 24 == 255)),
                );
                left += alike.len();
            }
            if let [one, ..] = runs[first..] {
                let (from, to) = (one.left as usize, runs[runs.len() - 1].right as usize);
                let (count, lanes) = (runs.len() - first, (to - from).next_multiple_of(LANES));
                if count * SHORT_RUN > to - from && !(count == 1 && one.is_opaque) {
                    runs.truncate(first);
                    let from = from.min(stride - lanes);
                    runs.push(run(from, from + lanes, false));
                }
            }
        }
        Self {
            pixels,
            runs,
            offset: [0; 2],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, [x, y]: [i32; 2], tint: u32) {
        let corner = [x + self.offset[0], y + self.offset[1]];
        dispatch!(canvas.simd, simd => self.draw_runs(simd, canvas, corner, tint));
    }

    #[inline(always)]
    fn draw_runs<S: Simd>(&self, simd: S, canvas: &mut Canvas, [x, y]: [i32; 2], tint: u32) {
        let (clip, width) = (canvas.clip, canvas.width);
        let (under, over) = (&mut canvas.pixels[..], &self.pixels[..]);
        for run in &self.runs {
            let (row, start, end) = (y + run.y, x + run.left, x + run.right);
            let left = if start < clip.left { clip.left } else { start };
            let right = if end > clip.right { clip.right } else { end };
            if row < clip.top || row >= clip.bottom || left >= right {
                continue;
            }
            let (to, from) = (
                row as usize * width + left as usize,
                run.start as usize + (left - start) as usize,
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
