use super::changes::{Change, Changes};
use crate::lanes::{LaneKind, LaneNote, Lanes};
use crate::{Note, Tempo};

/// Gives each note its lane to itself, as the games that other formats come from allow more.
/// Of two notes at once, the second goes; a mine in a hold goes; and a hold stops at a note in it.
pub fn repair(
    mut notes: Vec<Note<LaneNote>>,
    tempo: &Tempo,
    changes: &mut Changes,
) -> Vec<Note<LaneNote>> {
    notes.sort_by_cached_key(|note| {
        (
            tempo.time_at(note.at),
            note.kind.lane,
            note.kind.kind == LaneKind::Mine,
            note.end.is_none(),
        )
    });
    let mut kept = Vec::<Note<LaneNote>>::with_capacity(notes.len());
    let mut latest = [None::<usize>; Lanes::MAX];
    for note in notes {
        let (lane, start) = (usize::from(note.kind.lane), tempo.time_at(note.at));
        if note.kind.kind != LaneKind::Fake {
            if let Some(before) = latest[lane].map(|index| &mut kept[index]) {
                let inside = before.end.is_some_and(|end| start < tempo.time_at(end));
                if start == tempo.time_at(before.at) {
                    changes.add(Change::Doubled, note.at);
                    continue;
                } else if inside && note.kind.kind == LaneKind::Mine {
                    changes.add(Change::MineInHold, note.at);
                    continue;
                } else if inside {
                    changes.add(Change::Shortened, before.at);
                    before.end = Some(note.at);
                }
            }
            latest[lane] = Some(kept.len());
        }
        kept.push(note);
    }
    kept
}
