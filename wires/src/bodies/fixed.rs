//! Lengths as whole numbers.

use serde::{Deserialize, Serialize};

use crate::Rect;
use crate::glam::{DVec2, I64Vec2, Vec2};

const PER_UNIT: f64 = 65536.0;
/// The furthest place, which leaves room to add and subtract places.
pub const FURTHEST: i64 = 1 << 40;

/// Halves round away from zero, so that left and right are alike. NaN is zero.
pub fn fixed(length: DVec2) -> I64Vec2 {
    let round = |length: f64| ((length * PER_UNIT).round() as i64).clamp(-FURTHEST, FURTHEST);
    I64Vec2::new(round(length.x), round(length.y))
}

pub fn float(length: DVec2) -> Vec2 {
    (length / PER_UNIT).as_vec2()
}

/// A [`Rect`] in whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub min: I64Vec2,
    pub max: I64Vec2,
}

impl Area {
    pub fn size(self) -> I64Vec2 {
        self.max - self.min
    }

    pub fn shifted(self, by: I64Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn grown(self, margin: I64Vec2) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// All that it passes over in moving `by`.
    pub fn swept(self, by: I64Vec2) -> Self {
        self.union(self.shifted(by))
    }

    /// Whether the two share a stretch of one axis. Touching is not enough.
    pub fn overlaps_along(self, other: Self, axis: usize) -> bool {
        self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis]
    }

    /// Whether the two overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        let [a, b] = [rect.min, rect.max].map(|corner| fixed(corner.as_dvec2()));
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self {
            min: float(area.min.as_dvec2()),
            max: float(area.max.as_dvec2()),
        }
    }
}
