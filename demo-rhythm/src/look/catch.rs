use std::ops::Range;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::Scroll;
use wirework_rhythm::catch::{DASH, Fruit, FruitKind, WIDTH};
use wirework_rhythm::prelude::*;

use super::skin::Skin;
use super::widgets::field;
use crate::effects::Effects;
use crate::keys::name;
use crate::model::Take;
use crate::store::{Dial, Settings};
use crate::theme::{ACCENT, DIM, GOLD, RED, SIZE, TEXT};

/// Units of screen for each of the field.
const SCALE: f32 = 1.125;
const LINE: f32 = 520.0;
const FRUITS: [Color; 3] = [rgb(0x6ef29a), rgb(0xc792ff), rgb(0xffa25e)];

fn x(on_field: f64) -> f32 {
    SIZE.x / 2.0 + SCALE * (on_field - WIDTH / 2.0) as f32
}

impl Skin for Catch {
    fn part(&self, span: Range<Time>) -> Self {
        self.section(span)
    }

    fn look_ahead(settings: &Settings) -> Scroll {
        Scroll::new(1.2 / f64::from(settings.share(Dial::ScrollSpeedPercent)))
    }

    fn spot(&self, fruit: &Fruit, _: &Settings) -> Vec2 {
        vec2(x(fruit.x), LINE)
    }

    fn draw(frame: &mut Frame, take: &Take, play: &PlayState<Self>, effects: &Effects) {
        field(frame, x(0.0), x(WIDTH) - x(0.0), effects.pulse);
        let pace = (LINE + 20.0) / Self::look_ahead(&take.settings).get() as f32;
        for note in play.notes.iter().rev() {
            let at = vec2(x(note.kind.x), LINE - pace * note.head.get() as f32);
            let (radius, color) = match note.kind.kind {
                FruitKind::Fruit => (17.0, FRUITS[note.id.0 as usize % FRUITS.len()]),
                FruitKind::Droplet => (10.0, ACCENT),
                FruitKind::Banana => (12.0, GOLD),
                _ => (4.5, ACCENT),
            };
            frame.circle(at, radius, color);
            if play.rules.is_hyper(note.id) {
                frame.ring(at, radius + 4.0, 4.0, RED);
            }
        }
        let (middle, half) = (
            vec2(x(play.player.x), LINE),
            SCALE * play.rules.build().reach as f32 / 2.0,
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
        frame.text(
            format!(
                "{}  {}  {} dashes",
                name(take.keys[0]),
                name(take.keys[1]),
                name(take.keys[2])
            ),
            vec2(SIZE.x / 2.0, SIZE.y - 16.0),
            15.0,
            Align::Center,
            DIM,
        );
    }
}
