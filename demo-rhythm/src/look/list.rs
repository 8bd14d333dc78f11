//! The list of songs. The chosen one's charts are beside it, or on an upright screen below it.

use wirework::Rect;
use wirework::input::Device;
use wirework::menu::{Listing, Rows};
use wirework::prelude::*;
use wirework_host::prelude::*;

use super::menu::row_color;
use super::widgets::{heading, name};
use crate::model::{Context, Cursor, Display};
use crate::pad;
use crate::places::IN_BROWSER;
use crate::songs::{Entry, Offer};
use crate::theme::{ACCENT, DIM, GOLD, PANEL, TEXT};

const SONG_HEIGHT: f32 = 52.0;
const CHART_HEIGHT: f32 = 42.0;

fn chart_area(context: &Context) -> Rect {
    let display = context.display;
    // An online board takes the lower half.
    let rows = if context.standing.is_some() { 2.6 } else { 6.5 };
    let wide = Rect::new(vec2(504.0, 160.0), vec2(424.0, rows * CHART_HEIGHT));
    let foot = display.bar().min.y - 70.0;
    let rows = if display.size.y < 700.0 { 3.5 } else { 4.5 };
    display.either(wide, display.band(foot - rows * CHART_HEIGHT, foot))
}

fn song_area(context: &Context) -> Rect {
    let upright = context.display.band(76.0, chart_area(context).min.y - 54.0);
    context
        .display
        .either(Rect::new(vec2(32.0, 106.0), vec2(440.0, 390.0)), upright)
}

pub fn song_listing(context: &Context, count: usize) -> Listing {
    Listing::new(song_area(context), SONG_HEIGHT, count).without_hover()
}

pub fn chart_listing(context: &Context, count: usize) -> Listing {
    Listing::new(chart_area(context), CHART_HEIGHT, count).without_hover()
}

pub fn songs(frame: &mut Frame, context: &Context, cursor: &Cursor, rows: &Rows) {
    let (list, display) = (&context.list, context.display);
    heading(frame, display, "Wirework Rhythm");
    let (search, color) = match (cursor.query.is_empty(), display.device) {
        (false, _) => (format!("Search: {}_", cursor.query), ACCENT),
        (true, Device::Keyboard) => ("Type to search".into(), DIM),
        (true, _) => ("Choose a song".into(), DIM),
    };
    frame.text(
        search,
        rows.area.min - vec2(0.0, 16.0),
        18.0,
        Align::Left,
        color,
    );
    let reading = (list.files.as_ref().filter(|_| list.request.is_some()))
        .map(|files| format!("reading {} of {} files, ", list.read, files.len()));
    let count = format!(
        "{}{} of {} songs",
        reading.unwrap_or_default(),
        cursor.matches.len(),
        cursor.listed
    );
    frame.text(
        count,
        rows.area.point(Vec2::X) - vec2(0.0, 16.0),
        16.0,
        Align::Right,
        DIM,
    );

    frame.rows(rows, DIM, |frame, row| {
        let (entry, color) = (
            &list.entries[cursor.matches[row.number]],
            row_color(frame, row),
        );
        let line = |top, height| {
            Rect::new(
                row.area.min + vec2(14.0, top),
                vec2(row.area.size().x - 22.0, height),
            )
        };
        name(frame, &entry.title, line(2.0, 31.0), 22.0, color);
        name(frame, &entry.artist, line(32.0, 18.0), 16.0, DIM);
    });
    if cursor.matches.is_empty() && !cursor.query.is_empty() {
        let area = Rect::new(rows.area.min, vec2(rows.area.size().x, SONG_HEIGHT));
        name(
            frame,
            "No song matches. Esc clears the search.",
            area,
            20.0,
            DIM,
        );
    }
}

pub fn charts(frame: &mut Frame, context: &Context, entry: &Entry, rows: &Rows) {
    let (display, area) = (context.display, rows.area);
    let across = |top, height| Rect::new(vec2(area.min.x, top), vec2(area.size().x, height));
    let above = display.either(80.0, 46.0);
    frame.rect(
        area.min - vec2(0.0, above + 2.0),
        vec2(area.size().x, 2.0),
        PANEL,
    );
    name(
        frame,
        &entry.title,
        across(area.min.y - above, above - 2.0),
        display.either(30.0, 24.0),
        TEXT,
    );
    frame.rows(rows, DIM, |frame, row| {
        let (chart, color) = (&entry.charts[row.number], row_color(frame, row));
        let (left, level) = (row.area.min, row.area.center().y);
        let accent = if row.focused { ACCENT } else { DIM };
        frame.text(
            format!("{:>2}", chart.level.min(99)),
            vec2(left.x + 36.0, level),
            21.0,
            Align::Right,
            accent,
        );
        let room = Rect::new(
            left + vec2(46.0, 1.0),
            vec2(area.size().x - 226.0, CHART_HEIGHT - 2.0),
        );
        name(frame, &chart.name, room, 20.0, color);
        frame.text(
            chart.layout.name(),
            vec2(room.max.x + 6.0, level),
            16.0,
            Align::Left,
            DIM,
        );
        if let Some(best) = context
            .scores
            .best_of(&chart.digests)
            .map(|best| best.result)
        {
            let (result, color) = match best.failed {
                true => ("failed".into(), DIM),
                false => (format!("{} {}", best.score, best.grade), GOLD),
            };
            frame.text(
                result,
                vec2(area.max.x - 6.0, level),
                19.0,
                Align::Right,
                color,
            );
        }
    });

    let chart = &entry.charts[rows.focus];
    let plays = chart
        .digests
        .iter()
        .flat_map(|digest| context.scores.of(*digest));
    let offset = context.settings.song_offset_ms(entry.offset_names());
    let facts = format!("Plays: {}    Song offset: {offset:+} ms", plays.count());
    name(
        frame,
        &controls(context, chart, display),
        across(area.max.y + 4.0, 19.0),
        17.0,
        DIM,
    );
    name(frame, &facts, across(area.max.y + 23.0, 19.0), 17.0, DIM);
}

fn controls(context: &Context, chart: &Offer, display: Display) -> String {
    match display.device {
        Device::Pad => {
            let names: Vec<_> = pad::buttons(chart.layout)
                .into_iter()
                .map(pad::name)
                .collect();
            format!("← → choose a chart.  Buttons: {}", names.join(" "))
        }
        Device::Touch => "Choose a chart. A higher number is harder.".into(),
        _ => format!(
            "Keys: {}",
            context
                .memory
                .key_names(&context.settings.keys(chart.layout))
        ),
    }
}

/// What the player should know about their own folder.
pub fn about_folder(context: &Context) -> Option<String> {
    let (list, folder) = (&context.list, context.places.songs.display());
    match (&list.problems[..], &list.files) {
        ([only], _) => Some(format!("Left out {only}")),
        ([], Some(files)) if files.is_empty() && !IN_BROWSER => {
            Some(format!("There are no songs of your own in {folder}"))
        }
        ([], _) => None,
        (all, _) => Some(format!(
            "Left out {} files. They are listed under More.",
            all.len()
        )),
    }
}
