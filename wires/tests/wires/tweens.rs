use wirework::prelude::*;

#[test]
fn time_left_over_goes_into_the_next_stage() {
    let stairs = (1..=100).fold(Tween::from(0.0), |tween, stage| {
        tween.to(f64::from(stage), 0.01, Ease::Linear)
    });
    let climbed: Vec<_> = stairs
        .clone()
        .play()
        .trace(0.016, [(); 70])
        .into_iter()
        .flatten()
        .collect();
    assert_eq!((climbed[0], climbed.len(), climbed[62]), (1.6, 63, 100.0));
    assert_eq!(stairs.play().trace(1.0, [(); 2]), [Some(100.0), None]);
}

#[test]
fn loops_keep_to_the_beat() {
    // After 70,000 steps of 16 ms, exactly 3,200 loops of 350 ms have passed.
    let ramp = Tween::from(0.0)
        .to(350.0, 0.35, Ease::Linear)
        .looped()
        .map(f64::round);
    assert_eq!(
        ramp.trace(0.016, vec![(); 70_001])[69_998..],
        [334.0, 0.0, 16.0].map(Some)
    );
    let beats = (cycle([('a', 0.1), ('b', 0.25)]) >> changed()).count();
    assert_eq!(beats.trace(0.016, vec![(); 70_000]).pop(), Some(Some(6400)));
}

#[test]
fn no_length_is_no_trouble() {
    let jump = Tween::from(1.0).to(2.0, 0.0, Ease::Linear);
    assert_eq!(jump.clone().play().trace(0.0, [(); 2]), [Some(2.0), None]);
    assert_eq!(jump.looped().trace(Time::MAX, [(); 2]), [Some(2.0); 2]);
    assert_eq!(cycle([('a', 0.0)]).trace(1.0, [(); 2]), [None; 2]);
    assert_eq!(sequence(Vec::<(char, f64)>::new()).trace(1.0, [()]), [None]);
}

/// The middles of Penner's curves, from their published formulas.
const CURVES: [(Curve, f64); 10] = [
    (Curve::Sine, 0.292_893),
    (Curve::Quad, 0.25),
    (Curve::Cubic, 0.125),
    (Curve::Quart, 0.0625),
    (Curve::Quint, 0.031_25),
    (Curve::Expo, 0.031_25),
    (Curve::Circ, 0.133_975),
    (Curve::Back, -0.087_698),
    (Curve::Elastic, -0.015_625),
    (Curve::Bounce, 0.234_375),
];

#[test]
fn curves_have_their_usual_shapes_and_exact_ends() {
    for (curve, middle) in CURVES {
        let found = [
            Ease::In(curve).at(0.5),
            1.0 - Ease::Out(curve).at(0.5),
            2.0 * Ease::InOut(curve).at(0.25),
        ];
        assert!(
            found.iter().all(|found| (found - middle).abs() < 1e-6),
            "{curve:?}: {found:?}"
        );
        for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
            assert_eq!(
                [-1.0, 0.0, 1.0, 2.0].map(|x| ease.at(x)),
                [0.0, 0.0, 1.0, 1.0]
            );
        }
    }
}

#[test]
fn a_reversed_tween_retraces_its_path() {
    for (curve, _) in CURVES {
        let there = Tween::from(vec2(1.0, 2.0))
            .to(Vec2::ZERO, 1.0, Ease::In(curve))
            .wait(0.5)
            .to(Vec2::X, 1.5, Ease::Out(curve));
        let (back, both) = (there.clone().reversed(), there.clone().there_and_back());
        for tenths in 0..=30 {
            let time = f64::from(tenths) / 10.0;
            for found in [back.at(3.0 - time), both.at(time), both.at(6.0 - time)] {
                assert!(
                    found.abs_diff_eq(there.at(time), 1e-5),
                    "{curve:?} at {time}"
                );
            }
        }
    }
}
