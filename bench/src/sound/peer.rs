//! The same patches in FunDSP, as static graphs with 32-bit state: its fastest form.

use fundsp::prelude32::*;

use super::{band, partial, quarter_tone};

pub fn fm() -> Box<dyn AudioUnit> {
    Box::new((sine_hz(3.0) * 200.0 + 100.0) >> sine())
}

pub fn additive() -> Box<dyn AudioUnit> {
    Box::new(sumi::<U100, _, _>(|index| {
        sine_hz(partial(index as usize) as f32)
    }))
}

fn voice(hz: f64) -> An<impl AudioNode<Inputs = U0, Outputs = U1>> {
    let cutoff = sine_hz(2.0).phase(0.0) * 800.0 + 1200.0;
    ((saw_hz(hz as f32) | cutoff) >> lowpass_q(2.0)) * envelope(|time| exp2(-time / 1.386))
}

pub fn subtractive() -> Box<dyn AudioUnit> {
    Box::new(voice(110.0))
}

pub fn eq() -> Box<dyn AudioUnit> {
    Box::new(
        noise()
            >> pipei::<U10, _, _>(|index| bell_hz(band(index as usize) as f32, 1.0, db_amp(3.0))),
    )
}

pub fn poly() -> Box<dyn AudioUnit> {
    Box::new(sumi::<U64, _, _>(|index| {
        voice(quarter_tone(index as usize))
    }))
}
