use wirework::menu::{Listing, Rows, scrolling};
use wirework::prelude::*;

use super::view::View;
use crate::look::{self, Item};
use crate::model::Context;

/// A screen of so many rows, with the focus at first on row `first`. It gives the rows, and a view
/// for [`show`] to draw them in.
pub fn menu(first: usize) -> Wire![(Context, usize) => (Rows, View)] {
    laid_out(first, |listing| listing)
}

/// The same, for rows that are things to select. The pointer moves the focus only by a click.
pub fn selection() -> Wire![(Context, usize) => (Rows, View)] {
    laid_out(0, Listing::without_hover)
}

fn laid_out(
    first: usize,
    adjusted: fn(Listing) -> Listing,
) -> Wire![(Context, usize) => (Rows, View)] {
    wire!(|(context, count): (Context, usize)| {
        let listing =
            look::menu_listing(context.display, count).with_focus(state!(Some(first)).take());
        let rows = step!(scrolling(), (context.nav(), adjusted(listing)))?;
        let mut view = View::new(&context);
        let has_moved = std::mem::replace(state!(first), rows.focus) != rows.focus;
        if has_moved || turn(&rows) != 0 {
            view.frame.play(context.cue("move"));
        }
        Some((rows, view))
    })
}

pub fn show(
    view: &mut View,
    context: &Context,
    title: &str,
    rows: &Rows,
    item: impl Fn(usize) -> Item,
) {
    look::heading(&mut view.frame, context.display, title);
    look::items(&mut view.frame, rows, item);
}

/// -1 or 1 if the focused row's value was turned, and otherwise 0.
pub fn turn(rows: &Rows) -> i32 {
    rows.focused().and_then(|row| row.turn()).unwrap_or(0)
}

/// Whether the focused row was chosen, other than by a tap on an end of its value.
pub fn is_chosen(rows: &Rows) -> bool {
    rows.focused().and_then(|row| row.turn()) == Some(0)
}
