//! Choosing what to practise.

use wirework::prelude::*;
use wirework_host::Key;

use super::menu::{menu, row};
use super::view::{Screen, View};
use crate::model::{Context, Pick, Style, pressed};
use crate::songs::Loaded;

/// Measures are counted from 0, and shown from 1.
#[derive(Clone, Copy)]
struct Section {
    first: i64,
    last: i64,
    percent: i32,
    looped: bool,
}

pub fn practice(pick: Pick, loaded: &Loaded) -> Result<BoxWire<Context, View>, String> {
    let mode = pick.mode(loaded)?;
    let tempo = mode.groups()[0].tempo.clone();
    let [least, most] =
        [*mode.span().start(), *mode.span().end()].map(|time| tempo.meter_at(time).measure);

    let whole = Section {
        first: least,
        last: most,
        percent: 100,
        looped: true,
    };
    let chosen = scan(whole, move |section, (context, row): (Context, usize)| {
        let by = context.nudge.x;
        let [first, last] = [section.first, section.last]
            .map(|measure| (measure + i64::from(by)).clamp(least, most));
        match row {
            0 => Section {
                first,
                last: section.last.max(first),
                ..section
            },
            1 => Section {
                last,
                first: section.first.min(last),
                ..section
            },
            2 => Section {
                percent: (section.percent + 5 * by).clamp(50, 200),
                ..section
            },
            _ => Section {
                looped: section.looped != (by != 0),
                ..section
            },
        }
    });
    let shown = chosen.with_input().map(move |((context, row), section)| {
        let span = tempo.time_at(tempo.start_of_measure(section.first))
            ..tempo.time_at(tempo.start_of_measure(section.last + 1));
        let rows = [
            (
                "From measure",
                format!("{} ({})", section.first + 1, crate::look::clock(span.start)),
            ),
            (
                "To the end of measure",
                format!("{} ({})", section.last + 1, crate::look::clock(span.end)),
            ),
            ("Speed", format!("{}%", section.percent)),
            ("Loop", if section.looped { "on" } else { "off" }.into()),
        ];
        let title = format!("Practice: {} [{}]", pick.entry.title, pick.chart.name);
        let mut view = menu(
            &context,
            &title,
            &rows.map(|(name, value)| (name.into(), value)),
            row,
            "↑↓ choose   ←→ change   Enter start   Esc back",
        );
        let style = Style::Practice {
            span,
            rate: f64::from(section.percent) / 100.0,
            looped: section.looped,
        };
        view.wishes.next = context
            .keys
            .pressed(Key::Enter)
            .then(|| Screen::Play(pick.clone(), style));
        view
    });
    Ok((until(pressed(Key::Escape)) >> row(0, 4).with_input() >> shown).boxed())
}
