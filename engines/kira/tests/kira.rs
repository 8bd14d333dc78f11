//! Sounds through Kira's own mixer.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use wirework_kira::WireSound;
use wirework_synth::mixer::Levels;
use wirework_synth::{Patch, Preset, Render};

/// A device that is asked for its samples. Its settings are its rate.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = u32;
    type Error = Infallible;

    fn setup(hz: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), hz))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn manager(backend_settings: u32) -> AudioManager<Offline> {
    AudioManager::new(AudioManagerSettings {
        backend_settings,
        ..Default::default()
    })
    .unwrap()
}

fn hear(manager: &mut AudioManager<Offline>, frames: usize) -> Vec<f32> {
    let (renderer, mut samples) = (
        manager.backend_mut().0.as_mut().unwrap(),
        vec![0.0; 2 * frames],
    );
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    samples
}

#[test]
fn presets_give_the_samples_that_render_does_and_then_end() {
    for name in ["coin", "explosion", "whoosh"] {
        let (patch, mut manager) = (Preset::named(name).unwrap().patch(), manager(48_000));
        let rendered = Render::new().samples(patch.stereo()).unwrap();
        manager.play(WireSound::from(&patch.sound())).unwrap();
        let heard = hear(&mut manager, rendered.len());
        assert!(
            heard
                .into_iter()
                .eq(rendered.iter().flat_map(|frame| [frame.left, frame.right])),
            "{name}"
        );
        assert_eq!(
            [hear(&mut manager, 1), hear(&mut manager, 1)],
            [[0.0; 2]; 2]
        );
        assert_eq!(manager.main_track().num_sounds(), 0);
    }
}

#[test]
fn a_knob_sets_the_pitch_at_the_devices_rate() {
    let mut manager = manager(44_100);
    let tone = Patch::parse("sine(100 + 900 * knob(0))").unwrap().sound();
    let remote = manager.play(WireSound::from(&tone)).unwrap();
    for (knob, hz) in [(0.0, 100), (1.0, 1000)] {
        remote.set(Levels::default().with_knobs([knob; 4]));
        hear(&mut manager, 1000);
        let second = hear(&mut manager, 44_100);
        let rises = second
            .windows(2)
            .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
        assert!(rises.count().abs_diff(hz) <= 1);
    }
}
