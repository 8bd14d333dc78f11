use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Event, Input};
use crate::glam::Vec2;
use crate::prelude::wire;
use crate::{Rect, Time, Wire};

/// A finger on the screen. The mouse counts as one while its left button is down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    /// A number that no other finger has while this one is down.
    pub finger: u8,
    /// Where it is, in the game's own units.
    pub at: Vec2,
    /// What it is doing.
    pub phase: Phase,
}

impl Touch {
    /// The mouse's number.
    pub const MOUSE: u8 = u8::MAX;
}

/// What a finger is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// It has just come down.
    Began,
    /// It is still down.
    Held,
    /// It has just been lifted.
    Ended,
    /// It was lost, as when the window loses focus.
    Cancelled,
}

/// A button on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control<A> {
    /// Where it is.
    pub area: Rect,
    /// What is written on it.
    pub label: &'static str,
    /// What it stands for.
    pub action: A,
}

/// Adds to its input the action of each control that a finger is on. A finger may slide from one
/// to the next. The mouse does not work them.
///
/// ```
/// # use wirework::{Rect, input::*, prelude::*};
/// let jump = Control { area: Rect::new(Vec2::ZERO, Vec2::splat(40.0)), label: "A", action: "jump" };
/// let finger = Touch { finger: 0, at: vec2(10.0, 10.0), phase: Phase::Began };
/// let down = Input::default().with_event(Event::Touched(finger));
///
/// let jumps = on_screen([jump]).map(|input| (input.pressed("jump"), input.held("jump")));
/// let seen = jumps.trace(1.0, [down.clone(), down.then_idle(), Input::default()]);
/// assert_eq!(seen, [(true, true), (false, true), (false, false)].map(Some));
/// ```
pub fn on_screen<A, C>(controls: C) -> Wire![Input<A> => Input<A>; use<A, C>]
where
    A: Copy + PartialEq + Send + Sync + 'static,
    C: IntoIterator<Item = Control<A>>,
{
    let controls: std::sync::Arc<[_]> = controls.into_iter().collect();
    wire!(|input: Input<A>| {
        let is_touched = |control: &&Control<A>| {
            let is_on =
                |touch: Touch| touch.finger != Touch::MOUSE && control.area.contains(touch.at);
            input
                .touches()
                .filter(|touch| matches!(touch.phase, Phase::Began | Phase::Held))
                .any(is_on)
        };
        let touched: SmallVec<[A; 4]> = controls
            .iter()
            .filter(is_touched)
            .map(|control| control.action)
            .collect();
        let before = std::mem::replace(state!(SmallVec::<[A; 4]>::new()), touched.clone());
        let mut input = input;
        for &action in &before {
            if !touched.contains(&action) && !input.down.contains(&action) {
                input.events.push((Time::ZERO, Event::Released(action)));
            }
        }
        for &action in &touched {
            match before.contains(&action) {
                true if !input.down.contains(&action) => input.down.push(action),
                true => {}
                false => input.set(Time::ZERO, action, true),
            }
        }
        input.events.sort_by_key(|(at, _)| *at);
        Some(input)
    })
}
