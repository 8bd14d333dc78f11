use super::fixed::{Area, fixed};
use crate::Rect;
use crate::glam::{I64Vec2, Vec2};

/// A piece of a [`Terrain`](super::Terrain). Its sides are upright, and its top and bottom may slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub(super) left: i64,
    pub(super) right: i64,
    /// At the left and at the right.
    pub(super) top: [i64; 2],
    pub(super) bottom: [i64; 2],
    pub(super) one_way: bool,
}

impl Block {
    /// A solid rectangle.
    pub fn new(area: Rect) -> Self {
        Self::of(area.into())
    }

    /// The blocks that fill a polygon. A body climbs a slope of any steepness.
    pub fn polygon(corners: &[Vec2]) -> Vec<Self> {
        let corners: Vec<_> = corners.iter().map(|at| fixed(at.as_dvec2())).collect();
        let mut cuts: Vec<_> = corners.iter().map(|corner| corner.x).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut blocks = Vec::new();
        for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut heights: Vec<_> = sides
                .map(|(a, b)| if a.x < b.x { (a, b) } else { (b, a) })
                .filter(|(a, b)| a.x <= left && right <= b.x)
                .map(|(a, b)| [left, right].map(|x| height([a.x, b.x], [a.y, b.y], x)))
                .collect();
            heights.sort_unstable_by_key(|[left, right]| left + right);
            // Going down, the sides lead in and out by turns.
            blocks.extend(heights.as_chunks().0.iter().map(|&[top, bottom]| Self {
                left,
                right,
                top,
                bottom,
                one_way: false,
            }));
        }
        blocks
    }

    /// The same block, but it stops only what comes down on its top.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }

    /// The same block, moved.
    #[must_use]
    pub fn shifted(self, by: Vec2) -> Self {
        self.moved(fixed(by.as_dvec2()))
    }

    pub(super) fn of(area: Area) -> Self {
        Self {
            left: area.min.x,
            right: area.max.x,
            top: [area.min.y; 2],
            bottom: [area.max.y; 2],
            one_way: false,
        }
    }

    pub(super) fn moved(self, by: I64Vec2) -> Self {
        Self {
            left: self.left + by.x,
            right: self.right + by.x,
            top: self.top.map(|y| y + by.y),
            bottom: self.bottom.map(|y| y + by.y),
            ..self
        }
    }

    pub(super) fn bounds(&self) -> Area {
        Area {
            min: I64Vec2::new(self.left, self.top[0].min(self.top[1])),
            max: I64Vec2::new(self.right, self.bottom[0].max(self.bottom[1])),
        }
    }

    /// Whether it is straight above, below or in some of `area`.
    pub(super) fn is_in_line_with(&self, area: Area) -> bool {
        self.left < area.max.x && area.min.x < self.right
    }

    /// Its highest point in line with `area`: where that would rest on it.
    pub(super) fn floor(&self, area: Area) -> i64 {
        let rises_rightwards = self.top[1] < self.top[0];
        let x = if rises_rightwards {
            area.max.x
        } else {
            area.min.x
        };
        height([self.left, self.right], self.top, x)
    }

    /// Its lowest point in line with `area`.
    pub(super) fn ceiling(&self, area: Area) -> i64 {
        let falls_rightwards = self.bottom[1] > self.bottom[0];
        let x = if falls_rightwards {
            area.max.x
        } else {
            area.min.x
        };
        height([self.left, self.right], self.bottom, x)
    }

    pub(super) fn overlaps(&self, area: Area) -> bool {
        self.is_in_line_with(area)
            && self.floor(area) < area.max.y
            && area.min.y < self.ceiling(area)
    }

    /// Whether the top of `other` goes on from one end of this one's.
    pub(super) fn joins(&self, other: &Self) -> bool {
        (self.right, self.top[1]) == (other.left, other.top[0])
            || (self.left, self.top[0]) == (other.right, other.top[1])
    }
}

/// The height of a line at `x`, or at its nearer end. The sum is the same from either end.
fn height([left, right]: [i64; 2], ends: [i64; 2], x: i64) -> i64 {
    if ends[0] == ends[1] {
        return ends[0];
    }
    let x = x.clamp(left, right);
    let sum =
        i128::from(ends[0]) * i128::from(right - x) + i128::from(ends[1]) * i128::from(x - left);
    sum.div_euclid((right - left).into()) as i64
}
