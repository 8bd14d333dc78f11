use wirework::prelude::*;
use wirework_rhythm::lanes::{LaneKind, LaneNote};
use wirework_rhythm::prelude::*;

pub fn secs(seconds: f64) -> Time {
    Time::from_secs(seconds)
}

pub fn bpm(per_minute: f64) -> Bpm {
    Bpm::new(per_minute).unwrap()
}

pub fn tap(lane: u8, at: f64) -> Note<LaneNote> {
    Note::short(secs(at), LaneNote::tap(lane))
}

pub fn hold(lane: u8, at: f64, end: f64) -> Note<LaneNote> {
    Note::long(secs(at), secs(end), LaneNote::tap(lane))
}

pub fn as_kind(kind: LaneKind, mut note: Note<LaneNote>) -> Note<LaneNote> {
    note.kind.kind = kind;
    note
}

pub fn four_lanes(notes: impl IntoIterator<Item = Note<LaneNote>>) -> Lanes {
    Lanes::new(4, Chart::new([], notes).unwrap()).unwrap()
}

/// Taps, holds, rolls and mines, some of them only 30 ms apart in a lane.
pub fn crowded(seed: u64, count: usize) -> Lanes {
    let (mut random, mut free) = (Random::new(seed), [0.0; 4]);
    four_lanes((0..count).map(|_| {
        let lane = random.below(4);
        let at = free[lane] + 0.03 + random.unit() * 0.4;
        let (kind, end) = (random.below(8), at + 0.01 + random.unit() * 1.5);
        free[lane] = if kind < 2 { end } else { at };
        match kind {
            0 => hold(lane as u8, at, end),
            1 => as_kind(LaneKind::Roll, hold(lane as u8, at, end)),
            2 => as_kind(LaneKind::Mine, tap(lane as u8, at)),
            _ => tap(lane as u8, at),
        }
    }))
}

pub fn press(button: u8, at: f64, down: bool) -> Press {
    Press {
        time: secs(at),
        button,
        down,
    }
}

/// A button going down and coming up.
pub fn stroke(button: u8, down: f64, up: f64) -> [Press; 2] {
    [press(button, down, true), press(button, up, false)]
}

/// The last state of a play at so many steps a second, and every event on the way but the beats.
pub fn played<R: Ruleset>(
    play: Play<R>,
    presses: &[Press],
    fps: u32,
) -> (PlayState<R>, Vec<wirework_rhythm::Event>) {
    let (mut now, mut events) = (play.lead_in(), Vec::new());
    let mut game = Runner::new(replayed(presses) >> play.wire());
    for dt in Time::frames(fps) {
        now += dt;
        let state = game.step(dt, now).unwrap();
        events.extend(
            state
                .events
                .iter()
                .filter(|event| !matches!(event.verdict, Verdict::Beat(_))),
        );
        if state.outcome.is_some() {
            return (state, events);
        }
    }
    unreachable!("frames are endless")
}

pub fn auto<R: Ruleset>(rules: &R, error: f64, miss_every: usize, seed: u64) -> Tally {
    let presses = rules.autoplay(Skill::new(secs(error), miss_every), &mut Random::new(seed));
    played(Play::new(rules), &presses, 5).0.tally
}

pub fn lanes_of(song: &Song, index: usize) -> &Lanes {
    match &song.charts[index].mode {
        Mode::Lanes(lanes) => lanes,
        _ => panic!("it is a catch chart"),
    }
}

pub fn catch_of(song: &Song, index: usize) -> &Catch {
    match &song.charts[index].mode {
        Mode::Catch(catch) => catch,
        _ => panic!("it is a lane chart"),
    }
}

/// A chart's notes, as `lane@start`, `lane@start-end`, and after those `r` for a roll, `m` for a
/// mine and `f` for a fake. Times are to a tenth of a millisecond.
pub fn listed(song: &Song, index: usize) -> String {
    let short = |time: Time| (time.as_secs() * 1e4).round() / 1e4;
    let notes = lanes_of(song, index)
        .chart()
        .in_order()
        .into_iter()
        .map(|note| {
            let end = if note.is_long() {
                format!("-{}", short(note.end()))
            } else {
                String::new()
            };
            format!(
                "{}@{}{end}{}",
                note.kind().lane,
                short(note.start()),
                ["", "r", "m", "f"][note.kind().kind as usize]
            )
        });
    notes.collect::<Vec<_>>().join(" ")
}

/// Imports a file, and checks on the way that our own file would hold the same.
pub fn import(name: &str, text: &str) -> Song {
    let song = Song::parse(name, text).unwrap();
    let again = Song::parse("again.toml", &song.to_toml()).unwrap();
    assert_eq!(
        (&song.title, &song.audio, song.preview, song.charts.len()),
        (
            &again.title,
            &again.audio,
            again.preview,
            again.charts.len()
        )
    );
    for (first, second) in song.charts.iter().zip(&again.charts) {
        assert_eq!(
            (&first.name, first.level, first.mode.groups()),
            (&second.name, second.level, second.mode.groups())
        );
        match (&first.mode, &second.mode) {
            (Mode::Lanes(first), Mode::Lanes(second)) => {
                assert_eq!(first.digest(), second.digest())
            }
            (Mode::Catch(first), Mode::Catch(second)) => {
                assert_eq!(first.digest(), second.digest())
            }
            _ => panic!("the mode changed"),
        }
    }
    song
}

#[track_caller]
pub fn assert_refused(name: &str, text: &str, parts: &[&str]) {
    let message = Song::parse(name, text).unwrap_err().to_string();
    assert!(
        message.starts_with(name) && parts.iter().all(|part| message.contains(part)),
        "{message}"
    );
}

/// One of the song's warnings has all of these parts.
#[track_caller]
pub fn assert_warns(song: &Song, parts: &[&str]) {
    let has_all = |warning: &String| parts.iter().all(|part| warning.contains(part));
    assert!(
        song.warnings.iter().any(has_all),
        "{parts:?}: {:#?}",
        song.warnings
    );
}
