//! Two bars of time: the whole history, and the twenty seconds near the moment that is shown.

use wirework::Rect;
use wirework::glam::vec2;

use super::Overlay;
use super::layout::{DIM, GOLD, LINE, Layout, MARGIN, write};
use crate::session::clock_time;
use crate::{BLACK, Frame, WHITE, rgb};

/// The steps on the near bar.
const NEAR: u64 = 20 * 120;

#[derive(Clone, Copy)]
pub struct Bar {
    pub area: Rect,
    first: u64,
    steps: u64,
}

impl Bar {
    pub fn moment_at(self, x: f32) -> u64 {
        let share = ((x - self.area.min.x) / self.area.size().x).clamp(0.0, 1.0);
        self.first + (f64::from(share) * self.steps as f64).round() as u64
    }

    /// The part of it between two moments. It is widened, so that one moment can be seen.
    fn between(self, from: u64, to: u64) -> Rect {
        let share =
            |moment: u64| (moment.saturating_sub(self.first) as f32 / self.steps as f32).min(1.0);
        Rect {
            min: self.area.point(vec2(share(from), 0.0)) - vec2(1.0, 0.0),
            max: self.area.point(vec2(share(to), 1.0)) + vec2(1.0, 0.0),
        }
    }
}

impl<N, A> Overlay<N, A> {
    pub(super) fn bars(&self, layout: Layout) -> [Bar; 2] {
        let [first, last] = self.span();
        let bar = |top: f32, height: f32, first, steps| Bar {
            area: Rect::new(
                vec2(MARGIN, layout.body_bottom() + top),
                vec2(layout.size.x - 2.0 * MARGIN, height),
            ),
            first,
            steps,
        };
        [
            bar(22.0, 10.0, first, (last - first).max(NEAR)),
            bar(36.0, 20.0, self.near_start.max(first), NEAR),
        ]
    }

    /// Moves the near bar so that it holds a moment, and what led up to it.
    pub fn keep_near(&mut self, moment: u64) {
        if !(self.near_start..=self.near_start + NEAR).contains(&moment) {
            self.near_start = moment.saturating_sub(NEAR / 4 * 3);
        }
    }
}

pub fn draw<N, A>(frame: &mut Frame, layout: Layout, overlay: &Overlay<N, A>, now: u64) {
    let ([first, last], top) = (overlay.span(), layout.body_bottom());
    frame.rect(
        vec2(0.0, top),
        layout.size - vec2(0.0, top),
        BLACK.with_w(0.7),
    );
    let hint = if now < last { "  Enter takes over" } else { "" };
    let text = format!(
        "{} of {}  Drag to scrub  Right-drag to select a stretch{hint}",
        clock_time(now),
        clock_time(last)
    );
    write(frame, text, vec2(MARGIN, top + 0.8 * LINE), WHITE);

    let bars @ [_, near] = overlay.bars(layout);
    for bar in bars {
        let stretch = overlay.controls.stretch.as_ref();
        let parts = [
            Some((bar.first, bar.first + bar.steps, WHITE.with_w(0.12))),
            Some((first, last, DIM.with_w(0.4))),
            Some((near.first, last.min(near.first + NEAR), DIM.with_w(0.5))),
            stretch.map(|stretch| (stretch.start, stretch.end, GOLD.with_w(0.7))),
            overlay
                .difference
                .map(|moment| (moment, moment, rgb(0xff5050))),
            Some((now, now, WHITE)),
        ];
        for (from, to, color) in parts.into_iter().flatten() {
            if to >= bar.first && from <= bar.first + bar.steps {
                let area = bar.between(from, to);
                frame.rect(area.min, area.size(), color);
            }
        }
    }
}
