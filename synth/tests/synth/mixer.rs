use wirework::prelude::*;
use wirework_synth::mixer::{Engine, Levels, Mixer, Sound, knob};
use wirework_synth::prelude::*;

use crate::measure::*;

fn frame(index: i64) -> Time {
    SampleRate::default().step() * index
}

fn mixer(voices: usize) -> (Mixer, Engine) {
    Mixer::new(SampleRate::default(), voices)
}

fn gain(gain: f32) -> Levels {
    Levels::default().with_gain(gain)
}

fn stereo(engine: &mut Engine, len: usize) -> Vec<Stereo> {
    let mut frames = vec![Stereo::default(); len];
    engine.fill(&mut frames);
    frames
}

fn left(engine: &mut Engine, len: usize) -> Vec<f32> {
    stereo(engine, len).iter().map(|frame| frame.left).collect()
}

fn largest_jump(samples: &[f32]) -> f32 {
    peak(
        &samples
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect::<Vec<_>>(),
    )
}

#[test]
fn cues_start_on_their_frames_whatever_the_callbacks_size() {
    let run = |sizes: &[usize]| {
        let (mut mixer, mut engine) = mixer(8);
        for at in [1000, 1, 129, 127] {
            mixer.play(
                &Sound::new(once() >> constant(0.5)),
                frame(at),
                gain(1.0),
                0,
            );
        }
        let hum = mixer.play(
            &Sound::new(saw(knob(0)) * noise()),
            frame(1500),
            gain(3.0),
            5,
        );
        mixer.set(
            hum,
            frame(2001),
            Levels::default()
                .with_gain(2.0)
                .with_pan(0.5)
                .with_knobs([900.0; 4]),
        );
        mixer.stop(hum, frame(4003));
        sizes
            .iter()
            .flat_map(|&len| left(&mut engine, len))
            .collect::<Vec<_>>()
    };
    let offline = run(&[5073]);
    assert!(
        (0..1500)
            .filter(|&at| offline[at] > 0.4)
            .eq([1, 127, 129, 1000])
    );
    assert!(peak(&offline[3000..4000]) > 0.5);
    assert_eq!(run(&[1, 242, 4095, 735]), offline);
    assert_eq!(run(&[1; 5073]), offline);
}

#[test]
fn gain_and_pan_keep_the_power() {
    for (pan, expected) in [(-1.0, [2.0, 0.0]), (0.0, [1.0, 1.0]), (0.5, [0.5, 1.5])] {
        let (mut mixer, mut engine) = mixer(1);
        mixer.play(
            &Sound::new(constant(0.5)),
            Time::ZERO,
            gain(0.5).with_pan(pan),
            0,
        );
        let Stereo { left, right } = stereo(&mut engine, 1)[0];
        assert_close(
            &[left, right].map(|sample| (sample / 0.25).powi(2)),
            |side| expected[side],
            1e-6,
        );
    }
}

#[test]
fn changes_stops_and_steals_do_not_click() {
    let (mut mixer, mut engine) = mixer(1);
    let tone = Sound::new(sine(100.0) * knob(0));
    let loud = |knob| gain(1.0).with_knobs([knob; 4]);
    let first = mixer.play(&tone, Time::ZERO, loud(0.1), 0);
    // Each order falls on a peak of the tone.
    mixer.set(first, frame(600), loud(0.9));
    let second = mixer.play(&tone, frame(2520), loud(0.5), 0);
    mixer.stop(second, frame(4560));
    let samples = left(&mut engine, 9600);
    assert!(
        peak(&samples[1200..2400]) > 0.85
            && peak(&samples[3400..4400]) < 0.56
            && peak(&samples[9000..]) < 0.001
    );
    // The tone alone moves by up to 0.012 a sample.
    assert!(largest_jump(&samples) < 0.02);
    assert_eq!((mixer.stolen(), mixer.dropped(), mixer.active()), (1, 0, 0));
}

