use serde::Serialize;
use smallvec::SmallVec;

use crate::Rect;
use crate::glam::{Vec2, vec2};

/// One row of a [list](super::list), on one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its place in the list, from 0.
    pub number: usize,
    /// Where it is.
    pub area: Rect,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether it was accepted, clicked or tapped in this step.
    pub chosen: bool,
    pub(super) nudge: i32,
    /// Where a press that began on it is now, and whether it began on its value.
    pub(super) pressed_at: Option<(Vec2, bool)>,
    pub(super) typed: SmallVec<[char; 2]>,
}

impl Row {
    /// Its right half, where a value is shown, and where the pointer changes that.
    pub fn value_area(&self) -> Rect {
        Rect {
            min: self.area.point(vec2(0.5, 0.0)),
            ..self.area
        }
    }

    /// What was done to its value, for a game that keeps the value itself: -1 or 1 for left and
    /// right, or a tap on that end of the value, and 0 for any other choosing.
    pub fn turn(&self) -> Option<i32> {
        let value = self.value_area();
        match (self.chosen, self.pressed_at) {
            (true, Some((at, true))) => {
                let third = (3.0 * (at.x - value.min.x) / value.size().x) as i32;
                Some(third.clamp(0, 2) - 1)
            }
            (true, _) => Some(0),
            (false, _) => (self.nudge != 0).then_some(self.nudge),
        }
    }
}
