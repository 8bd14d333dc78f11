use wirework_synth::Render;

use crate::measure::*;

#[test]
fn fades_are_straight_lines_of_exact_length_at_every_rate() {
    type Case = (&'static str, f64, fn(f64) -> f64);
    let cases: [Case; 7] = [
        ("attack_decay(0.1, 0.4)", 0.5, |t| {
            (t / 0.1).min((0.5 - t) / 0.4)
        }),
        ("attack_decay(0, 0.4)", 0.4, |t| 1.0 - t / 0.4),
        ("attack_decay(0.2, 0)", 0.2, |t| t / 0.2),
        ("fade_in(0.2)", 1.0, |t| (t / 0.2).min(1.0)),
        ("fade_out(0.3, 0.2)", 0.5, |t| ((0.5 - t) / 0.2).min(1.0)),
        ("adsr(1 >> lasting(0.5), 0.1, 0.2, 0.4, 0.2)", 0.7, |t| {
            (t / 0.1)
                .min((1.3 - 3.0 * t).max(0.4))
                .min(if t > 0.5 { 1.4 - 2.0 * t } else { 1.0 })
        }),
        ("adsr(1 >> lasting(0.5), 0, 0, 0.4, 0)", 0.5, |_| 0.4),
    ];
    for (envelope, length, gain) in cases {
        for rate in RATES {
            let gains = at(rate)
                .seconds(1.0)
                .samples(parsed(&format!("1 >> {envelope}")))
                .unwrap();
            assert_eq!(
                gains.len() as f64,
                (length * f64::from(rate)).round(),
                "{envelope}"
            );
            assert_close(&gains, |index| gain(index as f64 / f64::from(rate)), 1e-6);
        }
    }
    assert_eq!(second(parsed("1 >> attack_decay(0, 0)")), []);
}

#[test]
fn a_retrigger_goes_on_from_the_present_level() {
    let gains = second(parsed("1 >> adsr(square(7), 0.05, 0.1, 0.5, 0.2)"));
    // No stage is steeper than the attack from silence.
    assert!(
        gains
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() <= 1.001 / (0.05 * 48_000.0))
    );
    assert!(gains.len() == 48_000 && gains[4800..].iter().all(|&gain| gain > 0.5));
}

#[test]
fn a_gate_that_never_opens_is_exact_silence() {
    for gate in ["0", "never()", "sine(3) - 2"] {
        assert_eq!(
            second(parsed(&format!("noise() >> adsr({gate}, 0, 0, 1, 1)"))),
            [0.0; 48_000]
        );
    }
}

#[test]
fn sweeps_follow_their_curves_and_stay() {
    let progress = |index: usize| (index as f64 / 24_000.0).min(1.0);
    assert_close(
        &second(parsed("linear_sweep(-3, 5, 0.5)")),
        |index| -3.0 + 8.0 * progress(index),
        1e-5,
    );
    assert_close(
        &second(parsed("exp_sweep(8, 0.25, 0.5)")),
        |index| 8.0 / 32_f64.powf(progress(index)),
        1e-5,
    );
    assert_eq!(
        second(parsed("exp_sweep(1, 0, 0.5)")),
        second(parsed("linear_sweep(1, 0, 0.5)"))
    );
    assert_eq!(
        Render::new()
            .seconds(0.001)
            .samples(parsed("exp_sweep(1, 2, 0)"))
            .unwrap(),
        [2.0; 48]
    );
}
