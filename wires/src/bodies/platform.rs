use serde::{Deserialize, Serialize};

use super::fixed::{Area, fixed};
use super::{Block, Mover};
use crate::glam::{I64Vec2, Vec2};
use crate::prelude::wire;
use crate::{Rect, Wire};

/// A box that nothing stops, on one step. It carries what stands on it, and pushes what is in its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    pub(super) area: Area,
    /// How far it has come in this step.
    pub(super) moved: I64Vec2,
    pub(super) one_way: bool,
}

impl Platform {
    /// One that stands still, such as a shut door. [`platform`] makes one that moves.
    pub fn new(area: Rect) -> Self {
        Self {
            area: area.into(),
            moved: I64Vec2::ZERO,
            one_way: false,
        }
    }

    /// The same platform, but only its top is solid.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }

    /// Where it is.
    pub fn area(&self) -> Rect {
        self.area.into()
    }

    pub(super) fn before(&self) -> Area {
        self.area.shifted(-self.moved)
    }

    pub(super) fn block(&self) -> Block {
        Block {
            one_way: self.one_way,
            ..Block::of(self.area)
        }
    }
}

/// A body that has just moved, as something for others to ride.
impl From<Mover> for Platform {
    fn from(body: Mover) -> Self {
        Self {
            area: body.area,
            moved: body.area.min - body.before.min,
            one_way: false,
        }
    }
}

/// A platform that starts at `area`, and is shifted from there by its input.
///
/// ```
/// # use wirework::{Rect, bodies::*, prelude::*};
/// let path = Tween::from(Vec2::ZERO).to(vec2(0.0, -40.0), 2.0, Ease::Linear).there_and_back();
/// let lift = path.looped() >> platform(Rect::new(vec2(0.0, 50.0), vec2(32.0, 4.0)));
/// let tops = lift.map(|lift| lift.area().min.y).trace(1.0, [(); 3]);
/// assert_eq!(tops, [30.0, 10.0, 30.0].map(Some));
/// ```
pub fn platform(area: Rect) -> Wire![Vec2 => Platform] {
    let start = Platform::new(area);
    wire!(|offset: Vec2| {
        let offset = fixed(offset.as_dvec2());
        let before = std::mem::replace(state!(I64Vec2::ZERO), offset);
        Some(Platform {
            area: start.area.shifted(offset),
            moved: offset - before,
            ..start
        })
    })
}
