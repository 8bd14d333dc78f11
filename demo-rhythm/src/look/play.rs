//! What surrounds the field.

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

use super::skin::Skin;
use super::widgets::{backdrop, clipped};
use crate::effects::Effects;
use crate::keys::Layout;
use crate::model::{Pause, Style, Take};
use crate::theme::{ACCENT, BACK, DIM, GOLD, JUDGEMENTS, PANEL, RED, SIZE, TEXT};

const MIDDLE: f32 = SIZE.x / 2.0;

pub fn play<R: Skin>(
    frame: &mut Frame,
    take: &Take,
    play: &PlayState<R>,
    effects: &Effects,
    pause: Pause,
) {
    backdrop(frame, Some(&take.loaded));
    frame.particles(&effects.motes);
    R::draw(frame, take, play, effects);
    frame.particles(&effects.sparks);

    if play.tally.combo > 1 {
        frame.text(
            play.tally.combo.to_string(),
            vec2(MIDDLE, 250.0),
            48.0 + 6.0 * effects.pulse,
            Align::Center,
            TEXT.with_w(0.55),
        );
    }
    if let Some((word, color, left)) = effects.word {
        frame.text(
            word,
            vec2(MIDDLE, 300.0),
            26.0 + 8.0 * left * left * left,
            Align::Center,
            color.with_w((3.0 * left).min(1.0)),
        );
    }
    if take.pick.chart.layout != Layout::Catch {
        let recent: Vec<_> = effects.recent.iter().collect();
        frame.shifted(vec2(MIDDLE, 335.0), |frame| meter(frame, &recent, 0.7));
    }
    standing(frame, take, play);

    let ending = play.outcome.map(|outcome| match outcome {
        Outcome::Failed => ("FAILED", RED),
        _ if play.tally.full_combo => ("FULL COMBO", GOLD),
        _ => ("CLEAR", ACCENT),
    });
    match (pause, ending) {
        (Pause::Paused, _) => {
            frame.rect(Vec2::ZERO, SIZE, BACK.with_w(0.75));
            frame.text("PAUSED", vec2(MIDDLE, 170.0), 52.0, Align::Center, TEXT);
            frame.text(
                "Enter go on   Backspace retry   Q leave",
                vec2(MIDDLE, 410.0),
                20.0,
                Align::Center,
                TEXT,
            );
        }
        (Pause::Counting(count), _) => frame.text(
            count.to_string(),
            vec2(MIDDLE, 170.0),
            96.0,
            Align::Center,
            GOLD,
        ),
        (Pause::Running, Some((word, color))) => {
            frame.text(word, vec2(MIDDLE, 170.0), 52.0, Align::Center, color)
        }
        (Pause::Running, None) => {}
    }
}

/// The three windows, early on the left, with a tick for each offset. `scale` is units a millisecond.
pub fn meter(frame: &mut Frame, offsets: &[Time], scale: f32) {
    let x = |time: Time| time.as_secs() as f32 * 1000.0 * scale;
    for (window, (_, color)) in wirework_rhythm::lanes::Windows::default()
        .hit
        .into_iter()
        .zip(JUDGEMENTS)
        .rev()
    {
        frame.rect(
            vec2(-x(window), -1.5),
            vec2(2.0 * x(window), 3.0),
            color.lerp(BACK, 0.45),
        );
    }
    for offset in offsets {
        frame.rect(
            vec2(x(*offset) - 1.0, -7.0),
            vec2(2.0, 14.0),
            TEXT.with_w(0.6),
        );
    }
    for (word, side, align) in [("early", -1.0, Align::Right), ("late", 1.0, Align::Left)] {
        frame.text(
            word,
            vec2(side * (135.0 * scale + 6.0), 0.0),
            12.0,
            align,
            DIM,
        );
    }
}

fn standing<R: Skin>(frame: &mut Frame, take: &Take, play: &PlayState<R>) {
    frame.rect(Vec2::ZERO, vec2(SIZE.x * play.progress as f32, 4.0), ACCENT);
    frame.text(
        clipped(&take.pick.entry.title, 16),
        vec2(16.0, 28.0),
        18.0,
        Align::Left,
        TEXT,
    );
    let how = match &take.style {
        Style::Live | Style::Race(..) => "",
        Style::Watch(rival, _) => &format!("Replay by\n{}\n←→ seek", clipped(&rival.name, 18)),
        Style::Practice { .. } => &format!(
            "Practice, {:.0}%\nMeasure {}",
            take.rate() * 100.0,
            play.meter.measure + 1
        ),
        Style::Auto => "Autoplay\n←→ seek",
        Style::Replay(_) | Style::Stored(_) => "Replay\n←→ seek",
    };
    let facts = format!(
        "{}\n{:.0} BPM\n{how}",
        clipped(&take.pick.chart.name, 18),
        play.meter.bpm.get()
    );
    frame.text(facts, vec2(16.0, 52.0), 16.0, Align::Left, DIM);
    frame.text(
        "Esc pause\nBackspace retry",
        vec2(16.0, SIZE.y - 34.0),
        14.0,
        Align::Left,
        DIM,
    );

    frame.text(
        format!("{:07}", play.tally.score),
        vec2(944.0, 32.0),
        34.0,
        Align::Right,
        TEXT,
    );
    frame.text(
        format!("{:.2}% {}", play.tally.accuracy * 100.0, play.tally.grade),
        vec2(944.0, 62.0),
        18.0,
        Align::Right,
        DIM,
    );
    let height = 3.6 * play.life as f32;
    frame.rect(vec2(926.0, 140.0), vec2(18.0, 360.0), PANEL);
    frame.rect(
        vec2(926.0, 500.0 - height),
        vec2(18.0, height),
        if play.life < 25.0 { RED } else { ACCENT },
    );
    frame.text("life", vec2(935.0, 514.0), 14.0, Align::Center, DIM);
}
