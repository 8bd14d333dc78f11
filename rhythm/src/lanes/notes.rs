//! The rule of each kind of note in a lane.

use wirework::prelude::*;

use super::Windows;
use crate::rules::{past, pressed, released};
use crate::{Event, Happening, Judgement, NoteId, Verdict};

/// The first press in its window hits it, and otherwise it is missed. So is a long note's head.
pub fn tap(lane: u8, (start, id): (Time, NoteId), windows: Windows) -> Wire![Happening => Event] {
    let hit = pressed(lane).filter_map(move |time| {
        let judgement = Judgement::of(time - start, windows.hit)?;
        Some(Event::new(time, Verdict::Hit(id, judgement, time - start)))
    });
    let missed = past(constant(start + windows.hit[2]));
    hit.or(missed.map(move |time| Event::new(time, Verdict::Miss(id))))
}

/// It goes off if its lane is down as it passes.
pub fn mine((start, id): (Time, NoteId)) -> Wire![(Happening, bool) => Option<Event>] {
    let blast = Event::new(start, Verdict::Mine(id));
    on(move |(_, is_down): &(_, bool)| is_down.then_some(blast)).sample(past(constant(start)))
}

/// A hold or a roll whose head has been hit.
#[derive(Clone, Copy)]
pub struct Tail {
    pub id: NoteId,
    pub lane: u8,
    pub is_roll: bool,
    /// When its head was hit.
    pub since: Time,
    /// Never before `since`: a short note may be hit after its own end.
    pub end: Time,
    /// From when it may be let go.
    pub free_from: Time,
    /// The longest wait between a roll's presses.
    pub gap: Time,
}

/// What a happening did to a tail.
#[derive(Clone, Copy)]
pub enum Progress {
    Unchanged,
    /// A press kept the roll going.
    Rolled,
    Settled(Event),
}

pub fn tail(tail: Tail) -> Wire![Happening => Progress] {
    let progress = wire!(|happening: Happening| {
        if tail.is_roll {
            step!(roll(tail), happening)
        } else {
            step!(hold(tail), happening)
        }
    });
    progress.or(constant(Progress::Unchanged))
}

/// It lasts until its lane is let go, or to its end.
fn hold(tail: Tail) -> Wire![Happening => Progress] {
    let over = released(tail.lane).or(past(constant(tail.end)));
    over.map(move |time| settle(tail, time))
}

/// It lasts until the presses stop, or to its end.
fn roll(tail: Tail) -> Wire![Happening => Progress] {
    let last_press = pressed(tail.lane).hold(tail.since);
    let over = past(last_press.map(move |time| (time + tail.gap).min(tail.end)));
    let rolled = pressed(tail.lane) >> constant(Progress::Rolled);
    over.map(move |time| settle(tail, time)).or(rolled)
}

fn settle(tail: Tail, time: Time) -> Progress {
    let verdict = if time >= tail.free_from {
        Verdict::Ok(tail.id)
    } else {
        Verdict::Ng(tail.id)
    };
    Progress::Settled(Event::new(time, verdict))
}
