use smallvec::SmallVec;

use super::{Nav, Row, repeating};
use crate::glam::{Vec2, vec2};
use crate::input::{Event, Input, Touch, TouchPhase};
use crate::prelude::wire;
use crate::{Rect, Wire};

/// A press that moves up or down by this share of a row drags the list, and chooses nothing.
const DRAG: f32 = 0.3;

/// Where a [`scrolling`] list is on one step, and how long it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Listing {
    area: Rect,
    row_height: f32,
    count: usize,
    focus: Option<usize>,
    hovers: bool,
}

impl Listing {
    /// So many rows, from the top of `area`.
    pub fn new(area: Rect, row_height: f32, count: usize) -> Self {
        Self {
            area,
            row_height,
            count,
            focus: None,
            hovers: true,
        }
    }

    /// Puts the focus on a row, before this step's input moves it.
    pub fn with_focus(self, row: impl Into<Option<usize>>) -> Self {
        Self {
            focus: row.into(),
            ..self
        }
    }

    /// Leaves the focus alone until a row is clicked or tapped, for a list in which it selects something.
    pub fn without_hover(self) -> Self {
        Self {
            hovers: false,
            ..self
        }
    }

    /// How much of the list does not fit. A row's rounding does not count.
    fn overflow(&self) -> f32 {
        let over = self.row_height * self.count as f32 - self.area.size().y;
        if over > self.row_height / 100.0 {
            over
        } else {
            0.0
        }
    }
}

/// What a [`scrolling`] list gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rows {
    /// The list's area. Rows reach out of it, so clip them to it.
    pub area: Rect,
    /// The number of the row that has the focus, which is 0 if there are none.
    pub focus: usize,
    /// Those that are in view, and the one that has the focus, in order.
    pub shown: SmallVec<[Row; 4]>,
    /// If they do not all fit, the shares of the list at which the view starts and ends.
    pub view: Option<[f32; 2]>,
}

impl Rows {
    /// The row that has the focus. No other is ever chosen or turned.
    pub fn focused(&self) -> Option<&Row> {
        self.shown.iter().find(|row| row.focused)
    }
}

/// Shares `area` among `ROWS` rows, of which the first has the focus. Up and down go round, and
/// repeat when held. A click or a tap counts when it is lifted from the row that it began on. The
/// [module](super) has an example.
pub fn list<const ROWS: usize>(area: Rect) -> Wire![Input<Nav> => [Row; ROWS]] {
    let listing = Listing::new(area, area.size().y / ROWS as f32, ROWS);
    wire!(|keys: Input<Nav>| {
        let rows = step!(scrolling(), (keys, listing))?;
        <&[Row; ROWS]>::try_from(&rows.shown[..]).ok().cloned()
    })
}

/// A [`list`] of any length. The wheel or a drag scrolls it, and it keeps a focus that moves in view.
///
/// ```
/// # use wirework::{Rect, menu::*, prelude::*};
/// let songs = Listing::new(Rect::new(Vec2::ZERO, vec2(200.0, 30.0)), 10.0, 100);
/// let shown = scrolling().map(|rows| rows.shown.iter().map(|row| row.number).collect::<Vec<_>>());
/// let steps = [Input::default(), Input::default().then_holding([Nav::Up])].map(|keys| (keys, songs));
/// assert_eq!(shown.trace(0.1, steps), [Some(vec![0, 1, 2]), Some(vec![97, 98, 99])]);
/// ```
pub fn scrolling() -> Wire![(Input<Nav>, Listing) => Rows] {
    wire!(|(keys, listing): (Input<Nav>, Listing)| {
        let down = step!(repeating(Nav::Up, Nav::Down), keys.clone())?;
        let right = step!(repeating(Nav::Left, Nav::Right), keys.clone())?;
        let place = state!(Place::default());
        place.steer(&listing, down);
        let pressed = place.point(&listing, &keys);

        let mut rows = place.rows(&listing);
        if let Some(row) = rows.shown.iter_mut().find(|row| row.focused) {
            (row.nudge, row.typed) = (right, keys.text().collect());
            if let Some(press) = pressed.filter(|press| press.row == row.number) {
                (row.pressed_at, row.chosen) = (Some((press.at, press.is_on_value)), press.chose);
            }
            row.chosen |= keys.pressed(Nav::Accept);
        }
        Some(rows)
    })
}

/// Where the player is in a list.
#[derive(Clone, Default)]
struct Place {
    focus: usize,
    /// How much of the list is above its area.
    scrolled: f32,
    press: Option<Press>,
}

