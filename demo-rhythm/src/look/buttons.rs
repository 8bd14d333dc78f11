//! The buttons that say what each key does, and can be clicked or tapped.

use wirework::Rect;
use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::Key;
use wirework_host::prelude::*;

use crate::keys::name;
use crate::model::{Button, Display, Hint};
use crate::pad;
use crate::theme::{ACCENT, BACK, FONT, PANEL, TEXT};

const GAP: f32 = 8.0;

/// Its key or its pad's button, whichever is in use. A finger needs neither.
pub fn input_name(display: Display, hint: Hint) -> Option<&'static str> {
    Some(match (display.device, hint.key) {
        (Device::Touch, _) => return None,
        (Device::Pad, _) => pad::name(hint.pad),
        (_, Key::Escape) => "Esc",
        (_, Key::Delete) => "Del",
        (_, Key::ArrowLeft) => "←",
        (_, Key::ArrowRight) => "→",
        (_, key) => name(key),
    })
}

fn caption(display: Display, hint: Hint) -> String {
    match input_name(display, hint) {
        Some(input) => format!("{input} {}", hint.label),
        None => hint.label[..1].to_uppercase() + &hint.label[1..],
    }
}

/// Draws a button. What Enter does stands out.
pub fn button(frame: &mut Frame, display: Display, Button { hint, area }: Button) {
    let (fill, ink) = match hint.key {
        Key::Enter => (ACCENT, BACK),
        _ => (PANEL.lerp(TEXT, 0.08), TEXT),
    };
    frame.rect(area.min, area.size(), fill);
    let size = display.either(18.0, 19.0);
    frame.text_in(
        &caption(display, hint),
        area.grown(-4.0),
        size,
        Align::Center,
        ink,
    );
}

/// Lays buttons out along the foot. On an upright screen they fill it.
pub fn bar(display: Display, hints: &[Hint]) -> Vec<Button> {
    let (bar, gaps) = (display.bar(), GAP * (hints.len() as f32 - 1.0));
    let width = |hint: &Hint| {
        let own = FONT.measure(&caption(display, *hint), 18.0).x + 32.0;
        display
            .either(own.max(110.0), (bar.size().x - gaps) / hints.len() as f32)
            .round()
    };
    let mut left = (bar.center().x - (hints.iter().map(width).sum::<f32>() + gaps) / 2.0).round();
    let place = |hint: &Hint| {
        let area = Rect::new(vec2(left, bar.min.y), vec2(width(hint), bar.size().y));
        left = area.max.x + GAP;
        Button { hint: *hint, area }
    };
    hints.iter().map(place).collect()
}
