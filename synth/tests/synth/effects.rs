use std::f64::consts::{FRAC_PI_4, TAU};

use wirework::prelude::*;
use wirework_synth::prelude::*;

use crate::measure::*;

fn stereo(text: &str) -> [Vec<f32>; 2] {
    let frames = Render::new()
        .samples(Patch::parse(text).unwrap().stereo())
        .unwrap();
    [
        frames.iter().map(|frame| frame.left).collect(),
        frames.iter().map(|frame| frame.right).collect(),
    ]
}

#[test]
fn an_echo_rings_out_through_its_silences_and_then_ends() {
    let [rung, _] = stereo("1 >> once() >> echo(0.25, -0.5)");
    assert_close(
        &rung,
        |index| {
            if index % 12_000 == 0 {
                (-0.5_f64).powi(index as i32 / 12_000)
            } else {
                0.0
            }
        },
        0.0,
    );
    // The 17th repeat is the first under -100 dB.
    assert_eq!(rung.len() / 12_000, 17);
    let [twice, _] = stereo("1 >> once() >> echo(0.25, 0.5) >> echo(0.125, 0.5) * 2");
    assert_eq!([twice[6000], twice[12_000]], [1.0, 1.5]);
}

#[test]
fn an_echo_that_was_not_told_its_step_finds_room() {
    let mut runner = Runner::new(constant(1.0) >> once() >> echo::<f32>(0.5, 0.5));
    let steps: Vec<_> = (0..=48_000)
        .filter_map(|_| runner.step(Time::from_rate(96_000).unwrap(), ()))
        .collect();
    assert_eq!(
        steps.iter().rposition(|&sample| sample != 0.0),
        Some(48_000)
    );
}

#[test]
fn a_dying_tail_never_reaches_denormals() {
    for effect in [
        "echo(0.001, 0.6)",
        "flanger(2, 1, 0.6)",
        "reverb(1, 0.05, 1)",
        "dc_block()",
    ] {
        let [left, _] = stereo(&format!("(1 >> once()).or(0) >> {effect} >> lasting(3)"));
        assert!(
            left.iter().all(|sample| !sample.is_subnormal()) && peak(&left[96_000..]) == 0.0,
            "{effect}"
        );
    }
}

#[test]
fn chorus_and_flanger_read_a_wavering_delay() {
    // On a ramp of the time, half the sound and half its copy give the time less half the delay.
    let cases = [
        ("chorus(2, 0.5)", 0.02, 0.0025, [0.0, 0.25]),
        (
            "pan(0) * 1.41421356 >> flanger(2, 1, 0)",
            0.003,
            0.0025,
            [0.0, 0.25],
        ),
    ];
    for (effect, centre, swing, leads) in cases {
        for (side, lead) in stereo(&format!("time() >> {effect} >> lasting(1)"))
            .iter()
            .zip(leads)
        {
            let now = |index: usize| (index + 2401) as f64 / 48_000.0;
            assert_close(
                &side[2400..],
                |index| {
                    now(index) - (centre + swing * (TAU * (2.0 * now(index) + lead)).sin()) / 2.0
                },
                2e-6,
            );
        }
    }
}

#[test]
fn a_room_dies_away_as_told_and_is_dense_wide_and_level() {
    for (size, decay) in [(5, 0.6), (15, 2.0), (40, 4.0)] {
        let [left, right] = stereo(&format!(
            "noise() >> lasting(0.1) >> reverb({size}, {decay}, 1) >> lowpass(500, 0.7)"
        ));
        let part = |side: &[f32], from: f64| {
            side[(from * decay * 48_000.0) as usize..][..(decay * 9600.0) as usize].to_vec()
        };
        let fallen = decibels(rms(&part(&left, 0.8)) / rms(&part(&left, 0.3)));
        assert!((fallen + 30.0).abs() < 3.0, "{size} m: {fallen} dB");

        let (left, right) = (part(&left, 0.3), part(&right, 0.3));
        let products: Vec<_> = left
            .iter()
            .zip(&right)
            .map(|(left, right)| left * right)
            .collect();
        assert!(
            (mean(&products) / rms(&left) / rms(&right)).abs() < 0.3,
            "{size} m"
        );

        // Separate echoes would make the peak far higher than that of noise.
        let [click, _] = stereo(&format!("1 >> once() >> reverb({size}, {decay}, 1)"));
        let late = &part(&click, 0.3)[..4800];
        assert!(f64::from(peak(late)) / rms(late) < 7.0, "{size} m");

        let [wet, _] = stereo(&format!(
            "pink_noise() >> reverb({size}, {decay}, 1) >> lasting(4)"
        ));
        assert!(
            (0.1..0.3).contains(&rms(&wet[96_000..])),
            "{size} m: {}",
            rms(&wet[96_000..])
        );
    }
    assert_eq!(
        stereo("noise() >> reverb(9, 1, 0) >> lasting(1)")[1],
        second(noise())
    );
}

#[test]
fn pan_keeps_the_power_and_width_scales_the_difference() {
    let angle = |index: usize| (index + 1) as f64 / 48_000.0 * 2.0 * FRAC_PI_4;
    let [left, right] = stereo("1 >> pan(time() * 2 - 1) >> lasting(1)");
    assert_close(&left, |index| angle(index).cos(), 1e-6);
    assert_close(&right, |index| angle(index).sin(), 1e-6);
    let [left, right] = stereo("(1 >> pan(-1)) + 0.25 >> width(2) >> once()");
    assert_close(&[left[0], right[0]], |side| [1.75, -0.25][side], 1e-6);
}

#[test]
fn saturation_is_tanh() {
    assert_close(
        &second(parsed("time() * 4 - 2 >> saturate(3)")),
        |index| ((index + 1) as f64 / 4000.0 - 6.0).tanh(),
        1e-6,
    );
}

#[test]
fn the_dc_blocker_is_3_db_down_at_10_hz() {
    let samples = Render::new()
        .seconds(2.0)
        .samples(parsed("sine(10) + sine(1000) + 3 >> dc_block()"))
        .unwrap();
    let found = amplitudes(&samples[48_000..]);
    assert!(
        found[0] < 1e-3
            && (found[10] - 0.5_f64.sqrt()).abs() < 0.01
            && (found[1000] - 1.0).abs() < 0.01
    );
}

#[test]
fn a_compressor_follows_its_ratio_and_its_times() {
    let levels = second(parsed(
        "(1 >> lasting(0.5)).then(0.01) >> compress(-20, 4, 0.01, 0.1)",
    ));
    let gain = |index: usize, input: f64| decibels(f64::from(levels[index]) / input);
    let left = (-1.0_f64).exp();
    assert!(
        (gain(479, 1.0) + 15.0 * (1.0 - left)).abs() < 0.05
            && (gain(23_000, 1.0) + 15.0).abs() < 0.01
    );
    // The release runs through the attack, which lengthens it by a ninth.
    assert!((gain(28_800, 0.01) + 15.0 * left * 10.0 / 9.0).abs() < 0.05);
}

#[test]
fn a_limiter_never_passes_its_level_and_leaves_a_quiet_sound_alone() {
    assert_eq!(
        peak(&second(parsed("noise() * sine(3) * 50 >> limit(0.5)"))),
        0.5
    );
    assert_eq!(second(noise() >> limit(1.0)), second(noise()));
}
