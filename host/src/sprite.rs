use wirework::Rect;
use wirework::glam::Vec2;

use crate::{Color, Image, WHITE};

/// A part of an image, and how to draw it. It is cheap to copy and to change.
///
/// ```
/// # use {wirework::prelude::*, wirework_host::{Sprite, prelude::*}};
/// let sheet = Image::from_pixels([4, 1], &[[0; 4], [0; 4], [255; 4], [0, 0, 255, 255]].concat())?;
/// let [_, second] = &Sprite::new(&sheet).cells([2, 1])[..] else { unreachable!() };
/// let large = second.clone().flipped(true, false).scaled(5.0);
///
/// let frame = Frame::drawn(BLACK, |frame| frame.sprite(&large, vec2(5.0, 2.5)));
/// let picture = Picture::of(&frame, vec2(10.0, 5.0), 1.0);
/// assert_eq!([4, 5].map(|x| picture.pixel(x, 0).unwrap()), [[0, 0, 255], [255; 3]]);
/// # Ok::<(), wirework_host::ImageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    pub(crate) image: Image,
    pub(crate) cut: Cut,
    size: Vec2,
    pub(crate) anchor: Vec2,
    pub(crate) angle: f32,
    pub(crate) tint: Color,
}

/// All that decides a sprite's pixels at a given size, but for its image.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cut {
    pub corner: [u16; 2],
    pub size: [u16; 2],
    /// Whether across and down change places, before any flip.
    pub is_transposed: bool,
    pub is_flipped: [bool; 2],
    pub is_smooth: bool,
}

impl Sprite {
    /// A whole image, at a unit for each pixel, anchored at its middle. Its pixels stay sharp.
    pub fn new(image: &Image) -> Self {
        Self {
            image: image.clone(),
            cut: Cut {
                size: image.0.size.map(|side| side as u16),
                ..Cut::default()
            },
            size: image.size(),
            anchor: Vec2::splat(0.5),
            angle: 0.0,
            tint: WHITE,
        }
    }

    /// A part of it, in the image's pixels from its own corner, at a unit for each. The part ends
    /// where it does, and nothing from outside the part is ever drawn.
    pub fn part(&self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let mut part = self.clone();
        for axis in 0..2 {
            let whole = u32::from(self.cut.size[axis]);
            let start = corner[axis].min(whole);
            part.cut.corner[axis] += start as u16;
            part.cut.size[axis] = size[axis].min(whole - start) as u16;
            part.size[axis] = part.cut.size[axis].into();
        }
        part
    }

    /// Its whole [parts](Self::part) of one size, row by row.
    pub fn cells(&self, size @ [width, height]: [u32; 2]) -> Vec<Self> {
        let count = |axis: usize| {
            u32::from(self.cut.size[axis])
                .checked_div(size[axis])
                .unwrap_or(0)
        };
        let corners =
            (0..count(1)).flat_map(|y| (0..count(0)).map(move |x| [x * width, y * height]));
        corners.map(|corner| self.part(corner, size)).collect()
    }

    /// The same sprite, mirrored left to right, top to bottom, or both, about its anchor.
    pub fn flipped(mut self, across: bool, down: bool) -> Self {
        for (axis, flips) in [across, down].into_iter().enumerate() {
            if flips {
                self.cut.is_flipped[axis] ^= true;
                self.anchor[axis] = 1.0 - self.anchor[axis];
            }
        }
        self
    }

    /// The same sprite, turned clockwise about its anchor by so many more radians.
    pub fn turned(mut self, angle: f32) -> Self {
        self.angle += angle;
        self
    }

    /// The same sprite, `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        let size = self.size * factor;
        self.sized(size)
    }

    /// The same sprite, stretched to a size. A negative side flips it.
    pub fn sized(mut self, size: Vec2) -> Self {
        self.size = size.abs();
        self.flipped(size.x < 0.0, size.y < 0.0)
    }

    /// The same sprite, with its colours and opacity multiplied by these.
    pub fn tinted(mut self, color: Color) -> Self {
        self.tint *= color;
        self
    }

    /// The same sprite, with its opacity multiplied by this.
    pub fn faded(self, opacity: f32) -> Self {
        self.tinted(WHITE.with_w(opacity))
    }

    /// The same sprite, with its pixels blended into each other when it is stretched or turned.
    pub fn smooth(mut self) -> Self {
        self.cut.is_smooth = true;
        self
    }

    /// The same sprite, placed by the point at this share of its width and height. `(0.0, 0.0)` is
    /// its top left corner, and `(0.5, 1.0)` is between a figure's feet.
    pub fn anchored(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Its width and height, in the game's units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub(crate) fn area(&self, at: Vec2) -> Rect {
        Rect {
            min: at - self.size * self.anchor,
            max: at + self.size * (1.0 - self.anchor),
        }
    }
}
