use std::borrow::Cow;

use smallvec::SmallVec;
use wirework::Rect;
use wirework::glam::Vec2;

#[cfg(doc)]
use crate::Frame;
use crate::{Color, Font, Image, Sprite};

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Something drawn. The fields are the arguments of the [`Frame`] methods that make it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the methods explain the fields")]
#[non_exhaustive]
pub enum Shape {
    /// From [`Frame::line`] and [`Frame::outline`].
    #[non_exhaustive]
    Line {
        points: SmallVec<[Vec2; 8]>,
        closed: bool,
        width: f32,
        color: Color,
    },
    /// From [`Frame::polygon`].
    #[non_exhaustive]
    Polygon {
        points: SmallVec<[Vec2; 8]>,
        color: Color,
    },
    /// From [`Frame::circle`].
    #[non_exhaustive]
    Circle { at: Vec2, radius: f32, color: Color },
    /// From [`Frame::ring`].
    #[non_exhaustive]
    Ring {
        at: Vec2,
        radius: f32,
        width: f32,
        color: Color,
    },
    /// From [`Frame::rect`] and [`Frame::particles`].
    #[non_exhaustive]
    Rect {
        corner: Vec2,
        size: Vec2,
        color: Color,
        is_particle: bool,
    },
    /// From [`Frame::text`].
    #[non_exhaustive]
    Text {
        text: Cow<'static, str>,
        at: Vec2,
        size: f32,
        align: Align,
        color: Color,
        font: Font,
    },
    /// From [`Frame::image`].
    #[non_exhaustive]
    Image {
        image: Image,
        at: Vec2,
        size: Vec2,
        angle: f32,
        opacity: f32,
    },
    /// From [`Frame::sprite`] and [`Frame::pattern`]. `area` is before any turn.
    #[non_exhaustive]
    Sprite {
        sprite: Sprite,
        area: Rect,
        repeats_over: Option<Rect>,
    },
    /// From a layer of tiles in [`Frame::map`].
    #[cfg(feature = "tiled")]
    #[non_exhaustive]
    Tiles { tiles: crate::map::PlacedTiles },
}
