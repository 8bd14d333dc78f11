use std::sync::Arc;

use wirework::input::Event;
use wirework::music::Playhead;
use wirework::prelude::*;

use crate::{Bpm, Moment, Play, Press, Presses, Ruleset};

/// What a game tells a [`stage`](crate::stage) to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Order<R: Ruleset> {
    /// Go idle.
    Stop,
    /// Wait for a song.
    Load,
    /// Give up, for this reason.
    Error(Arc<str>),
    /// Start a play from its lead-in. If a wire is given, it plays in place of the keys.
    Play(Box<Play<R>>, Option<BoxWire<Time, Moment>>),
    /// Listen to taps along a click at this tempo, which starts at time zero, a second from now.
    /// The rate goes back to 1, and the offset is left out, so the result is the whole offset.
    Calibrate(Bpm),
    /// Stand still.
    Pause,
    /// Go on.
    Resume,
    /// Go to this time. The play is as the presses before it left it, with no events for what was
    /// passed over: notes with no press are missed. To practise, play a section of the chart.
    Seek(Time),
    /// Play at this speed from now on. Windows are in song time, so they stretch with the music.
    Rate(f64),
}

impl<R: Ruleset> Order<R> {
    /// A play from the keys.
    pub fn play(play: Play<R>) -> Self {
        Self::Play(Box::new(play), None)
    }

    /// A play by a wire, such as [`replayed`](crate::replayed) or an [`autoplayer`](crate::autoplayer).
    pub fn watch(play: Play<R>, player: Wire![Time => Moment]) -> Self {
        Self::Play(Box::new(play), Some(player.boxed()))
    }
}

/// One step's input to a [`stage`](crate::stage).
#[derive(Clone, Debug)]
#[must_use]
pub struct Controls<R: Ruleset> {
    pub(super) orders: Vec<Order<R>>,
    /// Timed from the start of the step.
    pub(super) presses: Presses,
    pub(super) playhead: Option<Playhead>,
    pub(super) offset: Time,
}

impl<R: Ruleset> Controls<R> {
    /// The presses and the playhead in a game's input. `button` says which actions are the
    /// ruleset's buttons.
    pub fn new<A: Copy + PartialEq>(input: &Input<A>, button: impl Fn(A) -> Option<u8>) -> Self {
        let press = |&(time, event): &(Time, Event<A>)| match event {
            Event::Pressed(action) => Some(Press {
                time,
                button: button(action)?,
                down: true,
            }),
            Event::Released(action) => Some(Press {
                time,
                button: button(action)?,
                down: false,
            }),
            _ => None,
        };
        Self {
            presses: input.events().iter().filter_map(press).collect(),
            playhead: input.playhead().cloned(),
            ..Self::default()
        }
    }

    /// Adds an order.
    pub fn with(self, order: Order<R>) -> Self {
        self.with_all([order])
    }

    /// Adds any number of orders.
    pub fn with_all(mut self, orders: impl IntoIterator<Item = Order<R>>) -> Self {
        self.orders.extend(orders);
        self
    }

    /// Says how late the player hears the music, in real time. It moves judgements and notes alike.
    pub fn with_offset(self, offset: Time) -> Self {
        Self { offset, ..self }
    }
}

impl<R: Ruleset> Default for Controls<R> {
    fn default() -> Self {
        Self {
            orders: Vec::new(),
            presses: Presses::new(),
            playhead: None,
            offset: Time::ZERO,
        }
    }
}
