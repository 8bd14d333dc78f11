//! Where a straight line first enters a block.

use super::Block;
use crate::glam::{DVec2, I64Vec2, Vec2, dvec2};

/// Where a [ray](super::Space::ray) met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The place.
    pub at: Vec2,
    /// The way that the surface faces, of length 1. It is zero if the ray began inside.
    pub normal: Vec2,
}

/// The share of `way` at which a box of `size`, with its corner at `from`, enters the block, and
/// the way that the block faces there. Running along an edge is not entering, except for a point.
pub fn first_hit(
    block: &Block,
    size: I64Vec2,
    from: I64Vec2,
    way: I64Vec2,
) -> Option<(f64, DVec2)> {
    let block = block.moved(-from);
    let (bounds, width) = (block.bounds(), (block.right - block.left) as f64);
    let start = |heights: [i64; 2]| I64Vec2::new(block.left, heights[0]);
    let rise = |heights: [i64; 2]| (heights[1] - heights[0]) as f64;
    let sides = [
        (bounds.min, DVec2::NEG_Y),
        (bounds.min, DVec2::NEG_X),
        (bounds.max, DVec2::X),
        (bounds.max, DVec2::Y),
        (start(block.top), dvec2(rise(block.top), -width)),
        (start(block.bottom), dvec2(-rise(block.bottom), width)),
    ];
    let (mut enters, mut leaves, mut facing) = (0.0, 1.0, DVec2::ZERO);
    for (on_side, outward) in sides {
        let deepest_corner =
            DVec2::select(outward.cmplt(DVec2::ZERO), size.as_dvec2(), DVec2::ZERO);
        let outside_by = (deepest_corner - on_side.as_dvec2()).dot(outward);
        let approach = -way.as_dvec2().dot(outward);
        let share = outside_by / approach;
        if approach > 0.0 && share >= enters {
            (enters, facing) = (share, outward);
        } else if approach < 0.0 {
            leaves = share.min(leaves);
        } else if approach == 0.0
            && (outside_by > 0.0 || outside_by == 0.0 && size != I64Vec2::ZERO)
        {
            return None;
        }
    }
    (enters < leaves).then(|| (enters, facing.normalize_or_zero()))
}
