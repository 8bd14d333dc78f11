//! The wires that judges are made of.
//!
//! A note's rule is a wire from [`Happening`] that inhibits until the note is settled, and then
//! gives its event. [`in_turn`] runs a list of notes by such a rule.
//!
//! ```
//! use wirework::prelude::*;
//! use wirework_rhythm::{NoteId, prelude::*, rules::*};
//!
//! /// Any press before the note's time hits it.
//! fn before((time, id): (Time, NoteId)) -> Wire![Happening => Event] {
//!     let hit = Verdict::Hit(id, Judgement::Perfect, Time::ZERO);
//!     let hit = pressed(0).map(move |at| Event::new(at, hit));
//!     let missed = past(constant(time)).map(move |at| Event::new(at, Verdict::Miss(id)));
//!     hit.or(missed)
//! }
//!
//! let notes = [(Time::from_secs(1.0), NoteId(0)), (Time::from_secs(2.0), NoteId(1))];
//! let mut judge = Runner::new(in_turn(notes, before));
//! let events = judge.step(Time::ZERO, Happening::Until(Time::from_secs(1.5))).unwrap();
//! assert_eq!(events[..], [Event::new(notes[0].0, Verdict::Miss(NoteId(0)))]);
//! ```

mod in_turn;

pub use in_turn::in_turn;
use wirework::prelude::*;

use crate::Press;
#[doc(no_inline)]
pub use crate::{Event, Events, Happening};

/// Gives the time of each press of a button.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, rules::*}};
/// let press = |button| Happening::Press(Press { time: Time::ZERO, button, down: true });
/// assert_eq!(pressed(1).trace(0.0, [press(0), press(1)]), [None, Some(Time::ZERO)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pressed(button: u8) -> Wire![Happening => Time] {
    presses_of(button).filter_map(|press| press.down.then_some(press.time))
}

/// Gives the time of each release of a button.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, rules::*}};
/// let press = |down| Happening::Press(Press { time: Time::ZERO, button: 0, down });
/// assert_eq!(released(0).trace(0.0, [press(true), press(false)]), [None, Some(Time::ZERO)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn released(button: u8) -> Wire![Happening => Time] {
    presses_of(button).filter_map(|press| (!press.down).then_some(press.time))
}

/// Whether a button is down. It knows only of presses that it has seen, so keep it outside
/// [`in_turn`], and pass its output in.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, rules::*}};
/// let press = Happening::Press(Press { time: Time::ZERO, button: 0, down: true });
/// let wait = Happening::Until(Time::ZERO);
/// assert_eq!(is_down(0).trace(0.0, [wait, press, wait]), [false, true, true].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn is_down(button: u8) -> Wire![Happening => bool] {
    presses_of(button).map(|press| press.down).hold(false)
}

#[cfg_attr(feature = "inspect", track_caller)]
fn presses_of(button: u8) -> Wire![Happening => Press] {
    identity().filter_map(move |happening| match happening {
        Happening::Press(press) if press.button == button => Some(press),
        _ => None,
    })
}

/// Gives the time that `due` gives, once the song is past it. A press at just that time still comes
/// first. `due` is a wire, so that presses can move it.
///
/// The input is a [`Happening`], or a pair of one and anything else.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::rules::*};
/// let due = Time::from_secs(1.0);
/// let waits = [1.0, 1.5].map(|secs| Happening::Until(Time::from_secs(secs)));
/// assert_eq!(past(constant(due)).trace(0.0, waits), [None, Some(due)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn past<A>(due: Wire![A => Time]) -> Wire![A => Time]
where
    A: Clone + Into<Happening> + 'static,
{
    due.with_input()
        .filter_map(|(input, due): (A, Time)| match input.into() {
            Happening::Until(now) if due < now => Some(due),
            _ => None,
        })
}

/// Steps each of the wires, such as one for each lane, and joins their events in that order.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, rules::*}};
/// let ghost = |button| pressed(button).map(move |at| Some(Event::new(at, Verdict::Ghost(button))));
/// let press = Happening::Press(Press { time: Time::ZERO, button: 1, down: true });
/// let events = Runner::new(gather(vec![ghost(0), ghost(1)])).step(Time::ZERO, press).unwrap();
/// assert_eq!(events[..], [Event::new(Time::ZERO, Verdict::Ghost(1))]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn gather<N>(wires: Vec<Wire<N>>) -> Wire![N::In => Events]
where
    N: Node<In: Clone, Out: IntoIterator<Item = Event>> + Clone + Send + Sync + 'static,
{
    wire!(|dt, input: N::In| {
        let mut events = Events::new();
        let wires = part!(wires);
        for wire in wires {
            if let Some(found) = wire.step(dt, input.clone()) {
                found.into_iter().for_each(|event| events.push(event));
            }
        }
        Some(events)
    })
}