#[test]
fn a_stop_cancels_a_sound_that_has_not_begun() {
    let (mut mixer, mut engine) = mixer(1);
    let voice = mixer.play(&Sound::new(noise()), frame(100), gain(1.0), 0);
    mixer.stop(voice, frame(50));
    assert_eq!((peak(&left(&mut engine, 200)), mixer.active()), (0.0, 0));
}

#[test]
fn offsets_are_blocked_and_loud_sums_are_limited_without_distortion() {
    let (mut mixer, mut engine) = mixer(8);
    mixer.play(
        &Sound::new((sine(443.0) * 20.0 + 5.0) >> lasting(2.0)),
        Time::ZERO,
        gain(1.0),
        0,
    );
    mixer.play(&Sound::new(sine(443.0) * 0.5), Time::ZERO, gain(1.0), 0);
    let samples = left(&mut engine, 4 * 48_000);
    let loud = &samples[48_000..96_000];
    assert!(peak(&samples) < 1.0 && peak(loud) > 0.95 && mean(loud).abs() < 1e-3);
    let harmonics = amplitudes(loud);
    assert!(decibels(harmonics[886].max(harmonics[1329]) / harmonics[443]) < -60.0);
    assert!((peak(&samples[180_000..]) - 0.5).abs() < 0.005);
}

#[test]
fn a_voice_that_gives_nan_is_silenced_alone() {
    let run = |with_fault: bool| {
        let (mut mixer, mut engine) = mixer(8);
        mixer.play(&Sound::new(sine(440.0)), Time::ZERO, gain(0.5), 0);
        if with_fault {
            mixer.play(
                &Sound::new(parsed("(0 >> lasting(0.01)).then(0 / 0)")),
                Time::ZERO,
                gain(1.0),
                0,
            );
            mixer.play(&Sound::new(noise()), Time::ZERO, gain(f32::INFINITY), 0);
            mixer.play(&Sound::new(constant(1e20_f32)), Time::ZERO, gain(1.0), 0);
        }
        (left(&mut engine, 2000), mixer.active())
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn a_change_of_rate_keeps_pitch_and_place() {
    let (mut mixer, mut engine) = mixer(1);
    mixer.play(
        &Sound::new((sine(443.0) * 0.5) >> lasting(2.0)),
        Time::ZERO,
        gain(1.0),
        0,
    );
    left(&mut engine, 48_000);
    engine.set_rate(SampleRate::new(44_100).unwrap());
    assert!((amplitudes(&left(&mut engine, 44_100))[443] - 0.5).abs() < 1e-3);
    assert_eq!((mixer.now(), mixer.active()), (Time::from_secs(2.0), 1));
    left(&mut engine, 1);
    assert_eq!(mixer.active(), 0);
}

#[test]
fn a_flood_keeps_sounding_is_counted_and_never_touches_the_heap() {
    let (mut mixer, mut engine) = mixer(16);
    let blip = Sound::new(parsed(
        "(noise() >> lowpass(time() * 1e5, 1) >> decay(0.01)).forever() >> lasting(0.05)",
    ));
    let mut frames = [Stereo::default(); 480];
    for callback in 0..100 {
        for cue in 0..50 {
            let voice = mixer.play(
                &blip,
                frame(callback * 480 + cue * 9),
                gain(0.2),
                cue as u64,
            );
            if cue % 10 == 0 {
                mixer.stop(voice, frame(callback * 480 + 200));
            }
        }
        // The count of what is held goes below zero on a free.
        let counted = allocation_counter::measure(|| engine.fill(&mut frames));
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
        assert!(frames.iter().any(|frame| frame.left.abs() > 0.01));
    }
    assert!(
        mixer.dropped() > 1000 && mixer.stolen() > 1000 && mixer.dropped() + mixer.stolen() < 5000
    );
}

#[test]
fn an_engine_that_is_not_running_costs_bounded_memory() {
    let (mut mixer, _engine) = mixer(16);
    let hiss = Sound::new(noise());
    (0..10_000).for_each(|_| _ = mixer.play(&hiss, Time::ZERO, gain(1.0), 0));
    assert!(mixer.active() <= 4096 && mixer.active() as u64 + mixer.dropped() == 10_000);
}
