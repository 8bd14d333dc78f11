//! A plain look for menus and on-screen controls. A game may as well draw its own.

use std::borrow::Cow;

use wirework::Rect;
use wirework::glam::{Vec2, vec2};
use wirework::input::{Control, Input};
use wirework::menu::{Row, Rows};

use crate::{Align, BLACK, Color, Frame, WHITE, rgb};

/// How a menu's rows are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuStyle {
    /// The height of the text.
    pub size: f32,
    /// The text's colour.
    pub color: Color,
    /// Its colour in the row that has the focus.
    pub focus: Color,
}

impl MenuStyle {
    /// Text of this height and colour, and of another colour where the focus is.
    pub const fn new(size: f32, color: Color, focus: Color) -> Self {
        Self { size, color, focus }
    }
}

/// What a row shows beside its label.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RowValue<'a> {
    /// Nothing, as for a button. The label is then in the middle.
    None,
    /// A choice or a line of text, between arrows.
    Text(&'a str),
    /// A slider's share.
    Share(f32),
}

impl Default for MenuStyle {
    fn default() -> Self {
        Self {
            size: 20.0,
            color: WHITE,
            focus: rgb(0xffd35c),
        }
    }
}

impl Frame {
    /// Draws a row of a [menu](wirework::menu).
    pub fn row(
        &mut self,
        style: MenuStyle,
        row: &Row,
        label: impl Into<Cow<'static, str>>,
        value: RowValue,
    ) {
        let MenuStyle { size, color, focus } = style;
        let (area, track, color) = (
            row.area,
            row.value_area(),
            if row.focused { focus } else { color },
        );
        if row.focused {
            self.rect(area.min, area.size(), focus.with_w(0.15));
        }
        let (margin, level) = (vec2(size / 2.0, 0.0), |area: Rect, across| {
            area.point(vec2(across, 0.5))
        });
        match value {
            RowValue::None => return self.text(label, area.center(), size, Align::Center, color),
            RowValue::Text(text) => {
                self.text("<", level(track, 0.0), size, Align::Left, color);
                self.text(">", level(track, 1.0) - margin, size, Align::Right, color);
                self.text(
                    text.to_owned(),
                    track.center() - margin / 2.0,
                    size,
                    Align::Center,
                    color,
                );
            }
            RowValue::Share(share) => {
                let bar = vec2(track.size().x - margin.x, size / 4.0);
                let corner = level(track, 0.0) - vec2(0.0, bar.y / 2.0);
                self.rect(corner, bar, color.with_w(0.25));
                self.rect(corner, bar * vec2(share, 1.0), color);
            }
        }
        self.text(label, level(area, 0.0) + margin, size, Align::Left, color);
    }

    /// Draws a [scrolling](wirework::menu::scrolling) list, with `draw` for each row, and a scroll
    /// bar in `color` if they do not all fit.
    pub fn rows(&mut self, rows: &Rows, color: Color, mut draw: impl FnMut(&mut Self, &Row)) {
        const BAR: f32 = 4.0;
        self.clipped(rows.area, |frame| {
            rows.shown.iter().for_each(|row| draw(frame, row))
        });
        if let Some([from, to]) = rows.view {
            let (corner, height) = (rows.area.point(Vec2::X), rows.area.size().y);
            let length = ((to - from) * height).max(4.0 * BAR);
            let top = (from * height).min(height - length);
            self.rect(corner, vec2(BAR, height), color.with_w(0.2));
            self.rect(corner + vec2(0.0, top), vec2(BAR, length), color);
        }
    }

    /// Writes text in an area, level with its middle. It is broken into lines, and if need be made
    /// smaller, down to half of `size`. Only what still does not fit is left out, after a `…`.
    pub fn text_in(&mut self, text: &str, area: Rect, size: f32, align: Align, color: Color) {
        const LONGEST: usize = 2000;
        let (text, room) = (format!("{text:.LONGEST$}"), area.size());
        let (mut fitting, mut lines) = (size, self.font.wrap(&text, size, room.x));
        while lines.lines().count() as f32 * fitting > room.y && fitting > 0.55 * size {
            fitting -= 0.05 * size;
            lines = self.font.wrap(&text, fitting, room.x);
        }
        let most = ((room.y / fitting) as usize).max(1);
        if let Some((end, _)) = lines.match_indices('\n').nth(most - 1) {
            lines.truncate(end);
            lines.pop();
            lines.push('…');
        }
        let across = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let above = fitting * (lines.lines().count() as f32 - 1.0) / 2.0;
        let at = area.point(vec2(across, 0.5)) - vec2(0.0, above);
        self.text(lines, at, fitting, align, color);
    }

    /// Draws [on-screen controls](wirework::input::on_screen), lit while their actions are held.
    pub fn controls<A: Copy + PartialEq>(&mut self, controls: &[Control<A>], input: &Input<A>) {
        for &Control {
            area,
            label,
            action,
            ..
        } in controls
        {
            let (radius, fill) = (
                area.size().min_element() * 0.42,
                if input.held(action) { WHITE } else { BLACK },
            );
            self.circle(area.center(), radius, fill.with_w(0.3));
            self.ring(area.center(), radius, radius / 16.0, WHITE.with_w(0.5));
            let fitting = 1.5 * radius / self.font.measure(label, 1.0).x;
            self.text(
                label,
                area.center(),
                fitting.min(radius),
                Align::Center,
                WHITE.with_w(0.8),
            );
        }
    }
}

/// A notice's text and the box behind it, for a screen of this size, from `top` down.
pub(crate) fn notice(text: &str, screen: Vec2, top: f32) -> (Frame, f32) {
    let (size, font) = (screen.x / 48.0, crate::Font::default());
    let text = font.wrap(&format!("{text:.600}"), size, screen.x - size);
    let height = font.measure(&text, size).y + size;
    let frame = Frame::drawn(BLACK, |frame| {
        frame.rect(vec2(0.0, top), vec2(screen.x, height), rgb(0x5c1a1a));
        frame.text(text, vec2(size / 2.0, top + size), size, Align::Left, WHITE);
    });
    (frame, top + height)
}
