//! What surrounds the field.

use wirework::Rect;
use wirework::menu::{Listing, Rows};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

use super::buttons::bar;
use super::menu::{Item, items};
use super::skin::{STRIP, Skin};
use super::widgets::{backdrop, name};
use crate::effects::Effects;
use crate::keys::Layout;
use crate::model::{Button, Context, Display, Hint, Style, Take};
use crate::theme::{ACCENT, BACK, DIM, GOLD, JUDGEMENTS, PANEL, RED, SIZE, TEXT};

pub fn play<R: Skin>(
    frame: &mut Frame,
    context: &Context,
    take: &Take,
    play: &PlayState<R>,
    effects: &Effects,
) {
    let display = context.display;
    let middle = display.size.x / 2.0;
    backdrop(frame, display, Some(&take.loaded));
    frame.shifted((display.size - SIZE) * vec2(0.5, 1.0), |frame| {
        frame.particles(&effects.motes)
    });
    R::draw(frame, context, take, play, effects);
    frame.particles(&effects.sparks);

    if play.tally.combo > 1 {
        frame.text(
            play.tally.combo.to_string(),
            vec2(middle, 250.0),
            48.0 + 6.0 * effects.pulse,
            Align::Center,
            TEXT.with_w(0.55),
        );
    }
    if let Some((word, color, left)) = effects.word {
        frame.text(
            word,
            vec2(middle, 300.0),
            26.0 + 8.0 * left * left * left,
            Align::Center,
            color.with_w((3.0 * left).min(1.0)),
        );
    }
    if take.pick.chart.layout != Layout::Catch {
        let recent: Vec<_> = effects.recent.iter().collect();
        frame.shifted(vec2(middle, 335.0), |frame| meter(frame, &recent, 0.7));
    }
    match display.is_upright() {
        true => strip(frame, display, take, play),
        false => sides(frame, take, play),
    }
    frame.rect(
        Vec2::ZERO,
        vec2(display.size.x * play.progress as f32, 4.0),
        ACCENT,
    );

    if let Some(outcome) = play.outcome {
        let (word, color) = match outcome {
            Outcome::Failed => ("FAILED", RED),
            _ if play.tally.full_combo => ("FULL COMBO", GOLD),
            _ => ("CLEAR", ACCENT),
        };
        frame.text(word, vec2(middle, 170.0), 52.0, Align::Center, color);
    }
}

/// Lays out a play's buttons, away from where fingers play. The first is the pause.
pub fn play_buttons(display: Display, take: &Take, hints: &[Hint]) -> Vec<Button> {
    let button = |hint, corner, size| Button {
        hint,
        area: Rect::new(corner, size),
    };
    if display.is_upright() {
        let mut buttons = vec![button(hints[0], vec2(6.0, 10.0), vec2(84.0, 44.0))];
        buttons.extend(
            bar(display, &hints[1..])
                .into_iter()
                .filter(|_| take.is_watched()),
        );
        return buttons;
    }
    let top = |place: usize| SIZE.y - 44.0 * (hints.len() - place) as f32;
    let stacked =
        |(place, hint): (usize, &Hint)| button(*hint, vec2(8.0, top(place)), vec2(156.0, 36.0));
    hints.iter().enumerate().map(stacked).collect()
}

pub fn pause_listing(display: Display, count: usize) -> Listing {
    let area = Rect::new(
        vec2(display.size.x / 2.0 - 130.0, 220.0),
        vec2(260.0, 54.0 * count as f32),
    );
    Listing::new(area, 54.0, count)
}

pub fn paused(
    frame: &mut Frame,
    display: Display,
    rows: &Rows,
    choices: &[&str],
    why: Option<&str>,
) {
    frame.rect(Vec2::ZERO, display.size, BACK.with_w(0.9));
    frame.text(
        "PAUSED",
        vec2(display.size.x / 2.0, 110.0),
        52.0,
        Align::Center,
        TEXT,
    );
    if let Some(why) = why {
        frame.text_in(why, display.band(145.0, 210.0), 20.0, Align::Center, GOLD);
    }
    items(frame, rows, |number| Item::plain(choices[number]));
}

