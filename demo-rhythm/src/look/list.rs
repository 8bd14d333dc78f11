use wirework::prelude::*;
use wirework_host::prelude::*;

use super::widgets::{clipped, heading, help};
use crate::keys::names;
use crate::model::{Context, Cursor};
use crate::songs::Entry;
use crate::theme::{ACCENT, DIM, GOLD, PANEL, TEXT};

const SONGS: usize = 8;
const CHARTS: usize = 6;

/// The rows to show, with the chosen one as near their middle as it can be.
fn around(chosen: usize, count: usize, room: usize) -> std::ops::Range<usize> {
    let first = chosen
        .saturating_sub(room / 2)
        .min(count.saturating_sub(room));
    first..count.min(first + room)
}

pub fn song_list(frame: &mut Frame, context: &Context, cursor: &Cursor) {
    let list = &context.list;
    heading(frame, "Wirework Rhythm");
    let (search, color) = if cursor.query.is_empty() {
        ("Type to search".into(), DIM)
    } else {
        (format!("Search: {}_", cursor.query), ACCENT)
    };
    frame.text(search, vec2(40.0, 88.0), 18.0, Align::Left, color);
    let reading = list
        .files
        .as_ref()
        .filter(|_| list.request.is_some())
        .map(|files| format!("reading {} of {} files, ", list.read, files.len()));
    let count = format!(
        "{}{} of {} songs",
        reading.unwrap_or_default(),
        cursor.matches.len(),
        list.entries.len()
    );
    frame.text(count, vec2(920.0, 48.0), 16.0, Align::Right, DIM);

    for (place, row) in around(cursor.row, cursor.matches.len(), SONGS).enumerate() {
        let (entry, y) = (
            &list.entries[cursor.matches[row]],
            112.0 + 48.0 * place as f32,
        );
        if row == cursor.row {
            frame.rect(vec2(32.0, y), vec2(440.0, 46.0), PANEL);
            frame.rect(vec2(32.0, y), vec2(4.0, 46.0), ACCENT);
        }
        frame.text(
            clipped(&entry.title, 38),
            vec2(48.0, y + 15.0),
            21.0,
            Align::Left,
            if row == cursor.row { TEXT } else { DIM },
        );
        frame.text(
            clipped(&entry.artist, 52),
            vec2(48.0, y + 35.0),
            15.0,
            Align::Left,
            DIM,
        );
    }
    match cursor.entry(context) {
        Some(entry) => charts(frame, context, entry, cursor.column(entry)),
        None if !cursor.query.is_empty() => frame.text(
            "No song matches. Esc clears the search.",
            vec2(48.0, 135.0),
            20.0,
            Align::Left,
            DIM,
        ),
        None => {}
    }
    help(
        frame,
        "↑↓ song  ←→ chart  Enter play  F1 settings  F2 practice  F3 best replay  F4 autoplay  F5 F6 offset",
    );
}

fn charts(frame: &mut Frame, context: &Context, entry: &Entry, chosen: usize) {
    frame.text(
        clipped(&entry.title, 28),
        vec2(512.0, 128.0),
        28.0,
        Align::Left,
        TEXT,
    );
    // An online board takes the lower half.
    let room = if context.standing.is_some() {
        CHARTS / 2
    } else {
        CHARTS
    };
    for (place, index) in around(chosen, entry.charts.len(), room).enumerate() {
        let (chart, y) = (&entry.charts[index], 176.0 + 40.0 * place as f32);
        if index == chosen {
            frame.rect(vec2(504.0, y - 18.0), vec2(424.0, 36.0), PANEL);
        }
        frame.text(
            format!("{:>2}", chart.level.min(99)),
            vec2(516.0, y),
            20.0,
            Align::Left,
            if index == chosen { ACCENT } else { DIM },
        );
        frame.text(
            clipped(&chart.name, 16),
            vec2(552.0, y),
            19.0,
            Align::Left,
            if index == chosen { TEXT } else { DIM },
        );
        frame.text(chart.layout.name(), vec2(722.0, y), 15.0, Align::Left, DIM);
        if let Some(best) = context
            .scores
            .best_of(&chart.digests)
            .map(|best| best.result)
        {
            let (mark, color) = if best.failed {
                ("×".into(), DIM)
            } else {
                (best.grade.to_string(), GOLD)
            };
            frame.text(
                format!("{} {mark:2}", best.score),
                vec2(922.0, y),
                19.0,
                Align::Right,
                color,
            );
        }
    }
    let chart = &entry.charts[chosen];
    let plays = chart
        .digests
        .iter()
        .flat_map(|digest| context.scores.of(*digest));
    let facts = [
        format!("Keys: {}", names(&context.settings.keys(chart.layout))),
        format!("Plays: {}", plays.count()),
        format!(
            "Song offset: {:+} ms",
            context.settings.song_offset_ms(&entry.key())
        ),
    ];
    let top = 170.0 + 40.0 * room as f32;
    for (row, fact) in facts.iter().enumerate() {
        frame.text(
            clipped(fact, 49),
            vec2(516.0, top + 20.0 * row as f32),
            16.0,
            Align::Left,
            DIM,
        );
    }
}

/// What the player should know about their own folder.
pub fn about_folder(context: &Context) -> Option<String> {
    let (list, folder) = (&context.list, context.places.songs.display());
    match (&list.problems[..], &list.files) {
        ([only], _) => Some(format!("Left out {only}")),
        ([first, rest @ ..], _) => Some(format!(
            "Left out {} files, such as {first}",
            rest.len() + 1
        )),
        ([], Some(files)) if files.is_empty() => {
            Some(format!("There are no songs of your own in {folder}"))
        }
        ([], _) => None,
    }
}
