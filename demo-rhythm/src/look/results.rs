use wirework::Rect;
use wirework::prelude::*;
use wirework_host::prelude::*;

use super::play::meter;
use super::ranking::small_board;
use super::widgets::{backdrop, heading};
use crate::keys::Layout;
use crate::model::{Context, Display, Results, Style};
use crate::theme::{ACCENT, DIM, GOLD, JUDGEMENTS, RED, TEXT};

/// `share` counts the figures up from 0 to 1, and `advice` is what to do about the suggested offset.
pub fn results(frame: &mut Frame, context: &Context, results: &Results, share: f64, advice: &str) {
    let (display, take) = (context.display, &results.take);
    backdrop(frame, display, Some(&take.loaded));
    heading(frame, display, &take.pick.title());
    verdict(frame, display, results, share);
    counts(frame, display, results);
    let standing = context.standing.as_ref().filter(|_| !display.is_upright());
    if let Some(standing) = standing {
        small_board(frame, standing, vec2(440.0, 228.0), "Online");
    }
    if take.pick.chart.layout != Layout::Catch {
        let (foot, height) = match standing {
            // Under an online board, it is lower and flatter.
            Some(_) => (vec2(650.0, 478.0), 40.0),
            None => display.either((vec2(650.0, 420.0), 150.0), (vec2(200.0, 400.0), 90.0)),
        };
        frame.shifted(foot, |frame| {
            histogram(
                frame,
                results,
                vec2(display.either(15.0, 11.0), height * share as f32),
                advice,
            )
        });
    }
}

fn verdict(frame: &mut Frame, display: Display, results: &Results, share: f64) {
    let Results {
        take,
        tally,
        recording,
        beaten,
        ..
    } = results;
    let (grade, score, scale) = display.either(
        (vec2(150.0, 160.0), vec2(280.0, 135.0), 1.0),
        (vec2(70.0, 110.0), vec2(140.0, 88.0), 0.72),
    );
    let color = if tally.failed { RED } else { GOLD };
    frame.text(
        tally.grade.to_string(),
        grade,
        140.0 * scale,
        Align::Center,
        color,
    );
    frame.text(
        format!("{:07.0}", f64::from(tally.score) * share),
        score,
        68.0 * scale,
        Align::Left,
        TEXT,
    );
    let is_best = recording.is_some()
        && !tally.failed
        && tally.score > 0
        && beaten.is_none_or(|old| old.failed || old.score < tally.score);
    let is_replay = matches!(take.style, Style::Replay(_) | Style::Watch(..));
    let remarks = [
        (tally.failed, "Failed"),
        (tally.full_combo, "Full combo"),
        (is_best, "New best"),
        (is_replay, "Replay"),
        (recording.is_none() && !is_replay, "Not saved"),
    ];
    let remarks = remarks.iter().filter(|(holds, _)| *holds);
    let remarks: String = remarks.map(|(_, remark)| format!("   {remark}")).collect();
    let corner = score + vec2(2.0, 34.0 * scale);
    let area = Rect::new(corner, vec2(display.bar().max.x - corner.x, 44.0));
    frame.text_in(
        &format!("{:.2}%{remarks}", tally.accuracy * 100.0),
        area,
        26.0 * scale,
        Align::Left,
        ACCENT,
    );
}

/// In one column, or on an upright screen in two.
fn counts(frame: &mut Frame, display: Display, Results { take, tally, .. }: &Results) {
    let (counts, is_catch) = (tally.counts, take.pick.chart.layout == Layout::Catch);
    let [perfect, great, good] = JUDGEMENTS.map(|(_, color)| color);
    let rows: &[_] = match is_catch {
        true => &[
            ("Caught", counts.perfect, perfect),
            ("Missed", counts.miss, RED),
            ("Tiny caught", counts.minor_caught, DIM),
            ("Tiny missed", counts.minor_missed, DIM),
            ("Bananas", counts.bonus, DIM),
        ],
        false => &[
            ("Perfect", counts.perfect, perfect),
            ("Great", counts.great, great),
            ("Good", counts.good, good),
            ("Miss", counts.miss, RED),
            ("Holds kept", counts.ok, DIM),
            ("Holds dropped", counts.ng, DIM),
            ("Mines", counts.mine, DIM),
        ],
    };
    for (row, &(name, count, color)) in rows
        .iter()
        .chain(&[("Best combo", tally.max_combo, DIM)])
        .enumerate()
    {
        let wide = (vec2(80.0, 270.0 + 31.0 * row as f32), 250.0);
        let upright = (
            vec2(
                14.0 + 190.0 * (row / 4) as f32,
                186.0 + 28.0 * (row % 4) as f32,
            ),
            176.0,
        );
        let (at, width) = display.either(wide, upright);
        let size = display.either(22.0, 19.0);
        frame.text(name, at, size, Align::Left, color);
        frame.text(
            count.to_string(),
            at + vec2(width, 0.0),
            size,
            Align::Right,
            TEXT,
        );
    }
}

/// `bar` is the room for the tallest.
fn histogram(frame: &mut Frame, results: &Results, bar: Vec2, advice: &str) {
    let tallest = results.offsets.iter().copied().max().unwrap_or(0).max(1);
    for (bin, &count) in (-13_i32..).zip(&results.offsets) {
        let (height, (_, color)) = (
            bar.y * count as f32 / tallest as f32,
            JUDGEMENTS[(bin.unsigned_abs() as usize * 10).saturating_sub(1) / 45],
        );
        frame.rect(
            vec2(bar.x * (bin as f32 - 0.5) + 1.0, -6.0 - height),
            vec2(bar.x - 2.0, height),
            color,
        );
    }
    let (mean, counts) = (results.tally.mean_offset(), results.tally.counts);
    meter(frame, &[mean], bar.x / 10.0);
    let spread = format!(
        "{} early, {} late, {:+.1} ms on average",
        counts.early,
        counts.late,
        mean.as_secs() * 1000.0
    );
    frame.text(spread, vec2(0.0, 30.0), 18.0, Align::Center, TEXT);
    if let Some(suggested) = results.suggested_offset() {
        frame.text(
            format!("Suggested song offset: {suggested:+} ms{advice}"),
            vec2(0.0, 54.0),
            18.0,
            Align::Center,
            ACCENT,
        );
    }
}
