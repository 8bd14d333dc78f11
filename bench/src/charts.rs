//! Note storage, beside the `vsrg` crate's.

mod peer;

use std::hint::black_box;

use wirework::prelude::*;
use wirework_rhythm::lanes::LaneNote;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Edit, Group, NoteId, Scroll, ScrollChange, ScrollTrack, TempoChange};

use self::peer::Peer;
use crate::race::race;

const NOTES: usize = 100_000;
/// Of tempo, and again of scroll speed.
const CHANGES: usize = 100;
const QUERIES: usize = 10_000;
const SINGLES: usize = 4;
const BATCH: usize = 1000;

/// A beat, a lane, and a hold's length in beats.
pub type Row = (f64, u8, Option<f64>);

/// Sixteenths, of which one in five is a hold.
pub fn rows(count: usize) -> Vec<Row> {
    (0..count)
        .map(|index| {
            (
                index as f64 / 4.0,
                (index % 4) as u8,
                (index % 5 == 0).then_some(0.75),
            )
        })
        .collect()
}

pub fn note(&(beat, lane, hold): &Row) -> Note<LaneNote> {
    let mut note = Note::short(Beat::new(beat), LaneNote::tap(lane));
    note.end = hold.map(|hold| Beat::new(beat + hold).into());
    note
}

/// Each is a beat, a tempo and a scroll speed.
fn changes() -> impl Iterator<Item = (f64, f64, f64)> {
    (0..CHANGES).map(|index| {
        (
            250.0 * index as f64,
            [120.0, 150.0, 200.0][index % 3],
            [1.0, 0.5][index % 2],
        )
    })
}

fn group() -> Group {
    let tempos =
        changes().map(|(beat, bpm, _)| (Beat::new(beat), TempoChange::To(Bpm::new(bpm).unwrap())));
    let tempo = Tempo::new(Time::ZERO, Bpm::default(), tempos).unwrap();
    let scroll = ScrollTrack::new(
        changes().map(|(beat, _, speed)| ScrollChange::step(tempo.time_at(Beat::new(beat)), speed)),
    );
    Group::from(tempo).with_scroll(scroll)
}

pub fn run() {
    let (rows, mut random) = (rows(NOTES), Random::new(0));
    let load = || Chart::new([group()], rows.iter().map(note)).unwrap();
    let (mut ours, mut theirs) = (load(), Peer::load(changes(), &rows));
    let report = |work: &str, count: usize, [theirs, ours]: [f64; 2]| {
        let [theirs, ours] = [theirs, ours].map(|nanos| nanos / count as f64 / 1000.0);
        println!(
            "| {work} | {theirs:.2} µs | {ours:.2} µs | {:.1} |",
            theirs / ours
        );
    };
    println!("| Work | vsrg | Wirework | Ratio |\n|---|---|---|---|");
    report(
        "Load",
        1,
        race([
            &mut || _ = black_box(Peer::load(changes(), &rows)),
            &mut || _ = black_box(load()),
        ]),
    );

    // Each query adds up the lanes of what it finds, so that both read the notes.
    let starts: Vec<_> = (0..QUERIES).map(|_| random.unit() * 7000.0).collect();
    let lanes = |note: wirework_rhythm::Placed<LaneNote>| 1 + usize::from(note.kind().lane);
    let by_time = |from: f64| {
        ours.during(Time::from_secs(from)..=Time::from_secs(from + 0.27))
            .map(lanes)
            .sum()
    };
    let by_scroll = |from: f64| {
        ours.within(0, Scroll::new(from)..=Scroll::new(from + 2.5))
            .map(lanes)
            .sum()
    };
    let all = |query: &dyn Fn(f64) -> usize| {
        black_box(starts.iter().map(|from| query(*from)).sum::<usize>())
    };
    let compare = |work, theirs: &dyn Fn(f64) -> usize, ours: &dyn Fn(f64) -> usize| {
        assert_eq!(all(theirs), all(ours));
        report(
            work,
            QUERIES,
            race([&mut || _ = all(theirs), &mut || _ = all(ours)]),
        );
    };
    compare(
        "A 270 ms window of time",
        &|from| theirs.during(from, from + 0.27),
        &by_time,
    );
    compare(
        "A 2.5 s window of scroll",
        &|from| theirs.within(from, from + 2.5),
        &by_scroll,
    );

    let fresh: Vec<_> = (0..BATCH)
        .map(|index| {
            (
                random.unit() * 25_000.0,
                0,
                (index % 4 == 0).then_some(0.75),
            )
        })
        .collect();
    let one_by_one = &mut || {
        for (row, moved) in fresh[..SINGLES].iter().zip(&fresh[SINGLES..]) {
            let id = ours.add(note(row)).unwrap();
            ours.replace(id, note(moved)).unwrap();
            ours.remove(id).unwrap();
        }
    };
    let peer = &mut || {
        fresh[..SINGLES]
            .iter()
            .zip(&fresh[SINGLES..])
            .for_each(|(row, moved)| theirs.add_move_remove(row, moved))
    };
    report(
        "Add, move and remove a note",
        SINGLES,
        race([peer, one_by_one]),
    );
    let batched = &mut || {
        let ids: Vec<NoteId> = ours.edit(fresh.iter().map(note).map(Edit::Add)).unwrap();
        ours.edit(ids.into_iter().map(Edit::Remove)).unwrap();
    };
    report(
        "Add and remove a batch of 1,000",
        1,
        race([&mut || theirs.add_remove(&fresh), batched]),
    );
}
