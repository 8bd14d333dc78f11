//! What a game is told on each step, in terms of its own actions.

mod queue;
mod touch;

use std::sync::Arc;

pub use queue::{InputQueue, Raw};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
pub use touch::{Control, Tap, Touch, TouchPhase, on_screen, taps};

use crate::Time;
use crate::glam::Vec2;
use crate::music::Playhead;
use crate::task::Replies;

/// One step's input, for a game whose actions are `A`.
///
/// ```
/// # use wirework::prelude::*;
/// let resting = Input::default();
/// let jumping = resting.then_holding(["jump", "left"]);
/// assert!(jumping.pressed("jump") && jumping.axis("left", "right") == -1.0);
///
/// let falling = jumping.then_holding(["left"]);
/// assert!(falling.released("jump") && falling.held("left") && !falling.pressed("left"));
/// ```
// Replays store this by position, so a new field must be skipped by serde. That is why sticks and
// fingers are events, which are repeated on each step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input<A> {
    /// At the end of the step.
    down: SmallVec<[A; 4]>,
    events: SmallVec<[(Time, Event<A>); 2]>,
    pointer: Vec2,
    #[serde(skip)]
    replies: Replies,
    #[serde(skip)]
    playhead: Option<Arc<Playhead>>,
}

/// Something that the player did.
// Replays store a variant by its number, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event<A> {
    /// An action began.
    Pressed(A),
    /// An action ended.
    Released(A),
    /// A character was typed. Backspace is `'\u{8}'`, and Enter is `'\r'`.
    Typed(char),
    /// The pointer moved to this position.
    Moved(Vec2),
    /// The wheel turned by so many lines, right and up.
    Scrolled(Vec2),
    /// The player turned to another window. Every action has been released.
    FocusLost,
    /// The player has added files, as by dropping them on a page.
    FilesChanged,
    /// A stick or a trigger has an action this far on, from 0 to 1. It comes on each step for as
    /// long as that is so.
    Pushed(A, f32),
    /// A finger is on the screen, or has just left it. It comes on each step for as long as that is so.
    Touched(Touch),
    /// The player with this number, from 0, has a pad now.
    Plugged(u8),
    /// That player's pad is gone. All that it held has been released.
    Unplugged(u8),
    /// The player has turned to another kind of device, so prompts should change.
    Using(Device),
    /// The player has taken over from a recording, or from a moment at which the overlay had stopped
    /// the game. So this run has had an [aid](crate::replay::Aid::Resume).
    Resumed,
    /// The room for the picture is now so many times as wide as it is high. It comes at the start
    /// too, unless that is the game's own shape.
    Reshaped(f32),
}

/// A kind of thing to play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse, as at the start.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

impl<A> Default for Input<A> {
    fn default() -> Self {
        Self {
            down: SmallVec::new(),
            events: SmallVec::new(),
            pointer: Vec2::ZERO,
            replies: Replies::default(),
            playhead: None,
        }
    }
}

impl<A: Copy + PartialEq> Input<A> {
    /// Whether the action is on, or began in this step. So even the shortest tap is seen.
    pub fn held(&self, action: A) -> bool {
        self.down.contains(&action) || self.pressed(action)
    }

    /// Whether the action began in this step.
    pub fn pressed(&self, action: A) -> bool {
        self.has(Event::Pressed(action))
    }

    /// Whether the action ended in this step.
    pub fn released(&self, action: A) -> bool {
        self.has(Event::Released(action))
    }

    /// How far the action is on: 0 or 1 for a key, and anything between for a stick or a trigger.
    pub fn amount(&self, action: A) -> f32 {
        let pushed = self.events.iter().find_map(|(_, event)| match *event {
            Event::Pushed(pushed, amount) if pushed == action => Some(amount),
            _ => None,
        });
        pushed.unwrap_or(self.held(action).into())
    }

    /// -1 while only `less` is held, 1 while only `more` is, and otherwise 0. A stick gives the
    /// values between.
    pub fn axis(&self, less: A, more: A) -> f32 {
        self.amount(more) - self.amount(less)
    }

