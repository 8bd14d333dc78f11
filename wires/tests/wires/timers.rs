//! Timers whose length is a wire, and those that say when they fell.

use wirework::prelude::*;

#[test]
fn with_a_steady_length_the_varying_timers_are_the_plain_ones() {
    for (length, dt) in [
        (1.0, 0.25),
        (1.0, 0.3),
        (0.2, 0.5),
        (0.0, 0.5),
        (-1.0, 0.5),
        (1.0, 0.0),
    ] {
        let (steps, steady) = ([(); 20], || constant(length));
        assert_eq!(
            after_varying(steady()).trace(dt, steps),
            after(length).trace(dt, steps)
        );
        assert_eq!(
            lasting_varying(steady()).trace(dt, steps),
            lasting(length).trace(dt, steps)
        );
        assert_eq!(
            periodically_varying(steady()).trace(dt, steps),
            periodically(length).trace(dt, steps)
        );
    }
}

#[test]
fn deadlines_fall_at_the_same_times_at_any_step_rate() {
    let period = Time::from_secs(0.07);
    for fps in [1, 7, 60, 1000] {
        let mut timers = Runner::new(multicast((
            deadline(1.234).optional(),
            deadlines(period).optional(),
        )));
        let (mut now, mut once, mut each) = (Time::ZERO, Vec::new(), Vec::new());
        for dt in Time::frames(fps).take(2 * fps as usize) {
            let (one, many) = timers.step(dt, ()).unwrap();
            once.extend(one.map(|time| now + time));
            each.extend(many.into_iter().flatten().map(|time| now + time));
            now += dt;
        }
        assert_eq!(once, [Time::from_secs(1.234)]);
        assert_eq!(each, Vec::from_iter((1..=28).map(|count| period * count)));
    }
}
