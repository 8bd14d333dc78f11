//! A siren, whose pitch is a knob.

use std::error::Error;
use std::thread::sleep;
use std::time::Duration;

use wirework_rodio::WireSource;
use wirework_synth::Patch;
use wirework_synth::mixer::Levels;

fn main() -> Result<(), Box<dyn Error>> {
    let siren = Patch::parse("triangle(440 + 440 * knob(0)) * 0.3")?.sound();
    let device = rodio::DeviceSinkBuilder::open_default_sink()?;
    let source = WireSource::from(&siren);
    let remote = source.remote();
    device.mixer().add(source);

    for turn in [1.0, 0.0, 1.0] {
        sleep(Duration::from_millis(400));
        remote.set(Levels::default().with_knobs([turn, 0.0, 0.0, 0.0]));
    }
    sleep(Duration::from_millis(400));
    remote.stop();
    sleep(Duration::from_millis(200));
    Ok(())
}
