//! The live tree of a game's parts, and why the one that is pointed at is silent.

use wirework::glam::{Vec2, vec2};
use wirework::inspect::{Activity, Inspector, Part};

use super::layout::{BODY, DIM, GOLD, LINE, Layout, MARGIN, write};
use crate::{Align, Font, Frame, WHITE, rgb};

/// The lines that are kept for an explanation.
const EXPLANATION: f32 = 5.0;

/// The tree as it is listed, with each part's depth.
pub fn rows(inspector: &Inspector) -> Vec<(usize, &Part)> {
    let mut rows = Vec::new();
    if let Some(root) = inspector.root() {
        flatten(root, 0, &mut rows);
    }
    rows
}

pub fn draw(
    frame: &mut Frame,
    layout: Layout,
    inspector: &Inspector,
    scroll: usize,
    pointer: Vec2,
) {
    let (rows, bottom) = (rows(inspector), layout.body_bottom() - EXPLANATION * LINE);
    let pools: Vec<_> = (rows.iter())
        .filter_map(|(_, part)| {
            Some(format!(
                "{} {}",
                part.label().or(part.place())?,
                part.members()?
            ))
        })
        .collect();
    let pools = if pools.is_empty() {
        "none".into()
    } else {
        pools.join(", ")
    };
    write(
        frame,
        format!("{} parts; pools: {pools}", rows.len()),
        vec2(MARGIN, BODY),
        WHITE,
    );

    let mut why = "Point at a part to see why it is silent.".into();
    let ys = (1..)
        .map(|line| BODY + LINE * line as f32)
        .take_while(|y| *y < bottom);
    for ((depth, part), y) in rows.into_iter().skip(scroll).zip(ys) {
        if (-LINE / 2.0..LINE / 2.0).contains(&(pointer.y - y)) {
            frame.rect(
                vec2(0.0, y - LINE / 2.0),
                vec2(layout.size.x, LINE),
                WHITE.with_w(0.15),
            );
            why = inspector.explain_this(part).unwrap_or_default();
        }
        draw_row(frame, layout, depth, part, y);
    }
    let why = Font::default().wrap(&why, LINE, layout.size.x - 2.0 * MARGIN);
    let why: Vec<_> = why.lines().take(EXPLANATION as usize - 1).collect();
    write(frame, why.join("\n"), vec2(MARGIN, bottom + LINE), GOLD);
}

fn draw_row(frame: &mut Frame, layout: Layout, depth: usize, part: &Part, y: f32) {
    let (doing, color) = match part.activity() {
        Activity::Produced(Some(value)) => (format!("= {value}"), rgb(0x8ff0a4)),
        Activity::Produced(None) => (String::new(), rgb(0x8ff0a4)),
        Activity::Inhibited => ("inhibited".into(), rgb(0xff8a8a)),
        Activity::Slept => ("asleep".into(), DIM),
    };
    let members = part
        .members()
        .map(|count| format!(" of {count}"))
        .unwrap_or_default();
    let restarted = if part.restarted() { " restarted" } else { "" };
    let text = format!("{:depth$}{part:#}{members} {doing}{restarted}", "");
    write(frame, text, vec2(MARGIN, y), color);
    let place = part.place().unwrap_or_default().to_owned();
    frame.text(
        place,
        vec2(layout.size.x - MARGIN, y),
        LINE,
        Align::Right,
        DIM,
    );
}

/// Runs of `>>` are listed flat, and what sleeps is folded, so that a game fits on few pages.
fn flatten<'p>(part: &'p Part, depth: usize, rows: &mut Vec<(usize, &'p Part)>) {
    let is_chain = |part: &Part| part.to_string() == ">>";
    rows.push((depth, part));
    let mut waiting: Vec<_> = part
        .children()
        .filter(|_| *part.activity() != Activity::Slept || part.members().is_some())
        .collect();
    waiting.reverse();
    while let Some(child) = waiting.pop() {
        match is_chain(part) && is_chain(child) {
            true => waiting.extend(child.children().collect::<Vec<_>>().into_iter().rev()),
            false => flatten(child, depth + 1, rows),
        }
    }
}
