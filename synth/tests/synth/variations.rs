//! Patches that are generated, mutated, driven and watched.

use std::collections::BTreeSet;
use std::fs;

use wirework::Time;
use wirework_synth::mixer::{Levels, Mixer};
use wirework_synth::prelude::*;
use wirework_synth::{PatchWatcher, Preset, SoundKind};

use crate::measure::*;

#[test]
fn every_generated_sound_is_new_short_in_range_and_starts_and_ends_quietly() {
    for kind in [
        SoundKind::Coin,
        SoundKind::Laser,
        SoundKind::Explosion,
        SoundKind::Powerup,
        SoundKind::Hit,
        SoundKind::Jump,
        SoundKind::Blip,
    ] {
        let mut seen = BTreeSet::new();
        for seed in (0..150).chain([u64::MAX]) {
            let text = kind.generate(seed);
            let samples = Render::new().samples(parsed(&text)).unwrap();
            assert!(
                (480..480_000).contains(&samples.len()) && (0.05..1.0).contains(&peak(&samples)),
                "{text}"
            );
            assert!(
                samples[0].abs() < 0.05 && samples[samples.len() - 1].abs() < 0.05,
                "{text}"
            );
            assert!(
                text.lines().count() <= 6 && seen.insert(text.lines().skip(1).collect::<String>()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_mutation_changes_only_numbers_and_only_a_little() {
    let split = |text: &str| {
        let parts = text
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter_map(|part| part.parse::<f64>().ok());
        (
            parts.collect::<Vec<_>>(),
            text.replace(|c: char| c.is_ascii_digit() || c == '.', ""),
        )
    };
    let crlf =
        Patch::parse("// 1 of 2\r\nlet  hz = 440; /* 30 */\r\n\tsine(hz) >> lasting_steps(900)")
            .unwrap();
    for patch in Preset::ALL.iter().map(Preset::patch).chain([crlf]) {
        let mutated = patch.mutated(3, 0.15).unwrap();
        let ((before, layout), (after, new_layout)) = (split(patch.text()), split(mutated.text()));
        assert!(
            layout == new_layout && before != after && before.len() == after.len(),
            "{}",
            mutated.text()
        );
        assert!(
            before
                .iter()
                .zip(after)
                .all(|(&old, new)| old == new || (new / old).ln().abs() < 0.17),
            "{}",
            mutated.text()
        );
        assert_eq!(mutated.text().lines().next(), patch.text().lines().next());
    }
    assert!(Patch::parse("noise()").unwrap().mutated(0, 0.15).is_none());
}

#[test]
fn a_game_drives_a_named_parameter_anywhere_in_a_patch() {
    let patch =
        Patch::parse("let cutoff = 1; let hz = 1; sine(hz) * 0.5 >> lowpass(cutoff, 0.5)").unwrap();
    let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 1);
    let levels = |hz, cutoff| Levels::default().with_knobs([hz, cutoff, 0.0, 0.0]);
    let voice = mixer.play(
        &patch.driven(&["hz", "cutoff"]).unwrap().sound(),
        Time::ZERO,
        levels(500.0, 20_000.0),
        0,
    );
    mixer.set(voice, Time::from_secs(1.0), levels(2000.0, 2000.0));
    for (hz, amplitude) in [(500, 0.5), (2000, 0.25)] {
        let mut frames = vec![Stereo::default(); 48_000];
        engine.fill(&mut frames);
        assert!(
            (amplitudes(&frames.iter().map(|frame| frame.left).collect::<Vec<_>>())[hz]
                - amplitude)
                .abs()
                < 0.005
        );
    }
    assert!(
        patch
            .driven(&["cutof"])
            .unwrap_err()
            .to_string()
            .contains("`cutoff`")
    );
}

#[test]
fn a_watcher_sees_each_save_however_it_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let [path, draft] = ["a.wire", "a.wire~"].map(|name| folder.path().join(name));
    let mut watcher = PatchWatcher::new(&path);
    let mut seen = || {
        watcher
            .poll()
            .map(|patch| patch.ok().map(|patch| patch.text().to_owned()))
    };
    fs::write(&path, "sine(1)").unwrap();
    assert_eq!([seen(), seen()], [Some(Some("sine(1)".into())), None]);
    fs::write(&path, "sine(").unwrap();
    assert_eq!([seen(), seen()], [Some(None), None]);
    fs::remove_file(&path).unwrap();
    fs::write(&draft, "sine(2)").unwrap();
    assert_eq!(seen(), None);
    fs::rename(&draft, &path).unwrap();
    assert_eq!(seen(), Some(Some("sine(2)".into())));
}
