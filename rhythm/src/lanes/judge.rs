//! Joins the rules of the notes into a judge.
//!
//! One sequence of notes for each lane would not do. A roll goes on into the next note's window,
//! and a mine passes while a tap still waits. So heads, tails and mines each go their own way.

use wirework::prelude::*;

use super::notes::{Progress, Tail, mine, tail, tap};
use super::{Lane, LaneKind, Lanes};
use crate::rules::{gather, in_turn, is_down};
use crate::seeded::unseeded;
use crate::{Event, Events, Happening, Verdict};

/// Joins the three parts of a lane judge, any of which may be a game's own.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Events}};
/// let mine = Note::short(Beat::ZERO, LaneNote { lane: 0, kind: LaneKind::Mine });
/// let lanes = Lanes::new(1, Chart::new([], [mine])?)?;
/// let harmless = judge(heads(&lanes), holds(&lanes), constant(Events::new()));
///
/// let down = Press { time: Time::from_secs(-1.0), button: 0, down: true };
/// let game = replayed([down]) >> Play::new(&lanes).with_judge(harmless).wire();
/// assert_eq!(Runner::new(game).step(Time::ZERO, Time::from_secs(1.0)).unwrap().life, 50.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn judge(
    heads: Wire![Happening => Events],
    holds: Wire![(Happening, Events) => Events],
    mines: Wire![Happening => Events],
) -> BoxWire<Happening, (Events, ())> {
    let notes = heads.with_input() >> holds;
    multicast((notes, mines))
        .map(|(notes, mines)| (notes.into_iter().chain(mines).collect(), ()))
        .boxed()
}

/// Judges taps and the starts of holds. The oldest note that is near enough gets a press; with
/// none, the press is a ghost.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Happening, NoteId}};
/// let lanes = Lanes::new(1, Chart::new([], [Note::short(Beat::ZERO, LaneNote::tap(0))])?)?;
/// let time = Time::from_secs(0.06);
/// let events = Runner::new(heads(&lanes)).step(Time::ZERO, Happening::Press(Press { time, button: 0, down: true }));
/// assert_eq!(events.unwrap()[0].verdict, Verdict::Hit(NoteId(0), Judgement::Great, time));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn heads(rules: &Lanes) -> Wire![Happening => Events; use<>] {
    let windows = rules.windows;
    let heads_of = |(lane, notes): (u8, &Lane)| {
        in_turn(notes.targets.clone(), move |note| tap(lane, note, windows))
    };
    let lanes = gather((0..).zip(rules.lanes.iter()).map(heads_of).collect());
    unseeded(lanes.with_input().map(|(happening, mut events)| {
        if let Happening::Press(press) = happening
            && press.down
            && events.is_empty()
        {
            events.push(Event::new(press.time, Verdict::Ghost(press.button)));
        }
        events
    }))
}

/// Follows holds and rolls, from the events of their [`heads`], which it passes on with its own.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Happening, NoteId}};
/// let lanes = Lanes::new(1, Chart::new([], [Note::long(Beat::ZERO, Beat::new(4.0), LaneNote::tap(0))])?)?;
/// let last = (heads(&lanes).with_input() >> holds(&lanes)).map(|events| events[events.len() - 1].verdict);
/// let press = |secs, down| Happening::Press(Press { time: Time::from_secs(secs), button: 0, down });
/// let too_short = last.trace(0.0, [press(0.0, true), press(1.0, false)]);
/// assert_eq!(too_short, [Verdict::HoldStart(NoteId(0)), Verdict::Ng(NoteId(0))].map(Some));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn holds(rules: &Lanes) -> Wire![(Happening, Events) => Events; use<>] {
    let rules = rules.clone();
    unseeded(wire!(|dt, (happening, heads): (Happening, Events)| {
        let (mut events, mut has_rolled) = (Events::new(), false);

        // Tails go first, so that the press which begins one is not also given to it.
        let tails = part!(Pool::of(tail));
        tails.step(dt, happening);
        tails.retain(|_, progress| {
            match *progress {
                Progress::Unchanged => {}
                Progress::Rolled => has_rolled = true,
                Progress::Settled(event) => events.push(event),
            }
            !matches!(progress, Progress::Settled(_))
        });

        for head in heads {
            // A press that kept a roll going is no ghost.
            if !(has_rolled && matches!(head.verdict, Verdict::Ghost(_))) {
                events.push(head);
            }
            match (head.verdict, tail_after(&rules, head)) {
                (Verdict::Miss(id), Some(_)) => events.push(Event::new(head.time, Verdict::Ng(id))),
                (_, Some(tail)) => {
                    events.push(Event::new(head.time, Verdict::HoldStart(tail.id)));
                    tails.spawn(tail);
                }
                (_, None) => {}
            }
        }
        Some(events)
    }))
}

/// The rest of a note whose head was just hit or missed, if it is long.
fn tail_after(rules: &Lanes, head: Event) -> Option<Tail> {
    let (Verdict::Hit(id, ..) | Verdict::Miss(id)) = head.verdict else {
        return None;
    };
    let note = rules.chart.get(id).filter(|note| note.is_long())?;
    Some(Tail {
        id,
        lane: note.kind().lane,
        is_roll: note.kind().kind == LaneKind::Roll,
        since: head.time,
        end: note.end().max(head.time),
        free_from: note.end() - rules.windows.release,
        gap: rules.windows.roll,
    })
}

/// Sets off each mine that passes while its lane is down.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Happening}};
/// let mine = Note::short(Beat::new(1.0), LaneNote { lane: 0, kind: LaneKind::Mine });
/// let lanes = Lanes::new(1, Chart::new([], [mine])?)?;
/// let standing_on_it = [Happening::Press(Press { time: Time::ZERO, button: 0, down: true }), Happening::Until(Time::MAX)];
/// assert_eq!(mines(&lanes).map(|events| events.len()).trace(0.0, standing_on_it), [Some(0), Some(1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn mines(rules: &Lanes) -> Wire![Happening => Events; use<>] {
    let mines_of = |(lane, notes): (u8, &Lane)| {
        let passed = is_down(lane).with_input() >> in_turn(notes.mines.clone(), mine);
        // On most steps none passes, and then there is no list to go through.
        let passed = passed.unless(|blasts| blasts.is_empty());
        passed.map(|blasts| blasts.into_iter().flatten())
    };
    let lanes = (0..).zip(rules.lanes.iter());
    let mined = lanes.filter(|(_, notes)| !notes.mines.is_empty());
    unseeded(gather(mined.map(mines_of).collect()))
}
