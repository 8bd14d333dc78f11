//! The same patches in FunDSP, as static graphs with 32-bit state: its fastest form.

use std::hint::black_box;

use fundsp::prelude32::*;

use crate::patches::{ARPEGGIO, band, partial, quarter_tone};
use crate::race::timed;

/// The patches that it has a form of. It has no operator that feeds back, and no compressor.
pub const NAMES: [&str; 8] = [
    "fm",
    "additive",
    "subtractive",
    "eq",
    "poly",
    "feedback",
    "stereo",
    "notes",
];

fn voice(hz: f64) -> An<impl AudioNode<Inputs = U0, Outputs = U1>> {
    let cutoff = sine_hz(2.0).phase(0.0) * 800.0 + 1200.0;
    // Voices an octave apart share harmonics, so their phases must be ours.
    ((saw_hz(hz as f32).phase(0.0) | cutoff) >> lowpass_q(2.0))
        * envelope(|time| exp2(-time / 1.386))
}

fn notes() -> Sequencer {
    let mut sequencer = Sequencer::new(0, 1, ReplayMode::None);
    for (index, name) in ARPEGGIO.iter().cycle().take(128).enumerate() {
        let hz = wirework_synth::prelude::note(name).unwrap() as f32;
        let sound = sine_hz(hz).phase(0.0) * envelope(|time| 1.0 - time / 0.1);
        sequencer.push_duration(
            index as f64 / 32.0,
            0.1,
            Fade::Smooth,
            0.0,
            0.0,
            Box::new(sound),
        );
    }
    sequencer
}

fn unit(name: &str) -> Box<dyn AudioUnit> {
    let side =
        || feedback2(pass(), delay(0.25) * 0.5) >> highpass_hz(200.0, 0.7) >> shape(Tanh(0.5));
    let mut unit: Box<dyn AudioUnit> = match name {
        "fm" => Box::new((sine_hz(3.0).phase(0.0) * 200.0 + 100.0) >> sine().phase(0.0)),
        "additive" => Box::new(sumi::<U100, _, _>(|index| {
            sine_hz(partial(index as usize) as f32)
        })),
        "subtractive" => Box::new(voice(110.0)),
        "eq" => Box::new(
            noise()
                >> pipei::<U10, _, _>(|index| {
                    bell_hz(band(index as usize) as f32, 1.0, db_amp(3.0))
                }),
        ),
        "poly" => Box::new(sumi::<U64, _, _>(|index| {
            voice(quarter_tone(index as usize))
        })),
        "feedback" => Box::new(
            (noise() * 0.1) >> feedback2(lowpass_hz(2000.0, 0.7) >> shape(Tanh(1.0)), mul(0.8)),
        ),
        "stereo" => {
            Box::new((saw_hz(110.0) | sine_hz(0.5).phase(0.0)) >> panner() >> (side() | side()))
        }
        "notes" => Box::new(notes()),
        "reverb" => Box::new(
            noise()
                >> split::<U2>()
                >> ((multipass() * 0.7) & (reverb_stereo(10.0, 1.0, 0.5) * 0.3)),
        ),
        _ => panic!("FunDSP has no form of {name}"),
    };
    unit.set_sample_rate(48_000.0);
    unit.allocate();
    unit
}

fn play(unit: &mut dyn AudioUnit, frames: usize, mut listen: impl FnMut(&[f32])) {
    let (input, mut out) = (BufferVec::new(0), BufferVec::new(unit.outputs()));
    for _ in 0..frames / fundsp::MAX_BUFFER_SIZE {
        unit.process(
            fundsp::MAX_BUFFER_SIZE,
            &input.buffer_ref(),
            &mut out.buffer_mut(),
        );
        listen(out.channel_f32(0));
    }
}

/// The first channel.
pub fn samples(name: &str, frames: usize) -> Vec<f32> {
    let mut all = Vec::new();
    play(&mut *unit(name), frames, |samples| {
        all.extend_from_slice(samples)
    });
    all
}

/// The nanoseconds that so many frames take.
pub fn time_to_play(name: &str, frames: usize) -> f64 {
    let mut unit = unit(name);
    timed(|| play(&mut *unit, frames, |samples| _ = black_box(samples)))
}
