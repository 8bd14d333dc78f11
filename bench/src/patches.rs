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
    pub text: String,
}

fn sound<F: AudioFrame>(name: &'static str, compiled: Wire![() => F], text: &str) -> Sound<F> {
    Sound {
        name,
        compiled: compiled.boxed(),
        text: text.into(),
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
    sound(
        "feedback",
        wire,
        "noise() * 0.1 >> (lowpass(2000, 0.7) >> saturate(1)).feedback(0.8)",
    )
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

/// Chords on a voice of six operators in three stacks, one of which feeds back.
pub fn operators() -> Sound<f32> {
    let score = "[C3 E3 G3 B3] [D3 F3 A3 C4]";
    let wire = pattern(20.0, 1.0, &score.parse().unwrap(), |hz, length| {
        let stack = |carrier: f64, modulator: f64, feedback: f64, depth: f64, fall: f64| {
            let push = (operator(hz * modulator, 0.0, feedback) * depth) >> half_life(fall);
            operator(hz * carrier, push, 0.0)
        };
        let stacks = stack(1.0, 2.0, 0.0, 1.5, 0.4)
            + stack(1.003, 14.0, 0.0, 0.3, 0.1)
            + stack(0.997, 1.0, 0.9, 1.0, 0.6);
        stacks >> half_life(0.8) >> lasting(length)
    });
    let text = format!(
        "let stack = |hz, carrier, modulator, back, depth, fall|
             operator(hz * carrier, operator(hz * modulator, 0, back) * depth >> half_life(fall), 0);
         pattern(20, 1, \"{score}\", |hz, length|
             stack(hz, 1, 2, 0, 1.5, 0.4) + stack(hz, 1.003, 14, 0, 0.3, 0.1) + stack(hz, 0.997, 1, 0.9, 1, 0.6)
             >> half_life(0.8) >> lasting(length))"
    );
    sound("operators", wire, &text)
}

/// A guitar's open strings.
pub fn strings() -> Sound<f32> {
    let pitches = [82.4, 110.0, 146.8, 196.0, 246.9, 329.6];
    let text = format!("mix({pitches:?}.map(|hz| pluck(hz, 4)))");
    sound("strings", mix(pitches.map(|hz| pluck(hz, 4.0))), &text)
}

/// A kick, a snare and a hat, through a bus.
pub fn drums() -> Sound<f32> {
    let track = |score: &str| format!("({score})*8").parse::<Score>().unwrap();
    let kick = |_, _| sine(exp_sweep(160.0, 46.0, 0.07)) >> decay(0.25);
    let snare = |_, _| ((noise() >> highpass(1400.0, 0.7)) * 0.6 + sine(190.0) * 0.4) >> decay(0.2);
    let hat = |_, _| noise() >> highpass(8000.0, 0.8) >> decay(0.05);
    let kit = pattern(120.0, 4.0, &track("x..."), kick)
        .mix(pattern(120.0, 4.0, &track("..x."), snare))
        .mix(pattern(120.0, 4.0, &track("xxxx"), hat) * 0.3);
    let bus = low_shelf(100.0, 0.707, 3.0) >> compress(-14.0, 2.5, 0.01, 0.15) >> saturate(1.5);
    let text = r#"
        mix([
            pattern(120, 4, "(x...)*8", |hz| sine(exp_sweep(160, 46, 0.07)) >> decay(0.25)),
            pattern(120, 4, "(..x.)*8", |hz| (noise() >> highpass(1400, 0.7)) * 0.6 + sine(190) * 0.4 >> decay(0.2)),
            pattern(120, 4, "(xxxx)*8", |hz| noise() >> highpass(8000, 0.8) >> decay(0.05)) * 0.3,
        ]) >> low_shelf(100, 0.707, 3) >> compress(-14, 2.5, 0.01, 0.15) >> saturate(1.5)"#;
    sound("drums", kit >> bus, text)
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
