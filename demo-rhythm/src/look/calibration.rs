use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::Calibration;

use super::play::meter;
use super::widgets::heading;
use crate::model::{Display, Sense};
use crate::theme::{ACCENT, DIM, GOLD, RED, TEXT};

pub fn calibration(
    frame: &mut Frame,
    display: Display,
    sense: Sense,
    beat: f64,
    found: &Calibration,
) {
    let middle = display.size.x / 2.0;
    let tap = match display.device {
        Device::Touch => "Tap the screen",
        Device::Pad => "Press A",
        _ => "Tap Space",
    };
    let (title, task) = match sense {
        Sense::Hearing => (
            "Calibrate the audio",
            "on each click. It helps to look away.",
        ),
        Sense::Sight => ("Calibrate the picture", "as each bar meets the line."),
    };
    heading(frame, display, title);
    frame.text_in(
        &format!("{tap} {task}"),
        display.band(66.0, 120.0),
        21.0,
        Align::Center,
        TEXT,
    );
    if sense == Sense::Sight {
        frame.rect(vec2(middle - 80.0, 388.0), vec2(160.0, 4.0), DIM);
        let top = 381.0 - 250.0 * (beat.ceil() - beat) as f32;
        frame.rect(vec2(middle - 34.0, top), vec2(68.0, 18.0), ACCENT);
    }
    frame.shifted(vec2(middle, 430.0), |frame| {
        meter(frame, &found.taps, display.either(1.3, 1.0))
    });
    let (text, color) = match found.offset {
        Some(offset) => {
            let (ms, taps) = (offset.as_secs() * 1000.0, found.taps.len());
            (
                format!("{ms:+.0} ms, from {} of {taps} taps", found.agreeing),
                GOLD,
            )
        }
        None if found.is_uneven() => ("Too uneven; try again".into(), RED),
        None => (
            format!(
                "{} of {} taps that agree",
                found.agreeing,
                Calibration::ENOUGH
            ),
            DIM,
        ),
    };
    frame.text(text, vec2(middle, 470.0), 26.0, Align::Center, color);
}
