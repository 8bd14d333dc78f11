//! The same chart in `vsrg`.

use soa_rs::{SoaClone, Soars};
use vsrg::math::Easing;
use vsrg::notes::{
    GroupId, Interval, LongNoteData, LongNoteTypeStorage, NoteGroup, NoteGroups, ShortNoteData,
    ShortNoteTypeStorage, query_intersecting,
};
use vsrg::rhythm::*;

use super::Row;

#[derive(Clone, Soars, SoaClone)]
struct Value {
    lane: u8,
}

#[derive(Clone, Default, Soars, SoaClone)]
struct State {
    judged: bool,
}

#[derive(Clone, Debug)]
struct Tap(Time, u8);

#[derive(Clone, Debug)]
struct Hold(Time, Time, u8);

impl ShortNoteData for Tap {
    type ValueData = Value;
    type RuntimeData = State;

    fn time(&self) -> Time {
        self.0
    }
    fn group_id(&self) -> GroupId {
        GroupId::Main
    }
    fn value_data(&self) -> Value {
        Value { lane: self.1 }
    }
    fn reconstruct(time: Time, value: <Value as Soars>::Ref<'_>, _: GroupId) -> Self {
        Self(time, *value.lane)
    }
}

impl LongNoteData for Hold {
    type ValueData = Value;
    type RuntimeData = State;

    fn start_time(&self) -> Time {
        self.0
    }
    fn duration(&self) -> Time {
        self.1
    }
    fn group_id(&self) -> GroupId {
        GroupId::Main
    }
    fn value_data(&self) -> Value {
        Value { lane: self.2 }
    }
    fn reconstruct(
        time: Time,
        duration: Time,
        value: <Value as Soars>::Ref<'_>,
        _: GroupId,
    ) -> Self {
        Self(time, duration, *value.lane)
    }
}

struct Main;

impl NoteGroup for Main {
    fn main_group() -> Self {
        Self
    }
    fn scroll_track_id(&self) -> TrackId {
        TrackId::Main
    }
    fn tempo_track_id(&self) -> TrackId {
        TrackId::Main
    }
}

pub struct Peer {
    taps: ShortNoteTypeStorage<Tap>,
    holds: LongNoteTypeStorage<Hold>,
    groups: NoteGroups<Main>,
    tempos: TempoTracks,
    scrolls: ScrollSpeedTracks,
}

fn beats(count: f64) -> Time {
    Time::Beat(BeatTime::new(count).unwrap())
}

fn tap(&(beat, lane, hold): &Row) -> Option<Tap> {
    hold.is_none().then(|| Tap(beats(beat), lane))
}

fn hold(&(beat, lane, hold): &Row) -> Option<Hold> {
    Some(Hold(beats(beat), beats(hold?), lane))
}

impl Peer {
    pub fn load(changes: impl Iterator<Item = (f64, f64, f64)>, rows: &[Row]) -> Self {
        let events = changes.map(|(beat, bpm, speed)| {
            let tempo = TempoChangeEvent {
                time: beats(beat),
                tempo: Tempo::from_bpm(bpm).unwrap(),
                ease: Easing::InConst,
            };
            (
                tempo,
                ScrollSpeedChangeEvent::new(beats(beat), speed, Easing::InConst).unwrap(),
            )
        });
        let (tempos, speeds) = events.unzip();
        let tempos =
            TempoTracks::with_tracks(TempoTrack::with_events(tempos).unwrap(), std::iter::empty());
        let scrolls = ScrollSpeedTracks::with_tracks(
            ScrollSpeedTrack::with_events(TrackId::Main, speeds, &tempos),
            std::iter::empty(),
        );
        let mut peer = Self {
            taps: Default::default(),
            holds: Default::default(),
            groups: NoteGroups::new(),
            tempos,
            scrolls,
        };
        peer.add(rows);
        peer
    }

    pub fn during(&self, from: f64, to: f64) -> usize {
        let window = Interval::new(
            ClockTime::from_seconds(from).unwrap(),
            ClockTime::from_seconds(to).unwrap(),
        );
        let (taps, holds) = (
            &self.taps.time_sorted_groups()[0],
            &self.holds.time_sorted_groups()[0],
        );
        lanes(
            taps.value_data().lane(),
            query_intersecting(taps.clock_time(), window),
        ) + lanes(
            holds.value_data().lane(),
            holds.query_time_intersecting(window),
        )
    }

    pub fn within(&self, from: f64, to: f64) -> usize {
        let window = Interval::new(
            ScrollPosition::new(from).unwrap(),
            ScrollPosition::new(to).unwrap(),
        );
        let (taps, holds) = (
            &self.taps.scroll_sorted_groups()[0],
            &self.holds.scroll_sorted_groups()[0],
        );
        lanes(
            taps.value_data().lane(),
            query_intersecting(taps.scroll_position(), window),
        ) + lanes(
            holds.value_data().lane(),
            holds.query_scroll_intersecting(window),
        )
    }

    /// `moved` is of the same kind as `row`.
    pub fn add_move_remove(&mut self, row: &Row, moved: &Row) {
        let Self {
            taps,
            holds,
            groups,
            tempos,
            scrolls,
        } = self;
        if let Some((tap, moved)) = tap(row).zip(tap(moved)) {
            let id = taps.add_note(groups, tempos, scrolls, tap);
            taps.replace_note(groups, tempos, scrolls, id, moved);
            taps.remove_note(id);
        } else {
            let id = holds.add_note(groups, tempos, scrolls, hold(row).unwrap());
            holds.replace_note(groups, tempos, scrolls, id, hold(moved).unwrap());
            holds.remove_note(id);
        }
    }

    pub fn add_remove(&mut self, rows: &[Row]) {
        let (taps, holds) = self.add(rows);
        self.taps.remove_notes(taps.into_iter());
        self.holds.remove_notes(holds.into_iter());
    }

    fn add(&mut self, rows: &[Row]) -> (Vec<u64>, Vec<u64>) {
        let Self {
            taps,
            holds,
            groups,
            tempos,
            scrolls,
        } = self;
        (
            taps.add_notes(groups, tempos, scrolls, rows.iter().filter_map(tap)),
            holds.add_notes(groups, tempos, scrolls, rows.iter().filter_map(hold)),
        )
    }
}

fn lanes(column: &[u8], found: impl Iterator<Item = usize>) -> usize {
    found.map(|row| 1 + usize::from(column[row])).sum()
}
