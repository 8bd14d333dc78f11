use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::ranking::Standing;

use super::play::meter;
use super::ranking::small_board;
use super::widgets::{backdrop, heading, help};
use crate::keys::Layout;
use crate::model::Results;
use crate::theme::{ACCENT, DIM, GOLD, JUDGEMENTS, RED, TEXT};

/// `share` counts the figures up from 0 to 1, and `offset` is the song's present one.
pub fn results(
    frame: &mut Frame,
    results: &Results,
    standing: Option<&Standing>,
    share: f64,
    offset: i32,
) {
    let Results {
        take,
        tally,
        recording,
        beaten,
        ..
    } = results;
    backdrop(frame, Some(&take.loaded));
    heading(
        frame,
        &format!("{} [{}]", take.pick.entry.title, take.pick.chart.name),
    );
    frame.text(
        tally.grade.to_string(),
        vec2(150.0, 160.0),
        140.0,
        Align::Center,
        if tally.failed { RED } else { GOLD },
    );
    frame.text(
        format!("{:07.0}", f64::from(tally.score) * share),
        vec2(280.0, 135.0),
        64.0,
        Align::Left,
        TEXT,
    );
    let is_best = recording.is_some()
        && !tally.failed
        && beaten.is_none_or(|old| old.failed || old.score < tally.score);
    let remarks = [
        (tally.failed, "Failed"),
        (tally.full_combo, "Full combo"),
        (is_best, "New best"),
        (recording.is_none(), "Not saved"),
    ];
    let remarks: String = remarks
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, remark)| format!("   {remark}"))
        .collect();
    frame.text(
        format!("{:.2}%{remarks}", tally.accuracy * 100.0),
        vec2(284.0, 190.0),
        24.0,
        Align::Left,
        ACCENT,
    );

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
        let y = 270.0 + 31.0 * row as f32;
        frame.text(name, vec2(80.0, y), 21.0, Align::Left, color);
        frame.text(count.to_string(), vec2(330.0, y), 21.0, Align::Right, TEXT);
    }
    if let Some(standing) = standing {
        small_board(frame, standing, vec2(440.0, 228.0), "Online");
    }
    if !is_catch {
        // Under an online board, it is lower and flatter.
        let (y, height) = if standing.is_some() {
            (492.0, 44.0)
        } else {
            (420.0, 150.0)
        };
        frame.shifted(vec2(650.0, y), |frame| {
            histogram(frame, results, height * share as f32, offset)
        });
    }
    help(
        frame,
        if recording.is_some() {
            "Enter back   Backspace retry   F3 watch the replay"
        } else {
            "Enter back   Backspace again"
        },
    );
}

fn histogram(frame: &mut Frame, results: &Results, height: f32, offset: i32) {
    let tallest = results.offsets.iter().copied().max().unwrap_or(0).max(1);
    for (bin, &count) in (-13_i32..).zip(&results.offsets) {
        let (height, (_, color)) = (
            height * count as f32 / tallest as f32,
            JUDGEMENTS[(bin.unsigned_abs() as usize * 10).saturating_sub(1) / 45],
        );
        frame.rect(
            vec2(15.0 * bin as f32 - 6.5, -6.0 - height),
            vec2(13.0, height),
            color,
        );
    }
    let (mean, counts) = (results.tally.mean_offset(), results.tally.counts);
    meter(frame, &[mean], 1.5);
    let spread = format!(
        "{} early, {} late, {:+.1} ms on average",
        counts.early,
        counts.late,
        mean.as_secs() * 1000.0
    );
    frame.text(spread, vec2(0.0, 34.0), 18.0, Align::Center, TEXT);
    if let Some(suggested) = results.suggested_offset() {
        let advice = if suggested == offset {
            "in use"
        } else {
            "F5 uses it"
        };
        frame.text(
            format!("Suggested song offset: {suggested:+} ms ({advice})"),
            vec2(0.0, 62.0),
            18.0,
            Align::Center,
            ACCENT,
        );
    }
}
