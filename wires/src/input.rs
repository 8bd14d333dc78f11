//! What a game is told on each step, in terms of its own actions.

mod queue;

use std::sync::Arc;

pub use queue::{InputQueue, Raw};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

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
// Replays store this by position, so a new field must be skipped by serde.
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

    /// -1 while only `less` is held, 1 while only `more` is, and otherwise 0.
    pub fn axis(&self, less: A, more: A) -> f32 {
        f32::from(self.held(more)) - f32::from(self.held(less))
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

    /// Where the pointer is, in the game's own units.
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
        Self {
            down: self.down.clone(),
            pointer: self.pointer,
            ..Self::default()
        }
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

    fn has(&self, wanted: Event<A>) -> bool {
        self.events.iter().any(|(_, event)| *event == wanted)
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
