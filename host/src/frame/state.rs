//! What a frame tells recordings and the overlay, and does not show.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use wirework::glam::Vec2;
use wirework::recording::Output;
use wirework::replay::Digest;
use wirework::task::Request;

use super::{Frame, Shape};

#[derive(Clone)]
pub struct State(Arc<dyn AnyState>);

trait AnyState: Any + Send + Sync {
    fn digest(&self) -> Digest;
}

impl<T: Serialize + Send + Sync + 'static> AnyState for T {
    fn digest(&self) -> Digest {
        Digest::of(self)
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).digest() == (*other.0).digest()
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State({})", (*self.0).digest())
    }
}

/// A point that a game has named.
#[cfg(feature = "inspect")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracked {
    pub name: &'static str,
    pub at: Vec2,
    pub view: super::View,
}

impl Frame {
    /// Says what state of the game's rules this frame shows. A [recording](wirework::recording) then
    /// checks that, and not the places of the shapes, so it outlasts a change to the game's look.
    ///
    /// ```
    /// # use {std::sync::Arc, wirework_host::prelude::*};
    /// let frame = Frame::drawn(BLACK, |frame| frame.set_state(Arc::new(("score", 7))));
    /// assert_eq!(frame.state::<(&str, i32)>(), Some(&("score", 7)));
    /// ```
    pub fn set_state<T: Serialize + Send + Sync + 'static>(&mut self, state: Arc<T>) {
        self.state = Some(State(state));
    }

    /// The state that was [set](Self::set_state), if it is of this type. For tests.
    pub fn state<T: 'static>(&self) -> Option<&T> {
        (&*self.state.as_ref()?.0 as &dyn Any).downcast_ref()
    }

    /// Names a point, such as the player's place. The overlay draws its path over a stretch of time.
    /// Without the `inspect` feature, this does nothing.
    #[inline]
    #[cfg_attr(not(feature = "inspect"), expect(unused_variables))]
    pub fn track(&mut self, name: &'static str, at: Vec2) {
        #[cfg(feature = "inspect")]
        self.tracked.push(Tracked {
            name,
            at,
            view: self.view,
        });
    }
}

impl Output for Frame {
    fn requests(&self) -> &[Request] {
        &self.requests
    }

    fn digest(&self) -> Digest {
        match &self.state {
            Some(State(state)) => (**state).digest(),
            None => Digest::of(&self.shapes.iter().map(place_and_words).collect::<Vec<_>>()),
        }
    }
}

fn place_and_words(shape: &Shape) -> (Vec2, &str) {
    match shape {
        Shape::Text { at, text, .. } => (*at, text),
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => (points.iter().sum(), ""),
        Shape::Circle { at, .. } | Shape::Ring { at, .. } | Shape::Image { at, .. } => (*at, ""),
        Shape::Rect { corner, .. } => (*corner, ""),
        Shape::Sprite { area, .. } => (area.min, ""),
        #[cfg(feature = "tiled")]
        Shape::Tiles { tiles } => (tiles.origin.as_vec2(), ""),
    }
}
