//! Moves a box along one axis, exactly as far as it can go.

use smallvec::SmallVec;

use super::fixed::Area;
use super::{Block, Terrain};
use crate::glam::I64Vec2;

pub type Blocks = SmallVec<[Block; 12]>;

/// What is in one body's way.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub terrain: &'a Terrain,
    /// Adds the platforms and bodies that meet an area.
    pub loose: &'a dyn Fn(Area, &mut Blocks),
    pub skips_one_way: bool,
}

impl Obstacles<'_> {
    /// Moves down or up, and gives whether it was stopped.
    pub fn fall(&self, area: &mut Area, by: i64) -> bool {
        let blocks = self.near(area.swept(I64Vec2::new(0, by)));
        let gap = Gap::around(*area, &blocks, |block| block.is_in_line_with(*area));
        let moved = by
            .min(gap.floor(*area) - area.max.y)
            .max(gap.ceiling(*area) - area.min.y);
        *area = area.shifted(I64Vec2::new(0, moved));
        moved != by
    }

    pub fn has_floor(&self, mut area: Area) -> bool {
        self.fall(&mut area, 1)
    }

    /// Moves sideways and up slopes, and down them too if it `clings`. Gives whether it was stopped.
    ///
    /// The way is cut wherever a side of the box passes a side of a block. In each stretch the same
    /// blocks are above and below, and they are straight, so only its ends need be tried.
    pub fn walk(&self, area: &mut Area, by: i64, clings: bool) -> bool {
        let (direction, mut left) = (by.signum(), by.abs());
        while left > 0 {
            let reach = left.min(self.stride(*area, direction));
            let way = area.swept(I64Vec2::new(direction * reach, 0));
            let blocks = self.near(way.grown(I64Vec2::new(0, self.terrain.tallest_slope())));
            let passings = blocks
                .iter()
                .flat_map(|block| [block.left, block.right])
                .flat_map(|side| [side - area.min.x, side - area.max.x])
                .map(|distance| distance * direction);
            let stretch = passings.filter(|to| *to > 0).fold(reach, i64::min);

            let way = area.swept(I64Vec2::new(direction * stretch, 0));
            let gap = Gap::around(*area, &blocks, |block| block.is_in_line_with(way));
            if gap.is_walled {
                return true;
            }
            let clings = clings && gap.floor(*area) == area.max.y;
            let start = *area;
            let after =
                |distance| gap.fit(start.shifted(I64Vec2::new(direction * distance, 0)), clings);
            let Some(moved) = after(stretch) else {
                *area = furthest(stretch, after).unwrap_or(start);
                return true;
            };
            (*area, left) = (moved, left - stretch);
        }
        false
    }

    /// How far to look ahead at once: a cell, or all the way to a terrain that is still far off.
    fn stride(&self, area: Area, direction: i64) -> i64 {
        let bounds = self.terrain.bounds();
        let (before, beyond) = (bounds.min.x - area.max.x, area.min.x - bounds.max.x);
        let (to_come, passed) = if direction > 0 {
            (before, beyond)
        } else {
            (beyond, before)
        };
        match passed >= 0 {
            true => i64::MAX,
            false => to_come.max(self.terrain.cell().x),
        }
    }

    pub fn near(&self, area: Area) -> Blocks {
        let mut blocks = Blocks::new();
        self.terrain.near(area, |block| blocks.push(block));
        (self.loose)(area, &mut blocks);
        if self.skips_one_way {
            blocks.retain(|block| !block.one_way);
        }
        blocks
    }
}

/// The result for the greatest distance that has one, given that `too_far` has none.
fn furthest(mut too_far: i64, after: impl Fn(i64) -> Option<Area>) -> Option<Area> {
    let mut reached = 0;
    while too_far - reached > 1 {
        let middle = (reached + too_far) / 2;
        match after(middle) {
            Some(_) => reached = middle,
            None => too_far = middle,
        }
    }
    after(reached)
}

/// The blocks under and over a box.
struct Gap<'a> {
    below: SmallVec<[&'a Block; 8]>,
    above: SmallVec<[&'a Block; 8]>,
    /// Whether one is neither, and touches its side.
    is_walled: bool,
}

impl<'a> Gap<'a> {
    /// Further than any move.
    const OPEN: i64 = 1 << 60;

    fn around(area: Area, blocks: &'a [Block], counts: impl Fn(&Block) -> bool) -> Self {
        let mut gap = Self {
            below: SmallVec::new(),
            above: SmallVec::new(),
            is_walled: false,
        };
        let is_below = |block: &Block| block.floor(area) >= area.max.y;
        for block in blocks.iter().filter(|block| counts(block)) {
            if block.one_way {
                // A slope of several blocks is one surface, which the box is either over or in.
                let is_in = |next: &Block| {
                    next.one_way && block.joins(next) && counts(next) && !is_below(next)
                };
                if is_below(block) && !blocks.iter().any(is_in) {
                    gap.below.push(block);
                }
            } else if is_below(block) {
                gap.below.push(block);
            } else if block.ceiling(area) <= area.min.y {
                gap.above.push(block);
            } else {
                gap.is_walled |= !block.is_in_line_with(area);
            }
        }
        gap
    }

    fn floor(&self, area: Area) -> i64 {
        let floors = self.below.iter().map(|block| block.floor(area));
        floors.fold(Self::OPEN, i64::min)
    }

    fn ceiling(&self, area: Area) -> i64 {
        let ceilings = self.above.iter().map(|block| block.ceiling(area));
        ceilings.fold(-Self::OPEN, i64::max)
    }

    /// The box, raised or lowered into the gap, if that is tall enough.
    fn fit(&self, area: Area, clings: bool) -> Option<Area> {
        let (down, up) = (
            self.floor(area) - area.max.y,
            self.ceiling(area) - area.min.y,
        );
        let by = if clings { down } else { down.min(0).max(up) };
        (up <= down).then(|| area.shifted(I64Vec2::new(0, by)))
    }
}
