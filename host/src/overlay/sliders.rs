//! A slider for each tunable constant.

use wirework::Rect;
use wirework::glam::{Vec2, vec2};
use wirework::tuning::{Number, Tuning, numbers};

use super::layout::{BODY, DIM, GOLD, LINE, Layout, MARGIN, write};
use crate::{BLACK, Frame, WHITE};

const ROW: Vec2 = vec2(330.0, 18.0);

#[derive(Clone, Copy)]
pub struct Slider {
    pub number: &'static Number,
    row: Rect,
}

/// Those that are in view.
pub fn sliders(layout: Layout, scroll: usize) -> impl Iterator<Item = Slider> {
    let rows = (0..).map(move |row| {
        Rect::new(
            vec2(layout.size.x - ROW.x, BODY + ROW.y * (row as f32 - 0.5)),
            ROW,
        )
    });
    let rows = rows.take_while(move |row| row.max.y < layout.body_bottom());
    let numbers = numbers().into_iter().skip(scroll);
    numbers
        .zip(rows)
        .map(|(number, row)| Slider { number, row })
}

impl Slider {
    pub fn track(self) -> Rect {
        Rect::new(self.row.min + vec2(116.0, 0.0), ROW.with_x(120.0))
    }

    pub fn save_button(self) -> Rect {
        Rect::new(self.row.min + vec2(ROW.x - 38.0, 0.0), ROW.with_x(38.0))
    }

    /// The value for a place of the pointer, to three figures. It goes on beyond the track's ends.
    pub fn value_at(self, x: f32) -> Option<f64> {
        let from_middle = 2.0 * (x - self.track().center().x) / self.track().size().x;
        let value = self.number.literal() + self.reach() * f64::from(from_middle);
        #[expect(clippy::disallowed_methods, reason = "it is only shown")]
        let decimals = (2.0 - self.reach().log10().floor()).max(0.0) as usize;
        let value = format!("{value:.decimals$}").parse().ok()?;
        self.number.parse(&self.number.text(value))
    }

    /// From the middle of the track, which is the literal, to either end.
    fn reach(self) -> f64 {
        match self.number.literal().abs() {
            0.0 => 1.0,
            size => size,
        }
    }
}

pub fn draw(frame: &mut Frame, layout: Layout, scroll: usize, tuning: &Tuning) {
    if numbers().is_empty() {
        let text = "No `tunable!` constant has been read yet. A release build has none.";
        write(frame, text.into(), vec2(MARGIN, BODY), DIM);
    }
    for slider in sliders(layout, scroll) {
        let (Slider { number, row }, track) = (slider, slider.track());
        let (value, y) = (tuning.value(number), row.center().y);
        let is_changed = value != number.literal();
        let color = if is_changed { GOLD } else { WHITE };
        frame.rect(row.min, ROW, BLACK.with_w(0.7));
        write(
            frame,
            format!("{:.14}", number.name()),
            vec2(row.min.x + MARGIN, y),
            color,
        );
        frame.rect(vec2(track.min.x, y - 1.0), track.size().with_y(2.0), DIM);
        let from_middle = ((value - number.literal()) / slider.reach()).clamp(-1.0, 1.0) as f32;
        frame.circle(
            track.point(vec2(0.5 + from_middle / 2.0, 0.5)),
            LINE / 3.0,
            color,
        );
        write(
            frame,
            format!("{:.6}", number.text(value)),
            vec2(track.max.x + 8.0, y),
            color,
        );
        let button = slider.save_button();
        write(
            frame,
            "save".into(),
            vec2(button.min.x + 3.0, y),
            if is_changed { WHITE } else { DIM },
        );
    }
}
