//! Sounds as rodio reads them.

use rodio::Source;
use wirework_rodio::WireSource;
use wirework_synth::mixer::{Levels, Player};
use wirework_synth::{Patch, Preset, Render, SampleRate};

#[test]
fn presets_give_the_samples_that_render_does() {
    let rate = SampleRate::new(44_100).unwrap();
    for name in ["coin", "explosion", "victory", "whoosh"] {
        let patch = Preset::named(name).unwrap().patch();
        let rendered = Render::new()
            .rate(rate)
            .seed(7)
            .samples(patch.stereo())
            .unwrap();
        let source = WireSource::from(Player::new(&patch.sound(), rate, Levels::default(), 7));
        assert_eq!(
            (source.sample_rate().get(), source.channels().get()),
            (44_100, 2)
        );
        assert!(
            source.eq(rendered.iter().flat_map(|frame| [frame.left, frame.right])),
            "{name}"
        );
    }
}

#[test]
fn a_knob_glides_and_a_stop_fades() {
    let mut source = WireSource::from(&Patch::parse("knob(2)").unwrap().sound());
    let remote = source.remote();
    remote.set(Levels::default().with_knobs([0.0, 0.0, 0.5, 0.0]));
    // A glide is 480 frames, so this is half way.
    assert_eq!(source.nth(2 * 239), Some(0.25));
    assert_eq!(source.nth(2000), Some(0.5));
    remote.stop();
    let rest: Vec<_> = source.take(5000).collect();
    assert!(rest.len() < 2000 && rest.is_sorted_by(|a, b| a >= b) && rest.last() == Some(&0.0));
}
