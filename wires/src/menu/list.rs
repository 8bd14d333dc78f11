use serde::Serialize;
use smallvec::SmallVec;

use super::Nav;
use crate::glam::{Vec2, vec2};
use crate::input::{Event, Input, Phase};
use crate::prelude::wire;
use crate::{Rect, Time, Wire};

/// A held key repeats after the first of these, and then at the second.
const REPEAT: [f64; 2] = [0.4, 0.1];

/// One row of a [`list`], on one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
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
}

/// Shares `area` among `ROWS` rows, of which the first has the focus. Up and down go round, and
/// repeat when held. A click or a tap counts when it is lifted from the row that it began on. The
/// [module](super) has an example.
pub fn list<const ROWS: usize>(area: Rect) -> Wire![Input<Nav> => [Row; ROWS]] {
    let size = area.size() / vec2(1.0, ROWS as f32);
    let blank = move |number: usize| Row {
        area: Rect::new(area.min + vec2(0.0, size.y * number as f32), size),
        ..Row::default()
    };
    wire!(|keys: Input<Nav>| {
        let focus = state!(0_usize);
        // The finger that is down, its row, and whether it came down on the value.
        let press = state!(None::<(u8, usize, bool)>);
        let down = step!(repeating(Nav::Up, Nav::Down), keys.clone())?;
        let right = step!(repeating(Nav::Left, Nav::Right), keys.clone())?;

        let mut rows: [Row; ROWS] = std::array::from_fn(blank);
        let row_at = |at| (0..ROWS).find(|number| blank(*number).area.contains(at));
        *focus = (*focus as i32 + down).checked_rem_euclid(ROWS as i32)? as usize;
        for (_, event) in keys.events() {
            if let (Event::Moved(to), None) = (event, *press) {
                *focus = row_at(*to).unwrap_or(*focus);
            }
        }
        for touch in keys.touches() {
            if let (Phase::Began, Some(number)) = (touch.phase, row_at(touch.at)) {
                let is_on_value = rows[number].value_area().contains(touch.at);
                (*focus, *press) = (number, Some((touch.finger, number, is_on_value)));
            }
            if let Some((_, number, is_on_value)) = press.filter(|press| press.0 == touch.finger) {
                rows[number].pressed_at = Some((touch.at, is_on_value));
                rows[number].chosen |=
                    touch.phase == Phase::Ended && row_at(touch.at) == Some(number);
                press.take_if(|_| matches!(touch.phase, Phase::Ended | Phase::Cancelled));
            }
        }
        let row = &mut rows[*focus];
        (row.focused, row.nudge, row.typed) = (true, right, keys.text().collect());
        row.chosen |= keys.pressed(Nav::Accept);
        Some(rows)
    })
}

/// -1 or 1 when a key is pressed or repeats, and otherwise 0. One that was held from before the
/// menu opened does not repeat.
fn repeating(less: Nav, more: Nav) -> Wire![Input<Nav> => i32] {
    let [first, next] = REPEAT.map(Time::from_secs);
    wire!(|dt, keys: Input<Nav>| {
        let held = state!(None::<(Nav, Time)>);
        let pressed = [less, more].into_iter().find(|key| keys.pressed(*key));
        let (due, rest) = match (pressed, held.filter(|(key, _)| keys.held(*key))) {
            (Some(key), _) => (Some(key), Some((key, first))),
            (_, Some((key, left))) if left <= dt => (Some(key), Some((key, next))),
            (_, waiting) => (None, waiting.map(|(key, left)| (key, left - dt))),
        };
        *held = rest;
        Some(due.map_or(0, |key| if key == more { 1 } else { -1 }))
    })
}
