use fearless_simd::{Level, dispatch};
use tiny_skia::{Mask, PixmapMut};
use wirework::Rect;
use wirework::glam::DVec2;

use super::blend::{self, UNTINTED};
use crate::Color;

/// Whole pixels, from the left and the top up to the right and the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelBox {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelBox {
    /// The pixels whose middles are in an area.
    ///
    /// The edges of two areas that touch may differ by rounding. So a middle that is as near as that
    /// to an edge is given to both, and never to neither.
    #[inline]
    pub fn nearest(area: Rect, scale: f32) -> Self {
        let (min, max) = (
            area.min.as_dvec2() * f64::from(scale),
            area.max.as_dvec2() * f64::from(scale),
        );
        let rounding = (min.abs() + max.abs()) * f64::from(f32::EPSILON);
        Self::between(min - rounding, max + rounding)
    }

    #[inline]
    pub fn between(min: DVec2, max: DVec2) -> Self {
        Self {
            left: nearest_edge(min.x),
            top: nearest_edge(min.y),
            right: nearest_edge(max.x),
            bottom: nearest_edge(max.y),
        }
    }

    pub fn size(self) -> [i32; 2] {
        [self.right - self.left, self.bottom - self.top]
    }

    /// What the two share, if that is anything.
    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }
}

/// The edge between pixels that is nearest a place. NaN is far to the left.
#[inline]
pub fn nearest_edge(place: f64) -> i32 {
    const FAR: i32 = 1 << 29;
    // A little over a half, so that round numbers are never in doubt.
    const HALF: f64 = 0.503;
    // A cast rounds down only what is positive.
    ((place + (HALF + FAR as f64)) as i32).clamp(0, 2 * FAR - 1) - FAR
}

/// The pixels of a picture, and the part of them that may now be drawn on.
#[derive(Clone)]
pub struct Canvas {
    pub pixels: Vec<u32>,
    pub width: usize,
    pub clip: PixelBox,
    pub simd: Level,
    whole: PixelBox,
    /// The last clipping that tiny-skia needed.
    mask: Option<(PixelBox, Mask)>,
    row: Vec<u32>,
}

impl Canvas {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let whole = PixelBox {
            left: 0,
            top: 0,
            right: width as i32,
            bottom: height as i32,
        };
        Self {
            pixels: vec![0; (width * height) as usize],
            width: width as usize,
            clip: whole,
            simd: Level::new(),
            whole,
            mask: None,
            row: vec![0; width as usize],
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.whole.size().map(|side| side as u32)
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    pub fn clear(&mut self, color: Color) {
        self.row.fill(blend::packed(color));
        for row in self.pixels.chunks_exact_mut(self.width) {
            row.copy_from_slice(&self.row);
        }
    }

    pub fn clip_to(&mut self, clip: Option<PixelBox>) {
        let nothing = PixelBox {
            right: 0,
            bottom: 0,
            ..self.whole
        };
        self.clip = clip.map_or(self.whole, |clip| {
            clip.within(self.whole).unwrap_or(nothing)
        });
    }

    /// Blends in an area's rows, which `make` writes when given the left end and the row.
    pub fn blend_rows(
        &mut self,
        area: PixelBox,
        tint: u32,
        mut make: impl FnMut(i32, i32, &mut [u32]),
    ) {
        let Some(area) = area.within(self.clip) else {
            return;
        };
        let made = &mut self.row[..area.size()[0] as usize];
        for y in area.top..area.bottom {
            make(area.left, y, made);
            let under =
                &mut self.pixels[y as usize * self.width + area.left as usize..][..made.len()];
            blend_row(self.simd, under, made, tint);
        }
    }

    /// Fills a rectangle, in pixels. Those on its edges get the share that it covers.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let PixelBox {
            left,
            top,
            right,
            bottom,
        } = self.clip;
        let (Rect { min, max }, ink) = (area, blend::packed(color));
        if !min.cmplt(max).all() {
            return;
        }
        let rows = spans(min.y.max(top as f32), max.y.min(bottom as f32));
        for (columns, across) in spans(min.x.max(left as f32), max.x.min(right as f32)) {
            for (rows, down) in rows.clone() {
                let ink = blend::scaled(ink, (across * down * 255.0 + 0.5) as u32);
                let made = &mut self.row[..columns.len()];
                made.fill(ink);
                for y in rows {
                    match &mut self.pixels[y * self.width..][columns.clone()] {
                        [under] => *under = blend::over(ink, *under),
                        under if ink >> 24 == 255 => under.copy_from_slice(made),
                        under => blend_row(self.simd, under, made, UNTINTED),
                    }
                }
            }
        }
    }

    pub fn for_skia(&mut self) -> (PixmapMut<'_>, Option<&Mask>) {
        let ([width, height], clip) = (self.size(), self.clip);
        let mask = (clip != self.whole).then(|| {
            self.mask.take_if(|(made_for, _)| *made_for != clip);
            let (_, mask) = self.mask.get_or_insert_with(|| {
                let mut mask = Mask::new(width, height).expect("the sides are in range");
                for y in clip.top..clip.bottom {
                    mask.data_mut()[y as usize * self.width..]
                        [clip.left as usize..clip.right as usize]
                        .fill(255);
                }
                (clip, mask)
            });
            &*mask
        });
        let pixels =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(&mut self.pixels), width, height);
        (pixels.expect("the sides are in range"), mask)
    }
}

fn blend_row(simd: Level, under: &mut [u32], top: &[u32], tint: u32) {
    dispatch!(simd, simd => blend::row(simd, under, top, tint));
}

/// The first pixel of a stretch, its whole ones and its last, each with the share that is covered.
fn spans(from: f32, to: f32) -> impl Iterator<Item = (std::ops::Range<usize>, f32)> + Clone {
    let (first, last) = (from as usize, to as usize);
    let whole_from = first + usize::from(from > first as f32);
    let spans = [
        (first..whole_from, to.min(whole_from as f32) - from),
        (whole_from..last, 1.0),
        (last.max(whole_from)..last + 1, to - last as f32),
    ];
    spans
        .into_iter()
        .filter(move |(pixels, share)| from < to && !pixels.is_empty() && *share > 0.0)
}

pub fn skia_color(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.clamp(Color::ZERO, Color::ONE).to_array();
    tiny_skia::Color::from_rgba(red, green, blue, alpha).unwrap_or(tiny_skia::Color::TRANSPARENT)
}
