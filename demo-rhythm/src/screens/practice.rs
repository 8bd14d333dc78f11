//! Choosing what to practise.

use std::ops::RangeInclusive;

use wirework::prelude::*;
use wirework_host::Key;

use super::menu::{is_chosen, menu, show, turn};
use super::view::{Screen, View};
use crate::look::{Item, clock};
use crate::model::{Context, Hint, Pick, Style, pressed};
use crate::songs::Loaded;
use crate::store::{Remember, Section};

const LOOP_ROW: usize = 3;

pub fn practice(pick: Pick, loaded: &Loaded) -> Result<BoxWire<Context, View>, String> {
    let mode = pick.mode(loaded)?;
    let (tempo, chart) = (mode.groups()[0].tempo.clone(), mode.digest());
    let [first, last] =
        [*mode.span().start(), *mode.span().end()].map(|time| tempo.meter_at(time).measure);
    let whole = Section {
        first,
        last,
        percent: 100,
        looped: true,
    };

    let shown = wire!(|context: Context| {
        let (rows, mut view) = step!(menu(0), (context.clone(), LOOP_ROW + 1))?;
        let starts = context.keys.pressed(Key::Enter);
        let by = turn(&rows) + i32::from(rows.focus == LOOP_ROW && is_chosen(&rows) && !starts);
        let before = context.memory.practice(chart).unwrap_or(whole);
        let section = turned(before, rows.focus, by, first..=last);
        view.wishes.remember = (by != 0).then_some(Remember::Practice(chart, section));

        let [start, end] = [section.first, section.last + 1]
            .map(|measure| tempo.time_at(tempo.start_of_measure(measure)));
        let item = |row| match row {
            0 => Item::turning(
                "From measure",
                format!("{} ({})", section.first + 1, clock(start)),
            ),
            1 => Item::turning(
                "To the end of measure",
                format!("{} ({})", section.last + 1, clock(end)),
            ),
            2 => Item::turning("Speed", format!("{}%", section.percent)),
            _ => Item::turning("Loop", if section.looped { "on" } else { "off" }),
        };
        show(
            &mut view,
            &context,
            &format!("Practice: {}", pick.title()),
            &rows,
            item,
        );
        view.offer(&context, &[Hint::enter("start"), Hint::BACK], Vec::new());
        let style = Style::Practice {
            span: start..end,
            rate: f64::from(section.percent) / 100.0,
            looped: section.looped,
        };
        view.wishes.next = starts.then(|| Screen::Play(pick.clone(), style));
        Some(view)
    });
    Ok((until(pressed(Key::Escape)) >> shown).boxed())
}

/// With a row turned by so many steps, and all within its range. One end pushes the other along.
fn turned(section: Section, row: usize, by: i32, measures: RangeInclusive<i64>) -> Section {
    let by = |wanted| if row == wanted { by } else { 0 };
    let moved = |measure: i64, by: i32| {
        measure
            .saturating_add(by.into())
            .clamp(*measures.start(), *measures.end())
    };
    let (first, last) = (moved(section.first, by(0)), moved(section.last, by(1)));
    Section {
        first: if row == 1 { first.min(last) } else { first },
        last: if row == 1 { last } else { last.max(first) },
        percent: section.percent.saturating_add(5 * by(2)).clamp(50, 200),
        looped: section.looped != (by(LOOP_ROW) != 0),
    }
}
