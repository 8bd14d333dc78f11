use smallvec::SmallVec;
use wirework::prelude::*;

use super::{LaneKind, Lanes};
use crate::{Event, Events, Happening, Judgement, NoteId, Press, Verdict};

/// For each lane, how many of its notes are done with.
type Cursors = [usize; Lanes::MAX];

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
    let notes = multicast((identity(), heads)) >> holds;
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
    let (lanes, windows) = (rules.lanes.clone(), rules.windows.hit);
    circuit((), Cursors::default(), move |(), cursors, _, happening| {
        let mut events = Events::new();
        match happening {
            Happening::Until(now) => {
                for (lane, next) in lanes.iter().zip(cursors) {
                    while let Some(&(start, id)) = lane
                        .targets
                        .get(*next)
                        .filter(|(start, _)| *start + windows[2] < now)
                    {
                        events.push(Event::new(start + windows[2], Verdict::Miss(id)));
                        *next += 1;
                    }
                }
            }
            Happening::Press(Press {
                time,
                button,
                down: true,
            }) => {
                let lane = usize::from(button);
                let hit = lanes
                    .get(lane)
                    .and_then(|notes| notes.targets.get(cursors[lane]))
                    .and_then(|&(start, id)| {
                        let rank = windows
                            .iter()
                            .position(|window| (time - start).max(start - time) <= *window)?;
                        cursors[lane] += 1;
                        Some(Verdict::Hit(
                            id,
                            [Judgement::Perfect, Judgement::Great, Judgement::Good][rank],
                            time - start,
                        ))
                    });
                events.push(Event::new(time, hit.unwrap_or(Verdict::Ghost(button))));
            }
            Happening::Press(_) => {}
        }
        Some(events)
    })
}

#[derive(Clone, Copy)]
struct Held {
    id: NoteId,
    lane: u8,
    /// When it will have been kept, and from when it may be let go.
    end: Time,
    free_from: Time,
    /// When a roll lapses without another press.
    lapses: Option<Time>,
}

impl Held {
    fn settled_at(&self, time: Time) -> Event {
        Event::new(
            time,
            if time >= self.free_from {
                Verdict::Ok(self.id)
            } else {
                Verdict::Ng(self.id)
            },
        )
    }
}

/// Follows holds and rolls, from the events of their [`heads`], which it passes on with its own.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Happening, NoteId}};
/// let lanes = Lanes::new(1, Chart::new([], [Note::long(Beat::ZERO, Beat::new(4.0), LaneNote::tap(0))])?)?;
/// let last = (multicast((identity(), heads(&lanes))) >> holds(&lanes)).map(|events| events[events.len() - 1].verdict);
/// let press = |secs, down| Happening::Press(Press { time: Time::from_secs(secs), button: 0, down });
/// let too_short = last.trace(0.0, [press(0.0, true), press(1.0, false)]);
/// assert_eq!(too_short, [Verdict::HoldStart(NoteId(0)), Verdict::Ng(NoteId(0))].map(Some));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn holds(rules: &Lanes) -> Wire![(Happening, Events) => Events; use<>] {
    let (chart, windows) = (rules.chart.clone(), rules.windows);
    circuit(
        (),
        SmallVec::new(),
        move |(), active: &mut SmallVec<[Held; 4]>, _, (happening, heads): (Happening, Events)| {
            let (mut events, mut rolled) = (Events::new(), false);
            active.retain(|held| {
                let settled = match happening {
                    Happening::Until(now) => Some(held.lapses.unwrap_or(Time::MAX).min(held.end))
                        .filter(|due| *due < now),
                    Happening::Press(press) if press.button != held.lane => None,
                    Happening::Press(press) => match &mut held.lapses {
                        Some(lapses) if press.down => {
                            (*lapses, rolled) = (press.time + windows.roll, true);
                            None
                        }
                        lapses => (lapses.is_none() && !press.down).then_some(press.time),
                    },
                };
                events.extend(settled.map(|time| held.settled_at(time)));
                settled.is_none()
            });
            for event in heads
                .into_iter()
                .filter(|event| !(rolled && matches!(event.verdict, Verdict::Ghost(_))))
            {
                events.push(event);
                let (Verdict::Hit(id, ..) | Verdict::Miss(id)) = event.verdict else {
                    continue;
                };
                let Some(note) = chart.get(id).filter(|note| note.is_long()) else {
                    continue;
                };
                if event.verdict == Verdict::Miss(id) {
                    events.push(Event::new(event.time, Verdict::Ng(id)));
                    continue;
                }
                events.push(Event::new(event.time, Verdict::HoldStart(id)));
                let lapses =
                    (note.kind().kind == LaneKind::Roll).then(|| event.time + windows.roll);
                active.push(Held {
                    id,
                    lane: note.kind().lane,
                    end: note.end().max(event.time),
                    free_from: note.end() - windows.release,
                    lapses,
                });
            }
            Some(events)
        },
    )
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
    let lanes = rules.lanes.clone();
    circuit(
        (),
        (Cursors::default(), 0),
        move |(), (cursors, down), _, happening| {
            let mut events = Events::new();
            match happening {
                Happening::Press(press) => *down = press.applied_to(*down),
                Happening::Until(now) => {
                    for ((button, lane), next) in (0..).zip(lanes.iter()).zip(cursors) {
                        while let Some(&(time, id)) =
                            lane.mines.get(*next).filter(|(time, _)| *time < now)
                        {
                            events.extend(
                                (*down & Press::bit(button) != 0)
                                    .then_some(Event::new(time, Verdict::Mine(id))),
                            );
                            *next += 1;
                        }
                    }
                }
            }
            Some(events)
        },
    )
}