    /// Two [axes](Self::axis) as a direction, which is no longer than 1.
    pub fn direction(&self, [left, right]: [A; 2], [up, down]: [A; 2]) -> Vec2 {
        Vec2::new(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// The fingers on the screen. One that comes and goes within the step is here twice.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.events.iter().filter_map(|(_, event)| match event {
            Event::Touched(touch) => Some(*touch),
            _ => None,
        })
    }

    /// The kind of device that the player turned to in this step.
    pub fn new_device(&self) -> Option<Device> {
        self.events.iter().rev().find_map(|(_, event)| match event {
            Event::Using(device) => Some(*device),
            _ => None,
        })
    }

    /// The room's width over its height, if that [changed](Event::Reshaped) in this step.
    pub fn new_aspect(&self) -> Option<f32> {
        self.events.iter().rev().find_map(|(_, event)| match event {
            Event::Reshaped(shape) => Some(*shape),
            _ => None,
        })
    }

    /// Whether the player turned to another window in this step.
    pub fn lost_focus(&self) -> bool {
        self.has(Event::FocusLost)
    }

    /// Whether the player added files in this step, so that what was read may be out of date.
    pub fn files_changed(&self) -> bool {
        self.has(Event::FilesChanged)
    }

    /// The characters typed in this step.
    pub fn text(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|(_, event)| {
            if let Event::Typed(typed) = event {
                Some(*typed)
            } else {
                None
            }
        })
    }

    /// Where the pointer is, in the game's own units. A [camera](crate::camera::Camera::to_world)
    /// gives its place in the world.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// This step's events in order, each with its time from the start of the step.
    pub fn events(&self) -> &[(Time, Event<A>)] {
        &self.events
    }

    /// The results of [tasks](crate::task) that have just finished.
    pub fn replies(&self) -> &Replies {
        &self.replies
    }

    /// The same input, with the results of tasks.
    #[must_use]
    pub fn with_replies(self, replies: Replies) -> Self {
        Self { replies, ..self }
    }

    /// Where the [music](crate::music) has got to, while the game asks for any.
    pub fn playhead(&self) -> Option<&Playhead> {
        self.playhead.as_deref()
    }

    /// The same input, with a reading of the playhead.
    #[must_use]
    pub fn with_playhead(self, playhead: Option<Playhead>) -> Self {
        Self {
            playhead: playhead.map(Arc::new),
            ..self
        }
    }

    /// The next step's input, if nothing happens.
    #[must_use]
    pub fn then_idle(&self) -> Self {
        let mut next = Self {
            down: self.down.clone(),
            pointer: self.pointer,
            ..Self::default()
        };
        for &(_, event) in &self.events {
            match event {
                Event::Pushed(..) => next.events.push((Time::ZERO, event)),
                Event::Touched(touch) => {
                    next.forget_finger(touch.finger);
                    let phase = TouchPhase::Held;
                    let held = (Time::ZERO, Event::Touched(Touch { phase, ..touch }));
                    let stays = matches!(touch.phase, TouchPhase::Began | TouchPhase::Held);
                    next.events.extend(stays.then_some(held));
                }
                _ => {}
            }
        }
        next
    }

    /// The same input, in which this has happened too. For tests and computer players.
    #[must_use]
    pub fn with_event(mut self, event: Event<A>) -> Self {
        let at = self.events.last().map_or(Time::ZERO, |(at, _)| *at);
        self.add(at, event);
        self
    }

    /// The next step's input, if just these [events](Self::events) come in it. As there, a stick or a
    /// finger must come on each step.
    #[must_use]
    pub fn then_events(&self, events: impl IntoIterator<Item = (Time, Event<A>)>) -> Self {
        let mut next = self.then_idle();
        next.events.clear();
        events
            .into_iter()
            .for_each(|(at, event)| next.add(at, event));
        next
    }

    /// The next step's input, if just these actions are then held. For tests and computer players.
    #[must_use]
    pub fn then_holding(&self, actions: impl IntoIterator<Item = A>) -> Self {
        let wanted: SmallVec<[A; 4]> = actions.into_iter().collect();
        let mut next = self.then_idle();
        for &action in self.down.iter().chain(&wanted) {
            next.set(Time::ZERO, action, wanted.contains(&action));
        }
        next
    }

    /// The same input with nothing of the pointer or the fingers. They would make a replay much larger.
    #[must_use]
    pub fn without_pointing(mut self) -> Self {
        let is_pointing = |event: &_| {
            matches!(
                event,
                Event::Moved(_) | Event::Scrolled(_) | Event::Touched(_)
            )
        };
        self.events.retain(|(_, event)| !is_pointing(event));
        self.pointer = Vec2::ZERO;
        self
    }

    /// The same input in terms of other actions. One for which `rename` gives `None` is left out.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let keys = Input::default().then_holding(['w', '?']);
    /// assert!(keys.map_actions(|key| (key == 'w').then_some("jump")).pressed("jump"));
    /// ```
    pub fn map_actions<B>(self, rename: impl Fn(A) -> Option<B>) -> Input<B> {
        let renamed = |(time, event)| {
            let event = match event {
                Event::Pressed(action) => Event::Pressed(rename(action)?),
                Event::Released(action) => Event::Released(rename(action)?),
                Event::Typed(letter) => Event::Typed(letter),
                Event::Moved(to) => Event::Moved(to),
                Event::Scrolled(by) => Event::Scrolled(by),
                Event::FocusLost => Event::FocusLost,
                Event::FilesChanged => Event::FilesChanged,
                Event::Pushed(action, amount) => Event::Pushed(rename(action)?, amount),
                Event::Touched(touch) => Event::Touched(touch),
                Event::Plugged(player) => Event::Plugged(player),
                Event::Unplugged(player) => Event::Unplugged(player),
                Event::Using(device) => Event::Using(device),
                Event::Resumed => Event::Resumed,
                Event::Reshaped(shape) => Event::Reshaped(shape),
            };
            Some((time, event))
        };
        Input {
            events: self.events.into_iter().filter_map(renamed).collect(),
            down: self.down.into_iter().filter_map(&rename).collect(),
            pointer: self.pointer,
            replies: self.replies,
            playhead: self.playhead,
        }
    }

    /// Each action that is [held](Self::held), perhaps more than once.
    #[cfg(feature = "rollback")]
    pub(crate) fn all_held(&self) -> impl Iterator<Item = A> {
        let pressed = self.events.iter().filter_map(|(_, event)| match event {
            Event::Pressed(action) => Some(action),
            _ => None,
        });
        self.down.iter().chain(pressed).copied()
    }

    /// Whether the two differ in no more than their replies and playheads.
    #[cfg(feature = "recording")]
    #[inline]
    pub(crate) fn has_same_keys(&self, other: &Self) -> bool {
        self.events[..] == other.events[..]
            && self.down[..] == other.down[..]
            && self.pointer == other.pointer
    }

    /// Whether this happened in this step.
    pub fn has(&self, wanted: Event<A>) -> bool {
        self.events.iter().any(|(_, event)| *event == wanted)
    }

    fn add(&mut self, at: Time, event: Event<A>) {
        match event {
            Event::Pressed(action) => return self.set(at, action, true),
            Event::Released(action) => return self.set(at, action, false),
            Event::Moved(to) => self.pointer = to,
            Event::Pushed(action, _) => self.forget_amount(action),
            Event::Touched(touch) => self.forget_finger(touch.finger),
            _ => {}
        }
        self.events.push((at, event));
    }

    fn forget_amount(&mut self, action: A) {
        self.events
            .retain(|(_, event)| !matches!(event, Event::Pushed(pushed, _) if *pushed == action));
    }

    /// Only its last place matters, but its coming and going are kept.
    fn forget_finger(&mut self, finger: u8) {
        let is_it = |touch: &Touch| touch.finger == finger && touch.phase == TouchPhase::Held;
        self.events
            .retain(|(_, event)| !matches!(event, Event::Touched(touch) if is_it(touch)));
    }

    fn set(&mut self, at: Time, action: A, down: bool) {
        match (self.down.contains(&action), down) {
            (false, true) => {
                self.down.push(action);
                self.events.push((at, Event::Pressed(action)));
            }
            (true, false) => {
                self.down.retain(|held| *held != action);
                self.events.push((at, Event::Released(action)));
            }
            _ => {}
        }
    }
}
