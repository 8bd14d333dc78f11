//! A siren, whose pitch is a knob.

use std::error::Error;
use std::thread::sleep;
use std::time::Duration;

use kira::{AudioManager, AudioManagerSettings, DefaultBackend};
use wirework_kira::WireSound;
use wirework_synth::Patch;
use wirework_synth::mixer::Levels;

fn main() -> Result<(), Box<dyn Error>> {
    let siren = Patch::parse("triangle(440 + 440 * knob(0)) * 0.3")?.sound();
    let mut manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default())?;
    let remote = manager.play(WireSound::from(&siren))?;

    for turn in [1.0, 0.0, 1.0] {
        sleep(Duration::from_millis(400));
        remote.set(Levels::default().with_knobs([turn, 0.0, 0.0, 0.0]));
    }
    sleep(Duration::from_millis(400));
    remote.stop();
    sleep(Duration::from_millis(200));
    Ok(())
}
