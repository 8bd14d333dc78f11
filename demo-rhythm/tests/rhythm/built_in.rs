use demo_rhythm::{BuiltIn, built_in};
use realfft::RealFftPlanner;
use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::catch::FruitKind;
use wirework_rhythm::prelude::*;
use wirework_synth::prelude::*;

const RATE: usize = 48_000;
const HOP: usize = RATE / 200;
const WINDOW: usize = 4 * HOP;

/// For each 5 ms, how much more of each frequency there is in the 20 ms after than in those before.
fn flux(samples: &[f32]) -> Vec<f32> {
    let fft = RealFftPlanner::new().plan_fft_forward(WINDOW);
    let taper: Vec<_> = (0..WINDOW)
        .map(|index| {
            (std::f32::consts::PI * index as f32 / WINDOW as f32)
                .sin()
                .sqrt()
        })
        .collect();
    let padded = [&[0.0; WINDOW], samples].concat();
    let spectrum = |part: &[f32]| {
        let (mut part, mut bins): (Vec<_>, _) = (
            part.iter()
                .zip(&taper)
                .map(|(sample, weight)| sample * weight)
                .collect(),
            fft.make_output_vec(),
        );
        fft.process(&mut part, &mut bins).unwrap();
        bins.iter().map(|bin| bin.norm().sqrt()).collect::<Vec<_>>()
    };
    let spectra: Vec<_> = padded.windows(WINDOW).step_by(HOP).map(spectrum).collect();
    let rise = |(before, after): (&Vec<f32>, &Vec<f32>)| {
        before
            .iter()
            .zip(after)
            .map(|(before, after)| (after - before).max(0.0))
            .sum()
    };
    spectra
        .iter()
        .zip(&spectra[WINDOW / HOP..])
        .map(rise)
        .collect()
}

/// Whether the sharpest rise within 40 ms of a time is within 15 ms of it, and stands out.
fn is_onset(flux: &[f32], time: Time) -> bool {
    let hop = (time.as_secs() * 200.0).round() as usize;
    let peak = (hop.saturating_sub(8)..=hop + 8)
        .max_by(|a, b| flux[*a].total_cmp(&flux[*b]))
        .unwrap();
    let mut around = flux[hop.saturating_sub(20)..flux.len().min(hop + 20)].to_vec();
    around.sort_by(f32::total_cmp);
    peak.abs_diff(hop) <= 3 && flux[peak] > 1.3 * around[around.len() / 2]
}

fn clears<R: Ruleset>(rules: &R) -> bool {
    let tally =
        Recording::new(rules, rules.autoplay(Skill::default(), &mut Random::new(0))).tally();
    (tally.score, tally.grade, tally.counts.mine) == (1_000_000, Grade::SPlus, 0)
}

fn check(built_in: BuiltIn) {
    let song = built_in.song().unwrap();
    let samples = Render::new()
        .samples(Patch::parse(built_in.patch).unwrap().mono())
        .unwrap();
    let (length, flux) = (
        Time::from_secs(samples.len() as f64 / RATE as f64),
        flux(&samples),
    );
    assert!(
        length.as_secs() >= 60.0
            && song.length.unwrap() <= length
            && song.preview.unwrap() < length
    );

    let mut sizes = Vec::new();
    for chart in &song.charts {
        let (span, name) = (chart.mode.span(), format!("{} {}", song.title, chart.name));
        assert!(
            *span.start() >= Time::ZERO
                && *span.end() <= length
                && span.end().as_secs() > 0.9 * length.as_secs(),
            "{name}"
        );
        let times: Vec<_> = match &chart.mode {
            Mode::Lanes(lanes) => {
                assert!(clears(lanes), "{name}");
                sizes.push((chart.level, lanes.chart().len()));
                lanes
                    .chart()
                    .iter()
                    .filter(|note| note.kind().is_hit())
                    .map(|note| note.start())
                    .collect()
            }
            Mode::Catch(catch) => {
                assert!(clears(catch), "{name}");
                catch
                    .chart()
                    .iter()
                    .filter(|note| note.kind().kind != FruitKind::Banana)
                    .map(|note| note.start())
                    .collect()
            }
            other => panic!("{other:?}"),
        };
        let astray: Vec<_> = times
            .iter()
            .filter(|time| !is_onset(&flux, **time))
            .collect();
        assert!(astray.is_empty(), "{name}: {astray:?}");
        let by_luck = times
            .iter()
            .filter(|time| is_onset(&flux, **time + Time::from_secs(0.05)))
            .count();
        assert!(
            by_luck * 10 < times.len(),
            "{name}: the same notes 50 ms late are also on onsets ({by_luck})"
        );
    }
    assert!(
        sizes.len() == 3
            && song.charts.len() == 4
            && sizes
                .is_sorted_by(|easier, harder| easier.0 < harder.0 && easier.1 * 3 < harder.1 * 2)
    );
}

#[test]
fn night_drive_has_charts_that_fit_its_music() {
    check(built_in()[0]);
}

#[test]
fn second_wind_has_too_through_its_change_of_tempo() {
    check(built_in()[1]);
    assert_eq!(
        built_in()[1].song().unwrap().charts[0].mode.groups()[0]
            .tempo
            .changes()
            .len(),
        1
    );
}

#[test]
fn undertow_has_too_with_eased_scrolls_and_two_groups() {
    check(built_in()[2]);
    let song = built_in()[2].song().unwrap();
    let [bells, drums] = song.charts[1].mode.groups() else {
        panic!("it should have two groups")
    };
    assert!(
        bells
            .scroll
            .changes()
            .iter()
            .any(|change| change.ease != Ease::Linear)
            && drums.scroll != bells.scroll
    );
}
