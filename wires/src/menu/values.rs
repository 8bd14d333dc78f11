//! The values that a row may hold.

use super::Row;
use crate::Wire;
use crate::prelude::scan;

/// What left and right offer in a line of text. The space stands for no letter.
const LETTERS: &str = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// One of `count` things, by its number. Left and right go round them, and so does a tap on the
/// left or the right end of the value. Any other way of choosing the row gives the next.
///
/// ```
/// # use wirework::{Rect, menu::*, prelude::*};
/// let level = list(Rect::default()).map(|[row]| row) >> choice(0, 3);
/// let presses = [Nav::Left, Nav::Accept, Nav::Right].map(|key| Input::default().then_holding([key]));
/// assert_eq!(level.trace(0.1, presses), [2, 0, 1].map(Some));
/// ```
pub fn choice(initial: usize, count: usize) -> Wire![Row => usize] {
    scan(initial, move |chosen, row: Row| {
        let by = match row.turn() {
            Some(0) => 1,
            other => other.unwrap_or(0),
        };
        turned(chosen, by, count)
    })
}

/// A share from 0 to 1, in `steps` steps. It can also be dragged along the row's
/// [value](Row::value_area). The [module](super) has an example.
pub fn slider(initial: f32, steps: u32) -> Wire![Row => f32] {
    let steps = steps.max(1) as f32;
    scan(initial, move |share, row: Row| {
        let track = row.value_area();
        let wanted = match row.pressed_at {
            Some((at, true)) => (at.x - track.min.x) / track.size().x,
            _ if row.nudge != 0 => share + row.nudge as f32 / steps,
            _ => return share,
        };
        (wanted.clamp(0.0, 1.0) * steps).round() / steps
    })
}

/// A line of up to `longest` characters, typed while the row has the focus. Without a keyboard,
/// choosing the row adds a letter, and left and right change the last one, or take it away.
///
/// ```
/// # use wirework::{Rect, input::Event, menu::*, prelude::*};
/// let name = list(Rect::default()).map(|[row]| row) >> text_line("", 8);
/// let typed = Input::default().with_event(Event::Typed('é'));
/// let [add, next] = [Nav::Accept, Nav::Right].map(|key| Input::default().then_holding([key]));
/// assert_eq!(name.trace(0.1, [typed, add, next])[2].as_deref(), Some("éB"));
/// ```
pub fn text_line(initial: &str, longest: usize) -> Wire![Row => String; use<>] {
    let initial: String = initial.chars().take(longest).collect();
    scan(initial, move |mut text, row: Row| {
        let add = |text: &mut String, letter| {
            text.extend((text.chars().count() < longest).then_some(letter))
        };
        for &typed in &row.typed {
            match typed {
                '\u{8}' => _ = text.pop(),
                _ if typed.is_control() => {}
                _ => add(&mut text, typed),
            }
        }
        // A key that types may also be bound to an action.
        match row.turn().filter(|_| row.typed.is_empty()) {
            Some(0) => add(&mut text, 'A'),
            Some(by) => {
                let last = text
                    .pop()
                    .and_then(|last| LETTERS.find(last.to_ascii_uppercase()));
                let next = LETTERS
                    .chars()
                    .nth(turned(last.unwrap_or(0), by, LETTERS.len()));
                next.filter(|next| *next != ' ')
                    .inspect(|next| add(&mut text, *next));
            }
            None => {}
        }
        text
    })
}

fn turned(number: usize, by: i32, count: usize) -> usize {
    (number as i64 + i64::from(by)).rem_euclid(count.max(1) as i64) as usize
}
