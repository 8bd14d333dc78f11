use wirework::prelude::*;
use wirework_host::prelude::*;

use super::view::View;
use crate::look;
use crate::model::Context;
use crate::theme::{ACCENT, DIM, PANEL, TEXT};

/// Which of so many rows the arrow keys have chosen.
pub fn row(first: usize, count: usize) -> Wire![Context => usize] {
    scan(first, move |row, context: Context| {
        (row as i32 + context.nudge.y).rem_euclid(count as i32) as usize
    })
}

/// A screen of rows, each a name and a value.
pub fn menu(
    context: &Context,
    title: &str,
    rows: &[(String, String)],
    chosen: usize,
    help: &'static str,
) -> View {
    let mut view = View::new();
    look::heading(&mut view.frame, title);
    for (index, (name, value)) in rows.iter().enumerate() {
        let y = 120.0 + 36.0 * index as f32;
        if index == chosen {
            view.frame
                .rect(vec2(100.0, y - 16.0), vec2(760.0, 32.0), PANEL);
        }
        view.frame.text(
            name.clone(),
            vec2(120.0, y),
            20.0,
            Align::Left,
            if index == chosen { TEXT } else { DIM },
        );
        view.frame.text(
            look::clipped(value, 48),
            vec2(840.0, y),
            20.0,
            Align::Right,
            if index == chosen { ACCENT } else { TEXT },
        );
    }
    if context.nudge != Default::default() {
        view.frame.play(context.cue("move"));
    }
    look::notices(&mut view.frame, context.troubles());
    look::help(&mut view.frame, help);
    view
}
