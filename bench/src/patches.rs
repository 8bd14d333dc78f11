//! The benchmark's sounds, in Rust and as text.

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Setup};
use wirework_synth::AudioFrame;
use wirework_synth::prelude::*;

/// The notes of `notes`, which come 32 to a second.
pub const ARPEGGIO: [&str; 8] = ["C4", "E4", "G4", "B4", "D5", "B4", "G4", "E4"];

pub struct Sound<F: AudioFrame> {
    pub name: &'static str,
    pub compiled: BoxWire<(), F>,
    /// Patches have no `feedback`.
    pub text: Option<String>,
}

fn sound<F: AudioFrame>(name: &'static str, compiled: Wire![() => F], text: &str) -> Sound<F> {
    Sound {
        name,
        compiled: compiled.boxed(),
        text: Some(text.into()),
    }
}

pub fn voice(hz: f64) -> Wire![() => f32] {
    saw(hz) >> lowpass(sine(2.0) * 800.0 + 1200.0, 2.0) >> half_life(1.386)
}

/// The sum of so many voices.
pub fn voices_text(count: usize) -> String {
    joined(count, " + ", |index| {
        let hz = quarter_tone(index % 64);
        format!("(saw({hz}) >> lowpass(sine(2.0) * 800.0 + 1200.0, 2.0) >> half_life(1.386))")
    })
}

pub fn partial(index: usize) -> f64 {
    100.0 * (index + 1) as f64
}

pub fn band(index: usize) -> f64 {
    1000.0 * (index + 1) as f64
}

pub fn quarter_tone(index: usize) -> f64 {
    110.0 * (index as f64 / 24.0).exp2()
}

fn joined(count: usize, operator: &str, term: impl Fn(usize) -> String) -> String {
    (0..count).map(term).collect::<Vec<_>>().join(operator)
}

/// The five that other synthesizers are usually measured by.
pub fn standard() -> [Sound<f32>; 5] {
    let sines = joined(100, " + ", |index| format!("sine({})", partial(index)));
    let bells = joined(10, " >> ", |index| {
        format!("bell({}, 1.0, 3.0)", band(index))
    });
    let b = |index| bell(band(index), 1.0, 3.0);
    let eq =
        noise() >> b(0) >> b(1) >> b(2) >> b(3) >> b(4) >> b(5) >> b(6) >> b(7) >> b(8) >> b(9);
    [
        sound(
            "fm",
            sine(sine(3.0) * 200.0 + 100.0),
            "sine(sine(3.0) * 200.0 + 100.0)",
        ),
        sound(
            "additive",
            sum((0..100).map(|index| sine(partial(index)))),
            &sines,
        ),
        sound("subtractive", voice(110.0), &voices_text(1)),
        sound("eq", eq, &format!("noise() >> {bells}")),
        sound(
            "poly",
            sum((0..64).map(quarter_tone).map(voice)),
            &voices_text(64),
        ),
    ]
}

/// A loop with a delay of one sample, which rules out blocks.
pub fn looped() -> Sound<f32> {
    let round = on(|&(fresh, last): &(f32, f32)| fresh + last * 0.8)
        >> lowpass(2000.0, 0.7)
        >> saturate(1.0);
    let wire = (noise() * 0.1) >> feedback(0.0, round.map(|out| (out, out)));
    Sound {
        name: "feedback",
        compiled: wire.boxed(),
        text: None,
    }
}

pub fn stereo() -> Sound<Stereo> {
    let wire =
        saw(110.0) >> pan(sine(0.5)) >> echo(0.25, 0.5) >> highpass(200.0, 0.7) >> saturate(0.5);
    sound(
        "stereo",
        wire,
        "saw(110) >> pan(sine(0.5)) >> echo(0.25, 0.5) >> highpass(200, 0.7) >> saturate(0.5)",
    )
}

pub fn notes() -> Sound<f32> {
    let score = format!("({})*16", ARPEGGIO.join(" "));
    let wire = pattern(480.0, 4.0, &score.parse().unwrap(), |hz, _| {
        sine(hz) >> decay(0.1)
    });
    sound(
        "notes",
        wire,
        &format!("pattern(480, 4, \"{score}\", |hz| sine(hz) >> decay(0.1))"),
    )
}

/// Starts a sound, which is work that a benchmark may leave out.
pub fn started<F: AudioFrame>(wire: &BoxWire<(), F>) -> BoxRunner<(), F> {
    Runner::with_setup(
        wire.clone(),
        Setup::new(0).with_step(SampleRate::default().step()),
    )
}

/// Plays so many frames at 48 kHz, in whole blocks.
pub fn play<F: AudioFrame>(
    runner: &mut BoxRunner<(), F>,
    frames: usize,
    mut listen: impl FnMut(&[F]),
) {
    let mut out = Block::new();
    for _ in 0..frames / MAX_BLOCK {
        runner.block(
            SampleRate::default().step(),
            &mut Block::repeat((), MAX_BLOCK),
            &mut out,
        );
        listen(out.values());
    }
}

/// The nanoseconds that so many frames take.
pub fn time_to_play<F: AudioFrame>(wire: &BoxWire<(), F>, frames: usize) -> f64 {
    let mut runner = started(wire);
    crate::race::timed(|| {
        play(&mut runner, frames, |frames| {
            _ = std::hint::black_box(frames)
        })
    })
}
