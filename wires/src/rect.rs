use serde::{Deserialize, Serialize};

use crate::glam::Vec2;

/// A rectangle whose sides are upright and level. Down is positive.
///
/// ```
/// # use wirework::{Rect, prelude::*};
/// let door = Rect::new(vec2(10.0, 0.0), vec2(4.0, 8.0));
/// assert_eq!(door, Rect::around(vec2(12.0, 4.0), door.size()));
/// assert!(door.contains(vec2(10.0, 1.0)) && !door.contains(vec2(14.0, 1.0)));
/// assert!(!door.overlaps(door.shifted(vec2(4.0, 0.0))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with this top left corner.
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        Self {
            min: corner,
            max: Vec2::new(corner.x + size.x, corner.y + size.y),
        }
    }

    /// The rectangle with this centre.
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self {
            min: center - size / 2.0,
            max: center + size / 2.0,
        }
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The point at a share of its width and height: `(0.5, 1.0)` is the middle of its bottom.
    pub fn point(self, share: Vec2) -> Vec2 {
        self.min + self.size() * share
    }

    /// Whether a point is in it. Its top and left edges count, and the other two do not.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share some area. Touching is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The same rectangle, moved.
    #[must_use]
    pub fn shifted(self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// The same rectangle, with each side further out by `margin`.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}
