use std::ops::Range;

use wirework::Rect;
use wirework::input::{Control, Device};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::lanes::{LaneKind, LaneNote};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Scroll, Shown};

use super::skin::{STRIP, Skin};
use super::widgets::field;
use crate::effects::Effects;
use crate::model::{Context, Display, Take};
use crate::store::{Dial, Settings};
use crate::theme::{ACCENT, DIM, GOLD, PANEL, RED, TEXT};

/// How far notes travel from the edge of a wide screen to the line, and how fast at the usual speed.
/// They take as long on any other.
const RUN: f32 = 510.0;
const PACE: f32 = 500.0;
const THICKNESS: f32 = 18.0;

/// Where the lanes are on the screen.
struct Track {
    left: f32,
    width: f32,
    line: f32,
    height: f32,
    /// Units of screen for each of scroll. It is negative where notes fall.
    pace: f32,
}

impl Track {
    fn new(count: usize, settings: &Settings, display: Display) -> Self {
        let size = display.size;
        let widest = if display.device == Device::Touch {
            152.0
        } else {
            76.0
        };
        let width = display
            .either((608.0 / count as f32).min(widest), size.x / count as f32)
            .floor();
        let (line, run) = match settings.get(Dial::ScrollUpward) == 1 {
            true => display.either((size.y - RUN, RUN), (2.0 * STRIP, size.y - 2.0 * STRIP)),
            false => display.either((RUN, -RUN), (size.y - 110.0, 110.0 + STRIP - size.y)),
        };
        Self {
            left: (size.x - width * count as f32) / 2.0,
            width,
            line,
            height: size.y,
            pace: PACE * settings.share(Dial::ScrollSpeedPercent) * (run / RUN),
        }
    }

    fn x(&self, lane: u8) -> f32 {
        self.left + self.width * (f32::from(lane) + 0.5)
    }

    fn y(&self, distance: Scroll) -> f32 {
        (self.line + self.pace * distance.get() as f32).clamp(-THICKNESS, self.height + THICKNESS)
    }

    /// A bar across most of a lane, between two heights.
    fn bar(&self, frame: &mut Frame, lane: u8, [from, to]: [f32; 2], share: f32, color: Color) {
        let width = (self.width * share / 2.0).round() * 2.0;
        frame.rect(
            vec2(self.x(lane) - width / 2.0, from.min(to)),
            vec2(width, (to - from).abs()),
            color,
        );
    }

    fn note(&self, frame: &mut Frame, note: &Shown<LaneNote>, color: Color) {
        let LaneNote { lane, kind } = note.kind;
        let head = if note.held {
            self.line
        } else {
            self.y(note.head)
        };
        let color = match kind {
            LaneKind::Mine => {
                frame.circle(vec2(self.x(lane), head), 5.0, RED);
                return frame.ring(vec2(self.x(lane), head), 13.0, 3.0, RED);
            }
            LaneKind::Roll => GOLD,
            LaneKind::Fake => color.with_w(0.25),
            _ => color,
        };
        if note.ends_in > note.starts_in {
            let tail = self.y(note.tail);
            self.bar(
                frame,
                lane,
                [head, tail],
                0.6,
                color.with_w(color.w * if note.held { 0.8 } else { 0.4 }),
            );
            if kind == LaneKind::Roll {
                let rungs = (0..(tail - head).abs() as usize / 24)
                    .map(|rung| tail + 24.0 * (rung as f32).copysign(head - tail));
                rungs.for_each(|y| self.bar(frame, lane, [y - 2.0, y + 2.0], 0.6, color));
            }
        }
        self.bar(
            frame,
            lane,
            [head - THICKNESS / 2.0, head + THICKNESS / 2.0],
            0.9,
            color,
        );
    }
}

impl Skin for Lanes {
    fn part(&self, span: Range<Time>) -> Self {
        self.section(span)
    }

    fn look_ahead(settings: &Settings) -> Scroll {
        Scroll::new(((RUN + THICKNESS) / (PACE * settings.share(Dial::ScrollSpeedPercent))).into())
    }

    fn spot(&self, note: &LaneNote, settings: &Settings, display: Display) -> Vec2 {
        let track = Track::new(self.count(), settings, display);
        vec2(track.x(note.lane), track.line)
    }

    /// A lane can be touched anywhere along it.
    fn controls(&self, settings: &Settings, display: Display) -> Vec<Control<u8>> {
        let (track, top) = (
            Track::new(self.count(), settings, display),
            display.either(0.0, STRIP),
        );
        let control = |action| {
            Control::new(
                Rect::new(
                    vec2(track.x(action) - track.width / 2.0, top),
                    vec2(track.width, track.height - top),
                ),
                "",
                action,
            )
        };
        (0..self.count() as u8).map(control).collect()
    }

    fn draw(
        frame: &mut Frame,
        context: &Context,
        take: &Take,
        play: &PlayState<Self>,
        effects: &Effects,
    ) {
        let (count, groups) = (play.rules.count(), play.rules.chart().groups());
        let track = Track::new(count, &take.settings, context.display);
        let (width, ahead) = (track.width * count as f32, track.pace.signum());
        field(frame, context.display, track.left, width, effects.pulse);
        for (lane, mark) in (0..).zip(take.marks(context)) {
            let edge = track.x(lane) - track.width / 2.0;
            if lane > 0 {
                frame.rect(vec2(edge - 0.5, 0.0), vec2(1.0, track.height), PANEL);
            }
            if play.is_down(lane) {
                track.bar(
                    frame,
                    lane,
                    [track.line, track.line + ahead * 150.0],
                    1.0,
                    ACCENT.with_w(0.14),
                );
            }
            let (at, color) = (
                vec2(track.x(lane), track.line - ahead * 28.0),
                if play.is_down(lane) { ACCENT } else { DIM },
            );
            let room = Rect::around(at, vec2(track.width - 2.0, 28.0));
            frame.text_in(&mark, room, 20.0, Align::Center, color);
        }
        frame.rect(
            vec2(track.left, track.line - 2.0),
            vec2(width, 4.0),
            DIM.lerp(TEXT, effects.pulse),
        );

        for note in play.notes.iter().rev() {
            let own = groups[note.group]
                .properties
                .get("color")
                .and_then(|color| color.as_integer());
            let from_edge =
                usize::from(note.kind.lane).min(count - 1 - usize::from(note.kind.lane));
            track.note(
                frame,
                note,
                own.map_or([TEXT, ACCENT][from_edge % 2], |color| rgb(color as u32)),
            );
        }
    }
}
