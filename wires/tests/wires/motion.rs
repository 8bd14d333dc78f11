//! Paths against their closed forms, at several step rates.

use std::f64::consts::TAU;

use wirework::prelude::*;

fn follows(wire: Wire![() => f64], exact: impl Fn(f64) -> f64) {
    for rate in [1, 7, 30, 120, 48_000] {
        let path = wire
            .clone()
            .trace(Time::from_rate(rate).unwrap(), vec![(); 3 * rate as usize]);
        for (step, at) in path.into_iter().enumerate() {
            let expected = exact((step + 1) as f64 / f64::from(rate));
            assert!(
                (at.unwrap() - expected).abs() < 1e-7,
                "{at:?}, not {expected}, at {rate} Hz in\n{wire:?}"
            );
        }
    }
}

#[test]
fn drag_approaches_its_top_speed() {
    let thrown = |rate| {
        constant(6.0)
            >> drag(
                Body {
                    at: 1.0,
                    velocity: -4.0,
                },
                rate,
            )
    };
    follows(thrown(2.0).map(|body| body.velocity), |t| {
        3.0 - 7.0 * (-2.0 * t).exp()
    });
    follows(thrown(2.0).map(|body| body.at), |t| {
        1.0 + 3.0 * t - 3.5 * (1.0 - (-2.0 * t).exp())
    });
    follows(thrown(0.0).map(|body| body.at), |t| {
        1.0 - 4.0 * t + 3.0 * t * t
    });
}

#[test]
fn springs_swing_settle_or_creep() {
    let released = |damping| constant(0.0) >> spring(1.0, 1.0 / TAU, damping);
    follows(released(0.0), f64::cos);
    follows(released(0.6), |t| {
        (-0.6 * t).exp() * ((0.8 * t).cos() + 0.75 * (0.8 * t).sin())
    });
    follows(released(1.0), |t| (1.0 + t) * (-t).exp());
    follows(released(1.25), |t| {
        (4.0 * (-0.5 * t).exp() - (-2.0 * t).exp()) / 3.0
    });
}

#[test]
fn smoothing_halves_the_gap() {
    let mut started = smooth(0.5);
    started.step(Time::ZERO, 8.0);
    follows(constant(0.0) >> started, |t| 8.0 * 0.25_f64.powf(t));
}

#[test]
fn wrapping_and_bouncing_fold_a_straight_line() {
    follows((time() * -7.0) >> bounce(-1.0, 1.0), |t| {
        (-7.0 * t * TAU / 4.0).sin().asin() * 4.0 / TAU
    });
    let wrapped =
        wrap(vec2(0.0, -5.0), vec2(10.0, 5.0)).trace(1.0, [vec2(-32.0, 6.0), vec2(-1e-9, 5.0)]);
    assert_eq!(wrapped, [vec2(8.0, -4.0), vec2(0.0, -5.0)].map(Some));
}

#[test]
fn a_derivative_undoes_an_integral_and_survives_a_step_of_no_time() {
    let mut speed = Runner::new(integral(Vec2::ZERO) >> derivative());
    let speeds = [(1.0, 1.0), (0.5, 4.0), (0.0, 9.0), (0.25, -8.0)]
        .map(|(dt, x)| speed.step(Time::from_secs(dt), Vec2::X * x));
    assert_eq!(speeds, [0.0, 4.0, 4.0, -8.0].map(|x| Some(Vec2::X * x)));
}

#[test]
fn the_longest_step_arrives() {
    for damping in [0.1, 1.0, 5.0] {
        assert_eq!(
            spring(0.0, 2.0, damping).trace(Time::MAX, [3.0]),
            [Some(3.0)]
        );
    }
    assert_eq!(smooth(1.0).trace(Time::MAX, [0.0, 3.0])[1], Some(3.0));
    let speed = drag(Body::at(0.0), 2.0).trace(Time::MAX, [6.0_f64])[0]
        .unwrap()
        .velocity;
    assert!((speed - 3.0).abs() < 1e-9);
}

#[test]
fn a_box_may_be_flat() {
    let (min, max) = (vec2(0.0, 550.0), vec2(800.0, 550.0));
    assert_eq!(
        bounce(min, max).trace(1.0, [vec2(900.0, 7.0)]),
        [Some(vec2(700.0, 550.0))]
    );
    assert_eq!(
        wrap(min, max).trace(1.0, [vec2(900.0, 7.0)]),
        [Some(vec2(100.0, 550.0))]
    );
}
