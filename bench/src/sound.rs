//! Five patches, compiled and parsed, beside FunDSP's block path.

mod peer;

use std::hint::black_box;

use fundsp::prelude32::{AudioUnit, BufferVec};
use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK};
use wirework_synth::prelude::*;

use crate::race::race;

/// About half a second at 48 kHz, in whole blocks.
const SAMPLES: usize = 96 * MAX_BLOCK;

fn voice(hz: f64) -> Wire![() => f32] {
    saw(hz) >> lowpass(sine(2.0) * 800.0 + 1200.0, 2.0) >> half_life(1.386)
}

fn voice_text(hz: f64) -> String {
    format!("(saw({hz}) >> lowpass(sine(2.0) * 800.0 + 1200.0, 2.0) >> half_life(1.386))")
}

fn partial(index: usize) -> f64 {
    100.0 * (index + 1) as f64
}

fn band(index: usize) -> f64 {
    1000.0 * (index + 1) as f64
}

fn quarter_tone(index: usize) -> f64 {
    110.0 * (index as f64 / 24.0).exp2()
}

fn joined(count: usize, operator: &str, term: impl Fn(usize) -> String) -> String {
    (0..count).map(term).collect::<Vec<_>>().join(operator)
}

pub fn run() {
    println!("| Patch | FunDSP | Compiled | Ratio | Parsed | Ratio | Level against FunDSP |");
    println!("|---|---|---|---|---|---|---|");
    compare(
        "fm",
        sine(sine(3.0) * 200.0 + 100.0),
        "sine(sine(3.0) * 200.0 + 100.0)",
        peer::fm(),
    );

    let text = joined(100, " + ", |index| format!("sine({})", partial(index)));
    compare(
        "additive",
        sum((0..100).map(|index| sine(partial(index)))),
        &text,
        peer::additive(),
    );

    compare(
        "subtractive",
        voice(110.0),
        &voice_text(110.0),
        peer::subtractive(),
    );

    let text = joined(10, " >> ", |index| {
        format!("bell({}, 1.0, 3.0)", band(index))
    });
    let b = |index| bell(band(index), 1.0, 3.0);
    let eq =
        noise() >> b(0) >> b(1) >> b(2) >> b(3) >> b(4) >> b(5) >> b(6) >> b(7) >> b(8) >> b(9);
    compare("eq", eq, &format!("noise() >> {text}"), peer::eq());

    let text = joined(64, " + ", |index| voice_text(quarter_tone(index)));
    compare(
        "poly",
        sum((0..64).map(quarter_tone).map(voice)),
        &text,
        peer::poly(),
    );
}

/// The minute of music, against the clock.
pub fn piece() {
    let piece = wirework_synth::Preset::named("night_drive")
        .expect("it is built in")
        .patch();
    let [time] = race([&mut || _ = black_box(Render::new().measure(piece.stereo()))]);
    println!("| Time to render | Times as fast as it plays |\n|---|---|");
    println!("| {:.2} s | {:.0} |", time / 1e9, 60e9 / time);
}

fn compare(name: &str, compiled: Wire![() => f32], text: &str, mut peer: Box<dyn AudioUnit>) {
    let parsed = Patch::parse(text)
        .expect("the benchmark's patches are valid")
        .mono();
    peer.set_sample_rate(48_000.0);
    peer.allocate();

    let (mut ours, mut from_text, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    play(compiled.clone(), |samples| ours.extend_from_slice(samples));
    play(parsed.clone(), |samples| {
        from_text.extend_from_slice(samples)
    });
    play_peer(&mut *peer, |samples| theirs.extend_from_slice(samples));
    assert_eq!(ours, from_text, "{name}: the patch differs from the Rust");
    let energy = |samples: &[f32]| samples.iter().map(|sample| sample * sample).sum::<f32>();
    let level = 10.0 * (energy(&ours) / energy(&theirs)).log10();

    let keep = |samples: &[f32]| _ = black_box(samples);
    let times = race([
        &mut || play_peer(&mut *peer, keep),
        &mut || play(compiled.clone(), keep),
        &mut || play(parsed.clone(), keep),
    ]);
    let [peer, compiled, parsed] = times.map(|time| time / SAMPLES as f64);
    println!(
        "| {name} | {peer:.1} | {compiled:.1} | {:.1} | {parsed:.1} | {:.1} | {level:+.1} dB |",
        peer / compiled,
        peer / parsed
    );
}

fn play(wire: Wire![() => f32], mut listen: impl FnMut(&[f32])) {
    let (mut runner, mut out) = (Runner::new(wire), Block::new());
    for _ in 0..SAMPLES / MAX_BLOCK {
        runner.block(
            SampleRate::default().step(),
            &mut Block::repeat((), MAX_BLOCK),
            &mut out,
        );
        listen(out.values());
    }
}

fn play_peer(unit: &mut dyn AudioUnit, mut listen: impl FnMut(&[f32])) {
    let (input, mut out) = (BufferVec::new(0), BufferVec::new(1));
    unit.reset();
    for _ in 0..SAMPLES / fundsp::MAX_BUFFER_SIZE {
        unit.process(
            fundsp::MAX_BUFFER_SIZE,
            &input.buffer_ref(),
            &mut out.buffer_mut(),
        );
        listen(out.channel_f32(0));
    }
}
