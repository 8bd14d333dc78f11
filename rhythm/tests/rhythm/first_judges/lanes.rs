use std::sync::Arc;

use wirework::prelude::*;
use wirework::smallvec::SmallVec;
use wirework_rhythm::lanes::LaneKind;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Event, Events, Happening, NoteId};

use super::buttons::{applied, bit};

type Cursors = [usize; Lanes::MAX];

/// A lane's notes, in order.
#[derive(Clone, Default)]
struct Lane {
    targets: Vec<(Time, NoteId)>,
    mines: Vec<(Time, NoteId)>,
}

fn lanes_of(rules: &Lanes) -> Arc<[Lane]> {
    let mut lanes = vec![Lane::default(); rules.count()];
    for note in rules.chart().in_order() {
        let (lane, entry) = (
            &mut lanes[usize::from(note.kind().lane)],
            (note.start(), note.id()),
        );
        match note.kind().kind {
            LaneKind::Fake => {}
            LaneKind::Mine => lane.mines.push(entry),
            _ => lane.targets.push(entry),
        }
    }
    lanes.into()
}

pub fn judge(rules: &Lanes) -> BoxWire<Happening, (Events, ())> {
    let notes = multicast((identity(), heads(rules))) >> holds(rules);
    multicast((notes, mines(rules)))
        .map(|(notes, mines)| (notes.into_iter().chain(mines).collect(), ()))
        .boxed()
}

fn heads(rules: &Lanes) -> Wire![Happening => Events; use<>] {
    let (lanes, windows) = (lanes_of(rules), rules.windows().hit);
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
struct Holding {
    id: NoteId,
    lane: u8,
    /// When it will have been kept, and from when it may be let go.
    end: Time,
    free_from: Time,
    /// When a roll lapses without another press.
    lapses: Option<Time>,
}

impl Holding {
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

fn holds(rules: &Lanes) -> Wire![(Happening, Events) => Events; use<>] {
    let (chart, windows) = (rules.chart().clone(), rules.windows());
    circuit(
        (),
        SmallVec::new(),
        move |(),
              active: &mut SmallVec<[Holding; 4]>,
              _,
              (happening, heads): (Happening, Events)| {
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
                active.push(Holding {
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

fn mines(rules: &Lanes) -> Wire![Happening => Events; use<>] {
    let lanes = lanes_of(rules);
    circuit(
        (),
        (Cursors::default(), 0),
        move |(), (cursors, down), _, happening| {
            let mut events = Events::new();
            match happening {
                Happening::Press(press) => *down = applied(press, *down),
                Happening::Until(now) => {
                    for ((button, lane), next) in (0..).zip(lanes.iter()).zip(cursors) {
                        while let Some(&(time, id)) =
                            lane.mines.get(*next).filter(|(time, _)| *time < now)
                        {
                            events.extend(
                                (*down & bit(button) != 0)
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
