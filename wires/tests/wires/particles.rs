use wirework::prelude::*;

#[test]
fn a_moving_emitter_leaves_an_even_line_at_any_step_rate() {
    for dt in [0.02, 0.1] {
        let nozzle = time().map(|now| Some(Nozzle::from(Vec2::X * 1000.0 * now as f32)));
        let mut line = Runner::new(nozzle >> Particles::living(9.0..9.0).emitter(1000.0));
        line.step(Time::ZERO, ());
        let steps = (0..(0.4 / dt) as usize).filter_map(|_| line.step(Time::from_secs(dt), ()));
        let cloud: Vec<_> = steps.last().unwrap().iter().collect();
        assert_eq!(cloud.len(), 400);
        for pair in cloud.windows(2) {
            assert!((pair[1].at.x - pair[0].at.x - 1.0).abs() < 1e-3, "{pair:?}");
            assert!((pair[0].age - pair[1].age - 0.001).abs() < 1e-6, "{pair:?}");
        }
    }
}

#[test]
fn a_burst_has_a_random_count_speed_direction_and_life() {
    let kind = Particles::living(1.0..3.0).speed(5.0..10.0).spread(1.0);
    let (mut counts, mut halfway, mut born) = ([0; 10], 0, 0);
    for seed in 0..200 {
        let mut burst = Runner::seeded(kind.clone().bursts(4..=8), seed);
        let mut step = |dt, nozzle| burst.step(Time::from_secs(dt), nozzle).unwrap();
        let count = step(
            1.0,
            Some(Nozzle {
                angle: 2.0,
                ..Nozzle::default()
            }),
        )
        .len();
        (counts[count], born) = (counts[count] + 1, born + count);
        for particle in step(0.5, None).iter() {
            assert!(
                (2.5..5.0).contains(&particle.at.length())
                    && (1.5..2.5).contains(&particle.at.to_angle())
            );
        }
        halfway += step(1.5, None).len();
        assert!(step(1.0, None).is_empty());
    }
    assert!(
        counts[4..=8].iter().all(|&count| count > 20) && counts[4..=8].iter().sum::<usize>() == 200
    );
    assert!((halfway as f64 / born as f64 - 0.5).abs() < 0.06);
}

#[test]
fn a_particle_falls_fades_and_grows_over_its_life() {
    let growth = Tween::from(2.0).to(6.0, 100.0, Ease::Linear);
    let burst = Particles::living(4.0..4.0)
        .gravity(Vec2::Y * 10.0)
        .size(growth)
        .bursts(1..=1);
    let nozzle = Nozzle {
        velocity: Vec2::X,
        ..Nozzle::default()
    };
    let particle = burst
        .trace(1.0, [Some(nozzle), None])
        .pop()
        .flatten()
        .unwrap()
        .iter()
        .next()
        .unwrap();
    assert_eq!(
        (particle.at, particle.size, particle.color),
        (vec2(1.0, 5.0), 3.0, vec4(1.0, 1.0, 1.0, 0.75))
    );
}

#[test]
fn odd_rates_and_steps_give_only_what_can_be_alive() {
    let count = |rate, dt: Time| {
        Particles::living(1.0..1.0)
            .emitter(rate)
            .trace(dt, [Some(Nozzle::default())])[0]
            .as_ref()
            .unwrap()
            .len()
    };
    assert_eq!(count(100.0, Time::MAX), 100);
    assert_eq!(
        [0.0, -1.0, f64::NAN].map(|rate| count(rate, Time::from_secs(1e6))),
        [0; 3]
    );
}

#[test]
fn a_steady_emitter_allocates_nothing() {
    let mut smoke = Runner::new(Particles::living(1.0..1.0).emitter(500.0));
    let mut run =
        || (0..200).for_each(|_| _ = smoke.step(Time::from_secs(0.01), Some(Nozzle::default())));
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_cloud_that_is_held_stays_as_it_was_and_changes_nothing_after_it() {
    let kind = Particles::living(0.1..0.5)
        .speed(1.0..9.0)
        .gravity(Vec2::Y)
        .drag(1.0);
    let (mut dropping, dt) = (
        Runner::new(kind.clone().emitter(200.0)),
        Time::from_secs(0.02),
    );
    let held = kind.emitter(200.0).trace(dt, [Some(Nozzle::default()); 60]);
    for cloud in held {
        assert_eq!(dropping.step(dt, Some(Nozzle::default())), cloud);
    }
}

#[test]
fn a_size_of_several_stages_is_stretched_over_the_life() {
    let size = Tween::from(0.0)
        .to(4.0, 1.0, Ease::In(Curve::Quad))
        .to(1.0, 1.0, Ease::Linear);
    let burst = Particles::living(4.0..4.0).size(size).bursts(1..=1);
    let sizes = burst.map(|cloud| cloud.iter().map(|particle| particle.size).sum());
    let nozzles = [Some(Nozzle::default()), None, None, None];
    assert_eq!(
        sizes.trace(1.0, nozzles),
        [0.0_f32, 1.0, 4.0, 2.5].map(Some)
    );
}
