use crate::input::Input;
use crate::prelude::wire;
use crate::{Time, Wire};

/// A held key repeats after the first of these, and then at the second.
const REPEAT: [f64; 2] = [0.4, 0.05];

/// -1 or 1 when an action is pressed or repeats, and otherwise 0. One that was held from before the
/// wire began does not repeat.
///
/// ```
/// # use wirework::{menu::*, prelude::*};
/// let pressed = Input::default().then_holding([Nav::Down]);
/// let steps = [pressed.clone(), pressed.then_idle(), pressed.then_idle()];
/// assert_eq!(repeating(Nav::Up, Nav::Down).trace(0.2, steps), [1, 0, 1].map(Some));
/// ```
pub fn repeating<A>(less: A, more: A) -> Wire![Input<A> => i32]
where
    A: Copy + PartialEq + Send + Sync + 'static,
{
    let [first, next] = REPEAT.map(Time::from_secs);
    wire!(|dt, keys: Input<A>| {
        let held = state!(None::<(A, Time)>);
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
