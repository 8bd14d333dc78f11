use std::time::Duration;

use wirework::prelude::*;
use wirework_synth::AudioFrame;
use wirework_synth::prelude::*;

use crate::measure::*;

fn one() -> Wire![() => f32] {
    constant(1.0)
}

#[test]
fn decay_is_a_line_from_one_with_an_exact_length() {
    for rate in RATES {
        let len = rate as usize / 10;
        let forms = [
            decay(0.1),
            decay(Duration::from_millis(100)),
            decay(constant(0.1)),
        ];
        for form in forms {
            let gains = at(rate).samples(one() >> form).unwrap();
            assert_eq!((gains.len(), gains[0]), (len, 1.0));
            assert_close(&gains, |index| 1.0 - index as f64 / len as f64, 2e-7);
        }
    }
}

#[test]
fn half_life_halves() {
    for rate in RATES {
        for form in [half_life(0.05), half_life(constant(0.05))] {
            let gains = at(rate).seconds(1.0).samples(one() >> form).unwrap();
            let halvings: Vec<_> = gains.iter().map(|gain| -gain.log2()).collect();
            assert_eq!(gains[0], 1.0);
            assert_close(
                &halvings,
                |index| index as f64 / f64::from(rate) / 0.05,
                1e-5,
            );
        }
    }
}

#[test]
fn envelopes_of_no_length_work() {
    for duration in ["0", "-1", "constant(0)"] {
        assert_eq!(second(parsed(&format!("1 >> decay({duration})"))), []);
        assert_eq!(
            second(parsed(&format!("1 >> half_life({duration})")))[..3],
            [1.0, 0.0, 0.0]
        );
    }
}

#[test]
fn rate_reduce_keeps_its_rate_whatever_the_sample_rate() {
    for rate in RATES {
        for hz in [500, 3000, 5000] {
            let held = at(rate)
                .seconds(1.0)
                .samples(noise() >> rate_reduce(f64::from(hz)))
                .unwrap();
            let source = at(rate).seconds(1.0).samples(noise()).unwrap();
            let (rate, hz) = (rate as usize, hz as usize);
            assert_close(
                &held,
                |index| source[(index * hz / rate * rate).div_ceil(hz)].into(),
                0.0,
            );
        }
    }
    assert_eq!(second(noise() >> rate_reduce(1e9)), second(noise()));
    assert!(
        second(noise() >> rate_reduce(0.0))
            .windows(2)
            .all(|pair| pair[0] == pair[1])
    );
}

#[test]
fn shapers_follow_moving_parameters() {
    let source = second(noise());
    let level = |index: usize| ((index + 1) as f64 / 48_000.0) as f32;
    let expect = |shaped: Vec<f32>, rule: fn(f32, f32) -> f32| {
        assert_close(
            &shaped,
            |index| rule(source[index], level(index)).into(),
            0.0,
        );
    };
    expect(second(noise() >> clip(time())), |x, level| {
        x.clamp(-level, level)
    });
    expect(second(noise() >> gate(time())), |x, level| {
        if x >= level { x } else { 0.0 }
    });
    expect(second(noise() >> quantize(time())), |x, step| {
        (x / step).floor() * step
    });
    assert_eq!(second(noise() >> quantize(0.0)), source);
}

#[test]
fn a_wire_inhibits_and_sleeps_while_its_parameter_does() {
    let waited =
        (noise() >> lowpass(after(0.25) >> constant(800.0), 2.0) >> decay(0.5)).or(constant(7.0));
    let waited = second(waited);
    assert!(
        waited[..12_000]
            .iter()
            .chain(&waited[36_000..])
            .all(|&sample| sample == 7.0)
    );
    assert!(peak(&waited[12_000..36_000]) < 1.0);
    assert_eq!(
        second(sine(constant(440.0) >> lasting(0.5))),
        second(sine(440.0))[..24_000]
    );
}

#[test]
fn a_stereo_sound_is_processed_as_two_mono_ones() {
    fn effects<F: AudioFrame>() -> Wire![F => F] {
        let filters = lowpass(sine(5.0) * 500.0 + 900.0, 3.0) >> bell(700.0, 1.0, 6.0);
        filters
            >> quantize(0.01)
            >> rate_reduce(9000.0)
            >> gate(-0.5)
            >> clip(0.8)
            >> half_life(0.3)
            >> decay(0.5)
    }
    let both = multicast((saw(110.0), square(333.0))).map(|(left, right)| Stereo { left, right });
    let both = Render::new()
        .samples((both >> effects()).mix(sine(50.0) >> lasting(0.5)))
        .unwrap();
    let alone = |source: BoxWire<(), f32>| second((source >> effects()) + sine(50.0));
    assert_eq!(
        both.iter().map(|frame| frame.left).collect::<Vec<_>>(),
        alone(saw(110.0).boxed())
    );
    assert_eq!(
        both.iter().map(|frame| frame.right).collect::<Vec<_>>(),
        alone(square(333.0).boxed())
    );
}

#[test]
fn mix_lasts_as_long_as_the_longer_sound_and_plus_as_the_shorter() {
    let (short, long) = (sine(440.0) >> decay(0.25), sine(660.0) >> decay(0.5));
    let (added, mixed) = (
        second(short.clone() + long.clone()),
        second(mix([short, long.clone()])),
    );
    assert_eq!(mixed[..12_000], added);
    assert_eq!(mixed[12_000..], second(long)[12_000..]);
}
