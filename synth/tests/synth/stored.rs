//! Stored patches must go on making the same sound, to the bit, on every machine.

use std::fmt::Write;

use wirework::replay::Digest;
use wirework_synth::{Patch, Preset, Render, SoundKind};

use crate::samples::data;

#[test]
fn every_preset_and_a_stored_patch_have_their_golden_digests() {
    let presets = Preset::ALL
        .iter()
        .map(|preset| (preset.name().to_owned(), preset.patch()));
    let generated = SoundKind::ALL.iter().map(|kind| {
        (
            format!("{kind:?} 1"),
            Patch::parse(&kind.generate(1)).unwrap(),
        )
    });
    let stored = (
        "every-form.wire".into(),
        Patch::load(data("every-form.wire")).unwrap(),
    );
    let mut found = String::new();
    for (name, patch) in presets.chain(generated).chain([stored]) {
        let frames = Render::new().seconds(60.0).samples(patch.stereo()).unwrap();
        let samples: Vec<_> = frames
            .iter()
            .map(|frame| [frame.left, frame.right])
            .collect();
        writeln!(found, "{} {name}", Digest::of(&samples)).unwrap();
    }
    assert!(
        found
            .lines()
            .eq(include_str!("../data/digests.txt").lines()),
        "they are now:\n{found}"
    );
}
