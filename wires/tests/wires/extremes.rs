//! Zero, huge and negative times.

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK};

/// Runs a wire by steps and by a block, which must agree.
fn run<T: PartialEq + std::fmt::Debug>(
    wire: Wire![() => T],
    dt: Time,
    steps: usize,
) -> Vec<Option<T>> {
    let mut out = Block::new();
    Runner::new(wire.clone()).block(dt, &mut Block::repeat((), steps), &mut out);
    let stepped = wire.trace(dt, vec![(); steps]);
    assert_eq!(out.drain().collect::<Vec<_>>(), stepped);
    stepped
}

fn pattern(wire: Wire![() => ()], dt: Time) -> String {
    run(wire, dt, 4)
        .iter()
        .map(|step| if step.is_some() { 'x' } else { '.' })
        .collect()
}

const SECOND: Time = Time::from_rate(1).unwrap();

#[test]
fn a_zero_or_negative_step_leaves_clocks_where_they_are() {
    for dt in [Time::ZERO, -SECOND, Time::from_ticks(i64::MIN)] {
        assert_eq!(run(time(), dt, 2), [Some(0.0); 2]);
        assert_eq!(run(delta_time(), dt, 2), [Some(0.0); 2]);
        assert_eq!(run(constant(5.0) >> integral(1.0), dt, 2), [Some(1.0); 2]);
        assert_eq!(pattern(after(1.0), dt), "....");
        assert_eq!(pattern(lasting(1.0), dt), "xxxx");
        assert_eq!(pattern(periodically(1.0), dt), "....");
        assert_eq!(pattern(once().hold_for(1.0), dt), "xxxx");
        assert_eq!(pattern(after_steps(2), dt), "..xx");
    }
}

#[test]
fn a_huge_step_saturates() {
    assert_eq!(run(time(), Time::MAX, 3), [Some(Time::MAX.as_secs()); 3]);
    assert_eq!(
        run(time().time_scaled(1e300), SECOND, 2),
        [Some(Time::MAX.as_secs()); 2]
    );
    assert_eq!(pattern(after(1.0), Time::MAX), ".xxx");
    assert_eq!(pattern(lasting(1.0), Time::MAX), "x...");
    assert_eq!(pattern(lasting(Time::MAX), Time::MAX - SECOND), "xx..");
    assert_eq!(pattern(periodically(1.0), Time::MAX), "xxxx");
    assert_eq!(pattern(once().hold_for(1.0), Time::MAX), "x...");
    assert_eq!(pattern(lasting(1.0).forever(), Time::MAX), "xxxx");
}

#[test]
fn a_zero_negative_or_nan_duration_is_no_time() {
    for duration in [0.0, -1.0, f64::NEG_INFINITY, f64::NAN] {
        for dt in [Time::ZERO, SECOND, Time::MAX] {
            assert_eq!(pattern(after(duration), dt), "xxxx");
            assert_eq!(pattern(lasting(duration), dt), "....");
            assert_eq!(pattern(periodically(duration), dt), "xxxx");
            assert_eq!(pattern(once().hold_for(duration), dt), "x...");
            assert_eq!(pattern(after(duration).rearm(), dt), "xxxx");
            assert_eq!(pattern(lasting(duration).forever().forever(), dt), "....");
            assert_eq!(pattern(after(1.0).time_scaled(duration), dt), "....");
        }
    }
}

#[test]
fn an_infinite_duration_outlasts_any_game() {
    assert_eq!(
        pattern(lasting(f64::INFINITY), Time::from_secs(1e9)),
        "xxxx"
    );
    assert_eq!(Time::from(std::time::Duration::MAX), Time::MAX);
}

#[test]
fn a_loop_whose_copy_inhibits_at_once_tries_a_fresh_one_on_the_next_step() {
    let wire = (when(|x: &i32| *x > 0) * delay(1)).forever();
    assert_eq!(
        wire.trace(1.0, [0, 5, 2, 0, 3]),
        [None, Some(5), Some(10), None, Some(3)]
    );
}

#[test]
fn large_values_do_not_fill_the_stack_in_a_block() {
    let big = time().map(|seconds| [seconds; 4096]) >> identity();
    let last = run(big.map(|values| values[4095]), SECOND, MAX_BLOCK).pop();
    assert_eq!(last, Some(Some(MAX_BLOCK as f64)));
}

#[test]
fn a_rate_must_divide_a_second_of_ticks() {
    assert_eq!(Time::from_rate(48_000), Some(Time::from_ticks(14_700)));
    assert_eq!([0, 11, 44_000].map(Time::from_rate), [None; 3]);
    assert_eq!(Time::frames(0).next(), None);
    assert_eq!(
        Time::frames(11)
            .take(11 * 3600)
            .fold(Time::ZERO, |sum, dt| sum + dt),
        SECOND * 3600
    );
}
