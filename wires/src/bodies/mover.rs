use serde::{Deserialize, Serialize};

use super::Block;
use super::fixed::{Area, fixed};
use super::ray::first_hit;
use crate::glam::{I64Vec2, Vec2};
use crate::prelude::wire;
use crate::{Rect, Wire};

/// A box that a [`Space`](super::Space) moves, and what it touched when that last did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// In units a second. Sliding takes away the part that runs into something.
    pub velocity: Vec2,
    /// While this is set, it falls through one-way blocks.
    pub dropping: bool,
    pub(super) area: Area,
    pub(super) before: Area,
    pub(super) is_on_floor: bool,
    pub(super) hit_ceiling: bool,
    pub(super) wall: i8,
    pub(super) crushed: bool,
}

impl Mover {
    /// A box at rest. A block that it starts inside does not hold it.
    pub fn new(area: Rect) -> Self {
        let mut area = Area::from(area);
        area.max = area.max.max(area.min + I64Vec2::ONE);
        Self {
            area,
            before: area,
            ..Self::default()
        }
    }

    /// The same box, with a velocity.
    #[must_use]
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Where it is.
    pub fn area(&self) -> Rect {
        self.area.into()
    }

    /// Its middle.
    pub fn at(&self) -> Vec2 {
        self.area().center()
    }

    /// Puts its middle at a place, through anything that is between.
    pub fn teleport(&mut self, to: Vec2) {
        let middle = self.area.min + self.area.size() / 2;
        self.area = self.area.shifted(fixed(to.as_dvec2()) - middle);
        self.before = self.area;
    }

    /// Whether it stands on something.
    pub fn is_on_floor(&self) -> bool {
        self.is_on_floor
    }

    /// Whether something above stopped it.
    pub fn hit_ceiling(&self) -> bool {
        self.hit_ceiling
    }

    /// -1 if something on its left stopped it, 1 if something on its right did, and otherwise 0.
    pub fn wall(&self) -> f32 {
        self.wall.into()
    }

    /// Whether a platform has pushed it against something. Nothing else puts it inside a solid.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    /// Whether any of it was in `area` on the straight way from where it was to where it is. So no
    /// speed takes it past a trigger.
    pub fn crossed(&self, area: Rect) -> bool {
        self.crossed_block(&Block::new(area))
    }

    pub(super) fn crossed_block(&self, block: &Block) -> bool {
        let (size, way) = (self.area.size(), self.area.min - self.before.min);
        let bounds = block.bounds();
        if bounds.max.x < self.area.min.x.min(self.before.min.x)
            || bounds.min.x > self.area.max.x.max(self.before.min.x + size.x)
        {
            return false;
        }
        // The corner's path, against the block grown by the box.
        block.overlaps(self.area) || first_hit(block, size, self.before.min, way).is_some()
    }
}

/// What a body did at a [`trigger`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crossing {
    /// It came in.
    Entered,
    /// It is out again.
    Left,
}

/// Produces when a body comes into `area`, and when it leaves. One that passes right through in a
/// step leaves on the next.
///
/// ```
/// # use wirework::{Rect, bodies::*, prelude::*};
/// let at = |x| Rect::new(vec2(x, 0.0), Vec2::ONE);
/// let crossings = trigger(at(2.0)).trace(1.0, [0.0, 1.5, 2.5, 4.0].map(|x| Mover::new(at(x))));
/// assert_eq!(crossings, [None, Some(Crossing::Entered), None, Some(Crossing::Left)]);
/// ```
pub fn trigger(area: Rect) -> Wire![Mover => Crossing] {
    wire!(|body: Mover| {
        let was_inside = state!(false);
        let is_inside = match *was_inside {
            true => body.area().overlaps(area),
            false => body.crossed(area),
        };
        match (std::mem::replace(was_inside, is_inside), is_inside) {
            (false, true) => Some(Crossing::Entered),
            (true, false) => Some(Crossing::Left),
            _ => None,
        }
    })
}
