use std::collections::{BTreeMap, BTreeSet};

use wirework::prelude::*;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Edit, EditError, Group, NoteId, Placed, Scroll, ScrollChange, ScrollTrack};

use crate::tools::{bpm, secs};

/// Its scroll stops, and runs backwards.
fn group(random: &mut Random) -> Group {
    let steps = (0..8).map(|index| {
        ScrollChange::step(
            secs(f64::from(index) * 10.0),
            [-1.0, 0.0, 1.0, 3.0][random.below(4)],
        )
    });
    let scroll = ScrollTrack::new(steps);
    Group::from(Tempo::steady(Time::ZERO, bpm(60.0 + random.unit() * 120.0))).with_scroll(scroll)
}

fn note(random: &mut Random) -> Note<u64> {
    let (at, kind) = (random.below(400) as f64 / 4.0, random.bits());
    let end = at + [0.0, 0.01, 1.0, 70.0][random.below(4)] * random.unit();
    let note = match random.below(4) {
        0 => Note::short(Beat::new(at), kind),
        1 => Note::short(secs(at), kind),
        2 => Note::long(Beat::new(at), Beat::new(end), kind),
        _ => Note::long(secs(at), secs(end), kind),
    };
    note.with_group(random.below(2))
}

fn ids<'c>(notes: impl Iterator<Item = Placed<'c, u64>>) -> Vec<NoteId> {
    let mut ids: Vec<_> = notes.map(|note| note.id()).collect();
    ids.sort();
    ids
}

#[test]
fn after_any_edits_queries_agree_with_a_plain_scan() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let mut groups = [group(random), group(random)];
        let mut model: BTreeMap<_, _> = (0..60).map(|id| (NoteId(id), note(random))).collect();
        let (mut chart, mut next) = (
            Chart::new(groups.clone(), model.values().cloned()).unwrap(),
            60,
        );
        for _ in 0..60 {
            let (mut edits, mut added) = (Vec::new(), Vec::new());
            for _ in 0..[1, 1, 5, 50][random.below(4)] {
                let (old, new) = (
                    model.keys().copied().nth(random.below(model.len())),
                    note(random),
                );
                match (random.below(3), old) {
                    (0, Some(old)) => edits.extend(model.remove(&old).map(|_| Edit::Remove(old))),
                    (1, Some(old)) => edits.extend(
                        model
                            .insert(old, new.clone())
                            .map(|_| Edit::Replace(old, new)),
                    ),
                    _ => {
                        model.insert(NoteId(next), new.clone());
                        added.push(NoteId(next));
                        edits.push(Edit::Add(new));
                        next += 1;
                    }
                }
            }
            assert_eq!(chart.edit(edits), Ok(added));
            if random.chance(0.1) {
                groups[1] = group(random);
                chart.set_group(1, groups[1].clone()).unwrap();
            }
            assert!(
                chart.len() == model.len()
                    && chart
                        .iter()
                        .map(|note| (note.id(), note.to_note()))
                        .eq(model.clone())
            );

            let times = |note: &Note<u64>| {
                [note.at, note.end.unwrap_or(note.at)]
                    .map(|place| groups[note.group].tempo.time_at(place))
            };
            let scan = |test: &dyn Fn(&Note<u64>) -> bool| {
                model
                    .iter()
                    .filter(|(_, note)| test(note))
                    .map(|(id, _)| *id)
                    .collect::<Vec<_>>()
            };
            let (from, width) = (
                random.below(400) as f64 / 4.0 - 10.0,
                [0.0, 0.25, 9.0][random.below(3)],
            );
            let (start, end) = (secs(from), secs(from + width));
            assert_eq!(
                ids(chart.during(start..=end)),
                scan(&|note| times(note)[0] <= end && times(note)[1] >= start)
            );
            assert_eq!(
                ids(chart.chord_at(start)),
                scan(&|note| times(note)[0] == start)
            );
            assert_eq!(
                ids(chart.section(start..end).iter()),
                scan(&|note| (start..end).contains(&times(note)[0]))
            );

            let (near, far) = (Scroll::new(from), Scroll::new(from + width));
            let in_sight = |note: &Note<u64>| {
                let [head, tail] = times(note).map(|time| groups[1].scroll.position_at(time));
                note.group == 1 && head.min(tail) <= far && head.max(tail) >= near
            };
            assert_eq!(ids(chart.within(1, near..=far)), scan(&in_sight));
        }
    }
}

#[test]
fn a_batch_with_a_fault_changes_nothing() {
    let mut chart = Chart::new([], [Note::short(secs(1.0), 0_u64)]).unwrap();
    let faults = [
        (Edit::Remove(NoteId(0)), EditError::NoSuchNote(NoteId(0))),
        (
            Edit::Add(Note::short(secs(1.0), 0).with_group(1)),
            EditError::NoSuchGroup(1),
        ),
        (
            Edit::Add(Note::short(secs(1.0), 0).with_parent(Some(NoteId(9)))),
            EditError::NoSuchNote(NoteId(9)),
        ),
        (
            Edit::Add(Note::long(secs(2.0), secs(1.0), 0)),
            EditError::EndsEarly(secs(2.0).into()),
        ),
    ];
    for (edit, error) in faults {
        assert_eq!(
            chart.edit([
                Edit::Remove(NoteId(0)),
                Edit::Add(Note::short(secs(5.0), 1)),
                edit
            ]),
            Err(error)
        );
        assert_eq!(ids(chart.during(secs(0.0)..=secs(9.0))), [NoteId(0)]);
    }
}

#[test]
fn hold_ends_families_and_chains_can_be_looked_up() {
    let linked = |at, parent: Option<u32>, follows: Option<u32>| {
        Note::short(secs(at), 0_u64)
            .with_parent(parent.map(NoteId))
            .with_follows(follows.map(NoteId))
    };
    let notes = [
        Note::long(secs(0.0), secs(2.0), 0),
        linked(2.0, Some(0), None),
        linked(3.0, Some(0), Some(1)),
        linked(4.0, None, Some(2)),
    ];
    let mut chart = Chart::new([], notes).unwrap();
    let chain = |chart: &Chart<u64>, id| {
        chart
            .chain(NoteId(id))
            .iter()
            .map(|note| note.id().0)
            .collect::<Vec<_>>()
    };
    assert_eq!(ids(chart.ending_at(secs(2.0))), [NoteId(0)]);
    assert_eq!(ids(chart.children(NoteId(0))), [NoteId(1), NoteId(2)]);
    assert_eq!(
        (chart.parent(NoteId(2)).unwrap().id(), chain(&chart, 2)),
        (NoteId(0), vec![1, 2, 3])
    );

    chart
        .replace(NoteId(1), linked(2.0, None, Some(3)))
        .unwrap();
    assert_eq!(ids(chart.children(NoteId(0))), [NoteId(2)]);
    assert_eq!(
        (
            chain(&chart, 1).len(),
            BTreeSet::from_iter(chain(&chart, 1))
        ),
        (3, [1, 2, 3].into()),
        "a ring"
    );

    chart.remove(NoteId(2)).unwrap();
    assert_eq!(
        (
            chart.children(NoteId(0)).count(),
            chain(&chart, 1),
            chart.get(NoteId(3)).unwrap().to_note().follows
        ),
        (0, vec![3, 1], None)
    );
}
