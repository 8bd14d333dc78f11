//! Optimised sounds against the wires that they were made from.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Random, Setup};
use wirework_synth::mixer::{Levels, Mixer, Music, Sound, Tap};
use wirework_synth::prelude::*;
use wirework_synth::{AudioFrame, Preset};

use crate::random_patches::{any_patch, bits, pick};

fn step() -> Time {
    SampleRate::default().step()
}

fn started<F: AudioFrame>(wire: Wire![() => F], seed: u64) -> BoxRunner<(), F> {
    Runner::with_setup(wire.boxed(), Setup::new(seed).with_step(step()))
}

fn both_bits<F: AudioFrame>(frame: Option<F>) -> Option<[Option<u32>; 2]> {
    let Stereo { left, right } = frame?.to_stereo();
    Some([bits(Some(left)), bits(Some(right))])
}

/// Holds blocks of the optimised form against single steps of the written one, and says how many
/// samples could be heard.
pub fn check(seed: u64) -> usize {
    let random = &mut Random::new(seed);
    let depth = random.below(4);
    let text = any_patch(random, depth);
    let patch = match Patch::parse(&text) {
        Err(error) if error.message().contains("stereo") || error.message().contains("memory") => {
            return 0;
        }
        other => other.unwrap(),
    };
    let (mut written, mut quick) = (patch.stereo(), started(patch.stereo().optimised(), seed));
    written.start(&mut Setup::new(seed).with_step(step()));
    let (mut dt, mut found, mut audible) = (step(), Block::new(), 0);
    for round in 0..12 {
        match random.below(40) {
            0 => dt = Time::from_ticks(pick(random, &[0, 7350, 16_000, i64::MAX])),
            1 => quick = quick.clone(),
            _ => {}
        }
        let lens = [1, random.below(MAX_BLOCK), MAX_BLOCK, MAX_BLOCK];
        let (len, awake) = (
            pick(random, &lens),
            pick(random, &[1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 0.0]),
        );
        let mut input: Block<()> = (0..len)
            .map(|_| random.chance(awake).then_some(()))
            .collect();
        quick.block(dt, &mut input.clone(), &mut found);
        audible += found
            .values()
            .iter()
            .filter(|frame| frame.left.abs() > 1e-3)
            .count();
        let expected = input.drain().map(|input| match input {
            Some(()) => written.step(dt, ()),
            None => written.tail(dt),
        });
        assert!(
            found.drain().map(both_bits).eq(expected.map(both_bits)),
            "seed {seed}, round {round}, dt {dt:?}: {text}"
        );
    }
    audible
}

#[test]
fn optimising_changes_no_bit_of_a_random_patch() {
    let audible: usize = (0..1000).map(check).sum();
    assert!(audible > 500_000, "the cases are mostly silent: {audible}");
}

/// A render optimises, and a trace does not.
fn assert_renders_as_it_steps<F: AudioFrame>(wire: Wire![() => F]) {
    let rendered = Render::new().seconds(0.1).samples(wire.clone()).unwrap();
    let stepped = wire
        .trace(step(), [(); 4800])
        .into_iter()
        .map_while(both_bits);
    assert!(rendered.len() > 1000);
    assert!(
        rendered
            .into_iter()
            .map(|frame| both_bits(Some(frame)).unwrap())
            .eq(stepped)
    );
}

#[test]
fn wires_written_in_rust_keep_their_bits() {
    let voice = |hz: f64| saw(hz) >> lowpass(sine(20.0) * 800.0 + 1200.0, 2.0) >> decay(0.08);
    let chord = || sum([110.0, 165.0, 220.0].map(voice));
    assert_renders_as_it_steps(chord());
    assert_renders_as_it_steps(chord().map(f32::tanh).boxed() + noise() * 0.1);
    assert_renders_as_it_steps((chord().boxed() >> once()).hold(0.0));
    assert_renders_as_it_steps(
        (chord() >> pan(0.3))
            * Stereo {
                left: 0.5,
                right: -2.0,
            }
            - time(),
    );
    assert_renders_as_it_steps(
        constant(0.25_f64) * operator(90.0, 0.0, 1.0) + operator(99.0, 0.0, 1.0),
    );
    let late = |wait: f64| (constant(0.0) >> lasting(wait)).then(noise() >> decay(0.02));
    assert_renders_as_it_steps(mix([0.05, 0.01, 0.0, 0.011, 0.07].map(late)));
}