#[derive(Clone, Copy)]
struct Press {
    finger: u8,
    row: usize,
    is_on_value: bool,
    /// Where it came down, or when dragging where it last was; and where it is.
    from: Vec2,
    at: Vec2,
    is_dragging: bool,
    chose: bool,
}

impl Place {
    fn steer(&mut self, listing: &Listing, down: i32) {
        let count = listing.count.max(1);
        let given = listing.focus.unwrap_or(self.focus).min(count - 1);
        let focus = (given as i64 + i64::from(down)).rem_euclid(count as i64) as usize;
        if focus != self.focus || down != 0 {
            // Half of the next row shows too, so that the player sees that there is one.
            let above = listing.row_height * (focus as f32 - 0.5);
            let below = listing.row_height * (focus as f32 + 1.5) - listing.area.size().y;
            self.scrolled = self.scrolled.min(above).max(below);
        }
        self.focus = focus;
        self.scroll(listing, 0.0);
    }

    fn scroll(&mut self, listing: &Listing, by: f32) {
        self.scrolled = (self.scrolled + by).min(listing.overflow()).max(0.0);
    }

    /// Follows the pointer and the fingers, and gives the press that is on a row.
    fn point(&mut self, listing: &Listing, keys: &Input<Nav>) -> Option<Press> {
        for (_, event) in keys.events() {
            match *event {
                Event::Moved(to) if listing.hovers && self.press.is_none() => {
                    self.focus = self.row_at(listing, to).unwrap_or(self.focus);
                }
                Event::Scrolled(lines) if listing.area.contains(keys.pointer()) => {
                    self.scroll(listing, -lines.y * listing.row_height);
                }
                _ => {}
            }
        }
        let pressed = keys
            .touches()
            .filter_map(|touch| self.touch(listing, touch));
        pressed.last()
    }

    fn touch(&mut self, listing: &Listing, touch: Touch) -> Option<Press> {
        let Touch { finger, at, phase } = touch;
        let under = self.row_at(listing, at);
        if let (TouchPhase::Began, Some(row)) = (phase, under) {
            self.press = Some(Press {
                finger,
                row,
                is_on_value: self.row(listing, row).value_area().contains(at),
                from: at,
                at,
                is_dragging: false,
                chose: false,
            });
        }
        let mut press = self.press.take_if(|press| press.finger == finger)?;
        let risen = press.from.y - at.y;
        press.at = at;
        press.is_dragging |= listing.overflow() > 0.0 && risen.abs() > DRAG * listing.row_height;
        if press.is_dragging {
            self.scroll(listing, risen);
            press.from = at;
        }
        press.chose = phase == TouchPhase::Ended && !press.is_dragging && under == Some(press.row);
        if press.chose || (listing.hovers && phase == TouchPhase::Began) {
            self.focus = press.row;
        }
        self.press = matches!(phase, TouchPhase::Began | TouchPhase::Held).then_some(press);
        (!press.is_dragging).then_some(press)
    }

    fn row_at(&self, listing: &Listing, at: Vec2) -> Option<usize> {
        let number = ((at.y - listing.area.min.y + self.scrolled) / listing.row_height) as usize;
        (listing.area.contains(at) && number < listing.count).then_some(number)
    }

    fn row(&self, listing: &Listing, number: usize) -> Row {
        let top = listing.row_height * number as f32 - self.scrolled;
        let size = vec2(listing.area.size().x, listing.row_height);
        Row {
            number,
            area: Rect::new(listing.area.min + vec2(0.0, top), size),
            focused: number == self.focus,
            ..Row::default()
        }
    }

    fn rows(&self, listing: &Listing) -> Rows {
        let Listing {
            area,
            row_height,
            count,
            ..
        } = *listing;
        let [top, bottom] = [self.scrolled, self.scrolled + area.size().y];
        let overflows = listing.overflow() > 0.0;
        let mut numbers: SmallVec<[usize; 16]> = match overflows {
            true => ((top / row_height) as usize..count.min((bottom / row_height).ceil() as usize))
                .collect(),
            false => (0..count).collect(),
        };
        if let Err(place) = numbers.binary_search(&self.focus)
            && count > 0
        {
            numbers.insert(place, self.focus);
        }
        Rows {
            area,
            focus: self.focus,
            shown: numbers
                .into_iter()
                .map(|number| self.row(listing, number))
                .collect(),
            view: overflows.then(|| [top, bottom].map(|y| y / (row_height * count as f32))),
        }
    }
}
