use std::sync::Arc;

use wirework::prelude::*;

use super::{Events, Verdict};
use crate::chart::Spans;
use crate::units::millis;
use crate::{Chart, NoteId, Scroll};

/// For how long a note that nothing took stays in sight after its end.
const LINGER: Time = millis(300);

/// A note to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shown<K> {
    /// Its id in the chart.
    pub id: NoteId,
    /// What the ruleset makes of it, such as its lane.
    pub kind: K,
    /// Its group's place in the chart.
    pub group: usize,
    /// How long until its start. That is negative once it has passed.
    pub starts_in: Time,
    /// How long until its end.
    pub ends_in: Time,
    /// How far its head has yet to scroll.
    pub head: Scroll,
    /// How far its tail has.
    pub tail: Scroll,
    /// Whether it is being held. Otherwise it is waiting.
    pub held: bool,
}

/// The notes in sight, in order of their starts. It goes by the events, so it suits any judge.
pub fn field<K: Clone + Send + Sync + 'static>(
    chart: &Arc<Chart<K>>,
    look_ahead: Scroll,
) -> Wire![(Time, Events) => Arc<[Shown<K>]>; use<K>] {
    let (chart, in_sight) = (chart.clone(), Arc::new(groups_in_sight(chart, look_ahead)));
    wire!(|(now, events): (Time, Events)| {
        // The notes that have been judged and might still be in sight, and whether each is held.
        // It is sorted, and unlike a map it keeps its memory when a snapshot is restored.
        let judged = state!(Vec::<(NoteId, bool)>::new());
        let lingers = |end: Time| now <= end + LINGER;
        for event in events {
            let (id, held) = match event.verdict {
                Verdict::HoldStart(id) => (id, true),
                Verdict::Hit(id, ..)
                | Verdict::Miss(id)
                | Verdict::Ok(id)
                | Verdict::Ng(id)
                | Verdict::Mine(id)
                | Verdict::Minor(id, _)
                | Verdict::Bonus(id) => (id, false),
                _ => continue,
            };
            match judged.binary_search_by_key(&id, |(id, _)| *id) {
                Ok(place) => judged[place].1 = held,
                Err(place) => judged.insert(place, (id, held)),
            }
        }
        judged.retain(|(id, _)| chart.get(*id).is_some_and(|note| lingers(note.end())));
        let mut shown = Vec::new();
        for group in in_sight.overlapping(now, now) {
            let here = chart.groups()[group].scroll.position_at(now);
            for note in chart
                .within(group, here - Scroll(LINGER)..=here + look_ahead)
                .filter(|note| lingers(note.end()))
            {
                let place = judged.binary_search_by_key(&note.id(), |(id, _)| *id);
                let held = place.ok().map(|place| judged[place].1);
                if held != Some(false) {
                    shown.push(Shown {
                        id: note.id(),
                        kind: note.kind().clone(),
                        group,
                        starts_in: note.start() - now,
                        ends_in: note.end() - now,
                        head: note.head() - here,
                        tail: note.tail() - here,
                        held: held.is_some(),
                    });
                }
            }
        }
        shown.sort_unstable_by_key(|note| (note.starts_in, note.id));
        Some(shown.into())
    })
}

/// The times at which each group may have a note to show, so that a step need not ask them all.
/// The spans of one group do not overlap.
fn groups_in_sight<K>(chart: &Chart<K>, look_ahead: Scroll) -> Spans<usize> {
    if chart.groups().len() == 1 {
        return Spans::new([([-Time::MAX, Time::MAX], 0)].into_iter());
    }
    let of_notes = chart.iter().map(|note| {
        let nearest = note.head().min(note.tail());
        let scroll = &chart.groups()[note.group()].scroll;
        (
            note.group(),
            scroll.short_of_until(nearest - look_ahead),
            note.end() + LINGER,
        )
    });
    let mut spans: Vec<_> = of_notes.filter(|(_, from, to)| from <= to).collect();
    spans.sort_unstable();
    spans.dedup_by(|(group, from, to), (last_group, _, last_to)| {
        let joins = group == last_group && from <= last_to;
        if joins {
            *last_to = *to.max(last_to);
        }
        joins
    });
    Spans::new(
        spans
            .into_iter()
            .map(|(group, from, to)| ([from, to], group)),
    )
}
