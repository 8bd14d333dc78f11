use std::ops::Range;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::lanes::{LaneKind, LaneNote};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Scroll, Shown};

use super::skin::Skin;
use super::widgets::{clipped, field};
use crate::effects::Effects;
use crate::keys::name;
use crate::model::Take;
use crate::store::{Dial, Settings};
use crate::theme::{ACCENT, DIM, GOLD, RED, SIZE, TEXT};

/// How far notes travel from the edge of the screen to the line.
const RUN: f32 = 510.0;
const THICKNESS: f32 = 18.0;

/// Where the lanes are on the screen.
struct Track {
    left: f32,
    width: f32,
    line: f32,
    /// Units of screen for each of scroll. It is negative where notes fall.
    pace: f32,
}

impl Track {
    fn new(count: usize, settings: &Settings) -> Self {
        let (width, pace) = (
            (608.0 / count as f32).min(76.0).floor(),
            500.0 * settings.share(Dial::ScrollSpeedPercent),
        );
        let (line, pace) = if settings.get(Dial::ScrollUpward) == 1 {
            (SIZE.y - RUN, pace)
        } else {
            (RUN, -pace)
        };
        Self {
            left: (SIZE.x - width * count as f32) / 2.0,
            width,
            line,
            pace,
        }
    }

    fn x(&self, lane: u8) -> f32 {
        self.left + self.width * (f32::from(lane) + 0.5)
    }

    fn y(&self, distance: Scroll) -> f32 {
        (self.line + self.pace * distance.get() as f32).clamp(-THICKNESS, SIZE.y + THICKNESS)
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

/// What is printed on a key, where that is shorter than its name.
fn key_cap(name: &str) -> &str {
    match name {
        "Comma" => ",",
        "Period" => ".",
        "Semicolon" => ";",
        "Slash" => "/",
        "Quote" => "'",
        other => other.trim_start_matches("Numpad"),
    }
}

impl Skin for Lanes {
    fn part(&self, span: Range<Time>) -> Self {
        self.section(span)
    }

    fn look_ahead(settings: &Settings) -> Scroll {
        Scroll::new(((RUN + THICKNESS) / Track::new(1, settings).pace.abs()).into())
    }

    fn spot(&self, note: &LaneNote, settings: &Settings) -> Vec2 {
        let track = Track::new(self.count(), settings);
        vec2(track.x(note.lane), track.line)
    }

    fn draw(frame: &mut Frame, take: &Take, play: &PlayState<Self>, effects: &Effects) {
        let (count, groups) = (play.rules.count(), play.rules.chart().groups());
        let track = Track::new(count, &take.settings);
        let (width, ahead) = (track.width * count as f32, track.pace.signum());
        field(frame, track.left, width, effects.pulse);
        for (lane, key) in (0..).zip(take.keys.iter().copied().map(name)) {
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
                vec2(track.x(lane), track.line - ahead * 24.0),
                if play.is_down(lane) { ACCENT } else { DIM },
            );
            frame.text(
                clipped(key_cap(key), (track.width / 9.0) as usize),
                at,
                17.0,
                Align::Center,
                color,
            );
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
