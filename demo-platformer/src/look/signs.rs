//! The signs, which name the buttons of whatever the player is using.

use std::sync::Arc;

use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::Font;
use wirework_host::prelude::*;

use super::{PAPER, TEXT, shadowed};
use crate::rules::Level;

const BLANKS: [&str; 4] = ["{move}", "{jump}", "{down}", "{rewind}"];
/// For the keyboard, a pad and a touch screen.
const BUTTONS: [[&str; 4]; 3] = [
    ["Arrows", "Space", "Down", "R"],
    ["Stick", "A", "Down", "X"],
    ["< >", "Jump", "V", "<<"],
];

pub struct Sign {
    at: Vec2,
    /// In the order of `BUTTONS`, and wrapped already.
    texts: [String; 3],
}

pub fn signs(level: &Level, font: &Font) -> Arc<[Sign]> {
    let objects = level
        .map
        .objects()
        .filter(|object| object.class.eq_ignore_ascii_case("sign"));
    let signs = objects.filter_map(|object| {
        let text = object.properties.text("text")?;
        let texts = BUTTONS.map(|names| {
            let blanks = BLANKS.into_iter().zip(names);
            let text = blanks.fold(text.to_owned(), |text, (blank, name)| {
                text.replace(blank, name)
            });
            font.wrap(&text, TEXT, 110.0)
        });
        Some(Sign {
            at: object.area.center(),
            texts,
        })
    });
    signs.collect()
}

impl Sign {
    /// It shows as the hero comes near.
    pub fn draw(&self, frame: &mut Frame, hero: Vec2, device: Device) {
        let opacity = (3.0 - self.at.distance(hero) / 48.0).min(1.0);
        let text = match device {
            Device::Pad => &self.texts[1],
            Device::Touch => &self.texts[2],
            _ => &self.texts[0],
        };
        if opacity > 0.0 {
            shadowed(
                frame,
                text.clone(),
                self.at,
                TEXT,
                Align::Center,
                PAPER.with_w(opacity),
            );
        }
    }
}