pub fn count_in(frame: &mut Frame, display: Display, count: u8) {
    frame.text(
        count.to_string(),
        vec2(display.size.x / 2.0, 170.0),
        96.0,
        Align::Center,
        GOLD,
    );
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
            vec2(x(*offset).clamp(-135.0 * scale, 135.0 * scale) - 1.0, -7.0),
            vec2(2.0, 14.0),
            TEXT.with_w(0.6),
        );
    }
    for (word, side, align) in [("early", -1.0, Align::Right), ("late", 1.0, Align::Left)] {
        frame.text(
            word,
            vec2(side * (135.0 * scale + 6.0), 0.0),
            14.0,
            align,
            DIM,
        );
    }
}

/// What kind of play it is, unless it is for a score.
fn manner<R: Skin>(take: &Take, play: &PlayState<R>) -> Option<String> {
    Some(match &take.style {
        Style::Live | Style::Race(..) => return None,
        Style::Watch(rival, _) => format!("Replay by {}", rival.name),
        Style::Practice { .. } => format!(
            "Practice, {:.0}%\nMeasure {}",
            take.rate() * 100.0,
            play.meter.measure + 1
        ),
        Style::Auto => "Autoplay".into(),
        Style::Replay(_) | Style::Stored(_) => "Replay".into(),
    })
}

fn score<R: Skin>(frame: &mut Frame, play: &PlayState<R>, right: f32) {
    frame.text(
        format!("{:07}", play.tally.score),
        vec2(right, 24.0),
        32.0,
        Align::Right,
        TEXT,
    );
    let accuracy = format!("{:.2}% {}", play.tally.accuracy * 100.0, play.tally.grade);
    frame.text(accuracy, vec2(right, 48.0), 18.0, Align::Right, DIM);
}

fn life_color(life: f64) -> Color {
    if life < 25.0 { RED } else { ACCENT }
}

/// How the play stands, on either side of the field.
fn sides<R: Skin>(frame: &mut Frame, take: &Take, play: &PlayState<R>) {
    let line = |top, height| Rect::new(vec2(12.0, top), vec2(156.0, height));
    name(frame, &take.pick.entry.title, line(10.0, 64.0), 20.0, TEXT);
    name(frame, &take.pick.chart.name, line(76.0, 34.0), 17.0, DIM);
    name(
        frame,
        &format!("{:.0} BPM", play.meter.bpm.get()),
        line(110.0, 20.0),
        17.0,
        DIM,
    );
    if let Some(manner) = manner(take, play) {
        frame.text_in(&manner, line(136.0, 40.0), 17.0, Align::Left, ACCENT);
    }
    score(frame, play, 944.0);
    let height = 3.6 * play.life as f32;
    frame.rect(vec2(926.0, 140.0), vec2(18.0, 360.0), PANEL);
    frame.rect(
        vec2(926.0, 500.0 - height),
        vec2(18.0, height),
        life_color(play.life),
    );
    frame.text("life", vec2(935.0, 514.0), 16.0, Align::Center, DIM);
}

/// The same, across the top.
fn strip<R: Skin>(frame: &mut Frame, display: Display, take: &Take, play: &PlayState<R>) {
    frame.rect(Vec2::ZERO, vec2(display.size.x, STRIP), BACK);
    let about = manner(take, play).unwrap_or(take.pick.entry.title.replace(char::is_control, " "));
    frame.text_in(
        &about,
        Rect::new(vec2(100.0, 6.0), vec2(160.0, 36.0)),
        17.0,
        Align::Left,
        TEXT,
    );
    frame.text("life", vec2(100.0, 50.0), 15.0, Align::Left, DIM);
    frame.rect(vec2(128.0, 45.0), vec2(132.0, 10.0), PANEL);
    frame.rect(
        vec2(128.0, 45.0),
        vec2(1.32 * play.life as f32, 10.0),
        life_color(play.life),
    );
    score(frame, play, display.size.x - 8.0);
}
