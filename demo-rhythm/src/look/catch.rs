use std::ops::Range;

use wirework::Rect;
use wirework::input::{Control, Device};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::Scroll;
use wirework_rhythm::catch::{DASH, Fruit, FruitKind, LEFT, RIGHT, WIDTH};
use wirework_rhythm::prelude::*;

use super::skin::Skin;
use super::widgets::field;
use crate::effects::Effects;
use crate::model::{Context, Display, Take};
use crate::store::{Dial, Settings};
use crate::theme::{ACCENT, DIM, GOLD, RED, TEXT};

const FRUITS: [Color; 3] = [rgb(0x6ef29a), rgb(0xc792ff), rgb(0xffa25e)];

/// Units of screen for each of the field.
fn scale(display: Display) -> f32 {
    display.either(1.125, (display.size.x - 8.0) / WIDTH as f32)
}

fn x(on_field: f64, display: Display) -> f32 {
    display.size.x / 2.0 + scale(display) * (on_field - WIDTH / 2.0) as f32
}

/// The height of the catcher.
fn line(display: Display) -> f32 {
    display.size.y - display.either(80.0, 150.0)
}

impl Skin for Catch {
    fn part(&self, span: Range<Time>) -> Self {
        self.section(span)
    }

    fn look_ahead(settings: &Settings) -> Scroll {
        Scroll::new(1.2 / f64::from(settings.share(Dial::ScrollSpeedPercent)))
    }

    fn spot(&self, fruit: &Fruit, _: &Settings, display: Display) -> Vec2 {
        vec2(x(fruit.x, display), line(display))
    }

    /// The left thumb moves, and the right one dashes.
    fn controls(&self, _: &Settings, display: Display) -> Vec<Control<u8>> {
        let size = display.either(vec2(94.0, 150.0), vec2(120.0, 120.0));
        let top = display.either(300.0, display.size.y - size.y);
        let dash = display.size.x - size.x - display.either(50.0, 0.0);
        let places = [(0.0, "◀", LEFT), (size.x, "▶", RIGHT), (dash, "dash", DASH)];
        let control =
            |(left, label, action)| Control::new(Rect::new(vec2(left, top), size), label, action);
        places.map(control).into()
    }

    fn draw(
        frame: &mut Frame,
        context: &Context,
        take: &Take,
        play: &PlayState<Self>,
        effects: &Effects,
    ) {
        let display = context.display;
        let (x, line) = (|on_field| x(on_field, display), line(display));
        field(frame, display, x(0.0), x(WIDTH) - x(0.0), effects.pulse);
        let pace = (line + 20.0) / Self::look_ahead(&take.settings).get() as f32;
        for note in play.notes.iter().rev() {
            let at = vec2(x(note.kind.x), line - pace * note.head.get() as f32);
            let (radius, color) = match note.kind.kind {
                FruitKind::Fruit => (17.0, FRUITS[note.id.0 as usize % FRUITS.len()]),
                FruitKind::Droplet => (10.0, ACCENT),
                FruitKind::Banana => (12.0, GOLD),
                _ => (4.5, ACCENT),
            };
            let radius = radius * scale(display) / 1.125;
            frame.circle(at, radius, color);
            if play.rules.is_hyper(note.id) {
                frame.ring(at, radius + 4.0, 4.0, RED);
            }
        }
        let (middle, half) = (
            vec2(x(play.player.x), line),
            scale(display) * play.rules.build().reach as f32 / 2.0,
        );
        let color = if play.player.hyper {
            RED
        } else if play.is_down(DASH) {
            ACCENT
        } else {
            TEXT
        };
        frame.polygon(
            [
                vec2(-half, 0.0),
                vec2(half, 0.0),
                vec2(0.6 * half, 20.0),
                vec2(-0.6 * half, 20.0),
            ]
            .map(|corner| middle + corner),
            color,
        );
        if take.is_watched() {
            return;
        }
        if display.device == Device::Touch {
            let down = (0..3).filter(|button| play.is_down(*button));
            let controls = play.rules.controls(&take.settings, display);
            frame.controls(&controls, &Input::default().then_holding(down));
        } else if let [left, right, dash] = &take.marks(context)[..] {
            let at = vec2(display.size.x / 2.0, display.size.y - 20.0);
            frame.text(
                format!("{left} and {right} move.  {dash} dashes."),
                at,
                17.0,
                Align::Center,
                DIM,
            );
        }
    }
}
