use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::Calibration;

use super::play::meter;
use super::widgets::{heading, help};
use crate::model::Sense;
use crate::theme::{ACCENT, DIM, GOLD, SIZE, TEXT};

pub fn calibration(frame: &mut Frame, sense: Sense, beat: f64, found: &Calibration) {
    let middle = SIZE.x / 2.0;
    let (title, task) = match sense {
        Sense::Hearing => (
            "Calibrate the audio",
            "Tap Space on each click. It helps to look away.",
        ),
        Sense::Sight => (
            "Calibrate the picture",
            "Tap Space as each bar meets the line.",
        ),
    };
    heading(frame, title);
    frame.text(task, vec2(middle, 100.0), 20.0, Align::Center, TEXT);
    if sense == Sense::Sight {
        frame.rect(vec2(middle - 80.0, 388.0), vec2(160.0, 4.0), DIM);
        frame.rect(
            vec2(middle - 34.0, 381.0 - 250.0 * (beat.ceil() - beat) as f32),
            vec2(68.0, 18.0),
            ACCENT,
        );
    }
    frame.shifted(vec2(middle, 450.0), |frame| meter(frame, &found.taps, 1.3));
    let (text, color) = match found.offset {
        Some(offset) => (
            format!(
                "{:+.0} ms, from {} of {} taps",
                offset.as_secs() * 1000.0,
                found.agreeing,
                found.taps.len()
            ),
            GOLD,
        ),
        None => (
            format!("{} of {} taps", found.agreeing, Calibration::ENOUGH),
            DIM,
        ),
    };
    frame.text(text, vec2(middle, 495.0), 26.0, Align::Center, color);
    help(
        frame,
        if found.offset.is_some() {
            "Enter use this offset   Esc back"
        } else {
            "Esc back"
        },
    );
}