#[test]
fn a_tail_with_gaps_in_it_is_not_taken_for_an_end() {
    let ringing =
        "sine(440) >> lasting(0.001) >> (echo(0.002, 0.95) >> chance(0.99)).then(identity())";
    let text = format!("((sine(9) >> lasting(0.01)).then({ringing})).or(0) * 0.5 * 0.5");
    assert_renders_as_it_steps(Patch::parse(&text).unwrap().mono());
}

#[test]
fn a_wire_that_has_been_stepped_is_not_taken_for_its_twin() {
    let mut ahead = sine(100.0);
    for _ in 0..240 {
        ahead.step(step(), ());
    }
    // Half a cycle apart, they cancel.
    assert!(
        Render::new()
            .seconds(0.1)
            .measure(ahead + sine(100.0))
            .unwrap()
            .peak()
            < 1e-5
    );
}

#[test]
fn code_within_code_fits_a_small_stack() {
    let nested =
        |open: &str, close: &str| format!("{}noise(){}", open.repeat(40), close.repeat(40));
    let patches = [
        nested("(sine(1) + saw(2) * 2 + noise() + ", ").hold(0)"),
        nested("(0 >> lasting(0.001)).then(sine(1) + ", ")"),
        nested("operator(9, 0, 1) + operator(9, ", ", 1)"),
    ];
    let frames = |text: String| {
        let sound = Patch::parse(&text).unwrap().mono();
        Render::new().seconds(0.1).measure(sound).unwrap().frames()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let lengths = thread
        .spawn(move || patches.map(frames))
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(lengths, [4800; 3]);
}

#[test]
fn it_is_still_described_as_it_was_written() {
    let piece = Preset::named("night_drive").unwrap().patch().stereo();
    assert_eq!(
        format!("{:?}", piece.clone().optimised()),
        format!("{piece:?}")
    );
}

/// A tone that counts the samples that it makes.
fn counted(hz: f64, count: &Arc<AtomicUsize>) -> BoxWire<(), f32> {
    let count = count.clone();
    let counting = move |sample| {
        count.fetch_add(1, Relaxed);
        sample
    };
    sine(hz).map(counting).boxed()
}

#[test]
fn a_mix_works_only_on_what_is_sounding() {
    for wait in [0.0, 0.01] {
        let count = Arc::default();
        let term = |index| {
            let sound = (counted(440.0, &count) >> lasting(0.01))
                .then(noise() >> decay(0.001))
                .boxed();
            let silence = constant(0.0) >> lasting(wait * f64::from(index));
            if wait > 0.0 {
                silence.then(sound).boxed()
            } else {
                sound.boxed()
            }
        };
        let whole = mix((0..100).map(term)).mix(sine(50.0) >> lasting(2.0));
        assert_eq!(Render::new().measure(whole).unwrap().frames(), 96_000);
        // A sound is found to have ended within a block.
        assert!((48_000..=100 * (480 + MAX_BLOCK)).contains(&count.load(Relaxed)));
    }
}

#[test]
fn a_note_that_is_always_the_same_is_made_once() {
    let made = |hiss: Option<f64>| {
        let count = Arc::default();
        let tune = pattern(600.0, 1.0, &"C4*20".parse().unwrap(), |hz, _| match hiss {
            Some(level) => ((counted(hz, &count) + noise() * level) >> decay(0.05)).boxed(),
            None => (counted(hz, &count) >> decay(0.05)).boxed(),
        });
        Render::new().measure(tune).unwrap();
        count.load(Relaxed) / 2400
    };
    assert_eq!(made(None), 1);
    assert!(made(Some(0.1)) >= 20);
}

#[test]
fn an_optimised_patch_allocates_nothing_as_it_runs_or_restarts() {
    let chosen = [
        // Only one of its tones has a lane.
        "pattern(9000, 1, \"(A4 A3)*9\", |hz| (operator(hz, 0, (440 - hz) / 220) >> lasting(0.2)) + noise())",
        // Its two copies have more lanes between them than may run side by side.
        "sum((1..=600).map(|k| operator(k, 0, 1)))",
    ];
    let random = (0..300).map(|seed| any_patch(&mut Random::new(seed), 2));
    for (seed, text) in (0..).zip(random.chain(chosen.map(String::from))) {
        let text = format!("(({text}) >> lasting(0.02)).forever()");
        let Ok(patch) = Patch::parse(&text) else {
            continue;
        };
        let mut runner = started(patch.stereo().optimised(), seed);
        let counted = allocation_counter::measure(|| {
            for _ in 0..12 {
                runner.block(step(), &mut Block::repeat((), MAX_BLOCK), &mut Block::new());
            }
        });
        assert_eq!(
            (counted.count_total, counted.count_current),
            (0, 0),
            "{text}"
        );
    }
}

#[test]
fn a_knob_glides_in_a_line_whatever_the_callbacks_size() {
    let texts = [
        "knob(0)",
        "1 >> lasting(1) >> clip(knob(0))",
        "0.5 >> adsr(1 >> lasting(1), 0, 0, 1, 0) >> clip(knob(0))",
        // These cannot tell where in a block they are.
        "(0 >> lasting(0.001)).then(knob(0))",
        "pattern(6000, 1, \"x*9\", |hz, length| knob(0) >> lasting(length))",
    ];
    for text in texts {
        let run = |sound: &Sound, size: usize| {
            let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 1);
            let voice = mixer.play(sound, Time::ZERO, Levels::default(), 0);
            mixer.set(voice, step() * 100, Levels::default().with_knobs([0.4; 4]));
            let mut frames = [Stereo::default(); 700];
            frames.chunks_mut(size).for_each(|part| engine.fill(part));
            frames
        };
        let sound = Patch::parse(text).unwrap().sound();
        assert_eq!(run(&sound, 700), run(&sound, 1), "{text}");

        // The same line with no knob, through the same master. It takes 10 ms.
        let line = constant(())
            >> time().map(|time| ((time * 48_000.0 - 100.0) / 480.0).clamp(0.0, 1.0) as f32 * 0.4);
        let (found, expected) = (run(&sound, 700), run(&Sound::new(line), 700));
        let is_near =
            |(found, expected): (&Stereo, Stereo)| (found.left - expected.left).abs() < 1e-5;
        assert!(found.iter().zip(expected).all(is_near), "{text}");
    }
}

#[test]
fn a_seek_starts_from_a_snapshot_and_gives_the_same_bits() {
    let count = Arc::default();
    let tune = pattern(200.0, 1.0, &"(C4 E4 G4)*9".parse().unwrap(), |hz, _| {
        saw(hz) >> decay(0.5)
    });
    let piece = ((tune + counted(50.0, &count)) * 0.2) >> echo(0.1, 0.5);
    let whole = Render::new().seconds(8.0).samples(piece.clone()).unwrap();
    let music = Music::new(Sound::new(piece));
    for (seconds, most_made) in [(7, 7.1), (5, 1.1), (3, 1.1), (1, 1.1)] {
        count.store(0, Relaxed);
        let (mut tap, mut frames) = (
            Tap::new(&music, Time::from_secs(seconds as f64)),
            Vec::new(),
        );
        while frames.is_empty() {
            tap.read(&mut frames);
        }
        // A tap starts 64 frames early, for the resampler.
        let expected = whole[seconds * 48_000 - 64..]
            .iter()
            .map(|sample| sample.to_stereo());
        assert!(frames.iter().copied().eq(expected.take(frames.len())));
        assert!(
            count.load(Relaxed) as f64 <= most_made * 48_000.0,
            "{seconds}"
        );
    }
}
