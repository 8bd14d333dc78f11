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
    pub phase: TouchPhase,
}

impl Touch {
    /// The mouse's number.
    pub const MOUSE: u8 = u8::MAX;

    fn works(self, control: Rect) -> bool {
        let is_down = matches!(self.phase, TouchPhase::Began | TouchPhase::Held);
        is_down && self.finger != Self::MOUSE && control.contains(self.at)
    }
}

/// What a finger is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TouchPhase {
    /// It has just come down.
    Began,
    /// It is still down.
    Held,
    /// It has just been lifted.
    Ended,
    /// It was lost, as when the window loses focus.
    Cancelled,
}

/// A finger or the mouse that came down and has been lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tap {
    /// Where it came down.
    pub from: Vec2,
    /// Where it was lifted.
    pub to: Vec2,
}

impl Tap {
    /// Whether it both began and ended in an area.
    pub fn is_on(self, area: Rect) -> bool {
        area.contains(self.from) && area.contains(self.to)
    }
}

/// Gives each tap or click as it ends, and otherwise inhibits.
///
/// ```
/// # use wirework::{Rect, input::*, prelude::*};
/// let finger = |phase| Input::<()>::default().with_event(Event::Touched(Touch { finger: 0, at: Vec2::ONE, phase }));
/// let button = taps().map(|tap| tap.is_on(Rect::new(Vec2::ZERO, Vec2::splat(40.0))));
/// assert_eq!(button.trace(1.0, [TouchPhase::Began, TouchPhase::Ended].map(finger)), [None, Some(true)]);
/// ```
pub fn taps<A: Copy + PartialEq + Send + Sync + 'static>() -> Wire![Input<A> => Tap] {
    wire!(|input: Input<A>| {
        let (down, mut tap) = (state!(SmallVec::<[Touch; 2]>::new()), None);
        for touch in input
            .touches()
            .filter(|touch| touch.phase != TouchPhase::Held)
        {
            let place = down.iter().position(|first| first.finger == touch.finger);
            match (touch.phase, place.map(|place| down.remove(place).at)) {
                (TouchPhase::Began, _) => down.push(touch),
                (TouchPhase::Ended, Some(from)) => tap = Some(Tap { from, to: touch.at }),
                _ => {}
            }
        }
        tap
    })
}

/// A button on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Control<A> {
    /// Where it is.
    pub area: Rect,
    /// What is written on it.
    pub label: &'static str,
    /// What it stands for.
    pub action: A,
}

impl<A> Control<A> {
    /// The button for an action.
    pub const fn new(area: Rect, label: &'static str, action: A) -> Self {
        Self {
            area,
            label,
            action,
        }
    }
}

/// Takes controls and an input, and adds to that the action of each control that a finger is on. A
/// finger may slide from one to the next, and the controls may move. The mouse does not work them.
///
/// ```
/// # use wirework::{Rect, input::*, prelude::*};
/// let jump = Control::new(Rect::new(Vec2::ZERO, Vec2::splat(40.0)), "A", "jump");
/// let finger = Touch { finger: 0, at: vec2(10.0, 10.0), phase: TouchPhase::Began };
/// let down = Input::default().with_event(Event::Touched(finger));
///
/// let jumps = on_screen().map(|input| (input.pressed("jump"), input.held("jump")));
/// let seen = jumps.trace(1.0, [down.clone(), down.then_idle(), Input::default()].map(|input| ([jump], input)));
/// assert_eq!(seen, [(true, true), (false, true), (false, false)].map(Some));
/// ```
pub fn on_screen<A, C>() -> Wire![(C, Input<A>) => Input<A>; use<A, C>]
where
    A: Copy + PartialEq + Send + Sync + 'static,
    C: IntoIterator<Item = Control<A>> + 'static,
{
    wire!(|(controls, input): (C, Input<A>)| {
        // A press is timed by its finger, as a key's is.
        let touched_at = |control: Control<A>| {
            input.events.iter().find_map(|(at, event)| match event {
                Event::Touched(touch) if touch.works(control.area) => Some((control.action, *at)),
                _ => None,
            })
        };
        let touched: SmallVec<[(A, Time); 4]> =
            controls.into_iter().filter_map(touched_at).collect();
        let held = state!(SmallVec::<[A; 4]>::new());
        let before = std::mem::replace(held, touched.iter().map(|(action, _)| *action).collect());
        let mut input = input;
        for &action in &before {
            if !held.contains(&action) && !input.down.contains(&action) {
                input.events.push((Time::ZERO, Event::Released(action)));
            }
        }
        for (action, at) in touched {
            match before.contains(&action) {
                true if !input.down.contains(&action) => input.down.push(action),
                true => {}
                false => input.set(at, action, true),
            }
        }
        input.events.sort_by_key(|(at, _)| *at);
        Some(input)
    })
}
