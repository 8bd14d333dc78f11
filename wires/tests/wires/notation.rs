//! Expressions that must compile with no annotations, and what they give.

use std::time::Duration;

use wirework::prelude::*;

#[derive(Clone, Copy)]
pub struct Keys {
    pub fire: bool,
}

impl Keys {
    fn fire_held(&self) -> bool {
        self.fire
    }

    fn fire_released(&self) -> bool {
        !self.fire
    }
}

/// One shot per press, and at most one per cool-down.
pub fn is_shooting() -> Wire![Keys => Keys] {
    let cool_down = multicast((after(0.05), as_soon_as(Keys::fire_released)));
    as_soon_as(Keys::fire_held).rearm_after(cool_down)
}

fn ufo_spawned() -> Wire![() => ()] {
    (after(30.0) >> chance(0.001)).rearm()
}

fn spark(at: Vec2, velocity: Vec2, life: f64) -> Wire![() => Vec2] {
    constant(velocity) >> integral(at) >> lasting(life)
}

#[test]
fn every_ufo_waits_thirty_seconds_and_then_about_a_thousand_steps() {
    let steps = ufo_spawned().trace(1.0 / 120.0, vec![(); 2_000_000]);
    let waits: Vec<_> = steps.split(Option::is_some).map(<[_]>::len).collect();
    let waits = &waits[..waits.len() - 1];
    assert!(waits.iter().all(|&wait| wait >= 3600));
    // The mean of some 430 geometric waits has a standard deviation of 48.
    let mean = waits.iter().sum::<usize>() / waits.len();
    assert!((4400..4800).contains(&mean), "{mean}");
}

#[test]
fn a_spark_flies_and_dies() {
    let path = spark(vec2(1.0, 1.0), vec2(2.0, -4.0), 1.0).trace(0.5, [(); 3]);
    assert_eq!(path, [Some(vec2(2.0, -1.0)), Some(vec2(3.0, -3.0)), None]);
}

#[cfg(not(feature = "inspect"))]
#[test]
fn a_spark_is_no_bigger_than_its_three_fields() {
    assert_eq!(
        size_of_val(&Runner::new(spark(Vec2::ZERO, Vec2::X, 1.0))),
        24
    );
}

#[test]
fn a_guns_state_is_within_three_times_a_timer_and_a_flag() {
    let cool_down = multicast((after(0.05), as_soon_as(|held: &bool| !held)));
    let gun = as_soon_as(|held: &bool| *held).rearm_after(cool_down);
    assert!(size_of_val(&Runner::new(gun)) <= 3 * size_of::<(Time, bool)>());
}

#[test]
fn numbers_and_vectors_mix_in_arithmetic() {
    assert_eq!(
        (constant(Vec2::X) * 2.0).trace(1.0, [()]),
        [Some(vec2(2.0, 0.0))]
    );
    assert_eq!(
        (constant(Vec2::X) * 2.0_f32 + Vec2::Y).trace(1.0, [()]),
        [Some(vec2(2.0, 1.0))]
    );
    assert_eq!(
        (time() * constant(Vec2::Y)).trace(3.0, [()]),
        [Some(vec2(0.0, 3.0))]
    );
    assert_eq!((2.0 * identity()).hold(0.0).trace(1.0, [4.0]), [Some(8.0)]);
    assert_eq!(
        (-time() * 2.0_f32).map(|x| x.abs()).trace(1.0, [()]),
        [Some(2.0)]
    );
    assert_eq!((identity() * time()).trace(2.0, [1.5_f32]), [Some(3.0_f32)]);
    assert_eq!(
        (identity() * 10 + delay(0)).trace(1.0, [1_u32, 2]),
        [Some(10), Some(21)]
    );
}

#[test]
fn durations_are_seconds_durations_or_times() {
    let expected = [Some(()), Some(()), None];
    assert_eq!(lasting(0.2).trace(0.1, [(); 3]), expected);
    assert_eq!(
        lasting(Duration::from_millis(200)).trace(0.1, [(); 3]),
        expected
    );
    assert_eq!(
        lasting(Time::from_ticks(141_120_000)).trace(0.1, [(); 3]),
        expected
    );
}

#[test]
fn multicast_keeps_the_shape_of_its_wires() {
    assert_eq!(
        multicast([delay(1), delay(2)]).trace(1.0, [0]),
        [Some([1, 2])]
    );
    assert_eq!(
        multicast(vec![delay(1), delay(2)]).trace(1.0, [0]),
        [Some(vec![1, 2])]
    );
    assert_eq!(
        multicast((delay(1), time(), once())).trace(1.0, [0, 0]),
        [Some((1, 1.0, 0)), None]
    );
    let members = vec![(when(|x: &i32| *x > 0)).boxed(), delay(0).boxed()];
    assert_eq!(
        multicast(members).trace(1.0, [-7, 1]),
        [None, Some(vec![1, -7])]
    );
}

#[test]
fn feedback_keeps_its_value_while_the_wire_inhibits() {
    let add = when(|(x, _): &(i32, i32)| *x > 0).map(|(x, sum)| (sum + x, sum + x));
    assert_eq!(
        feedback(10, add).trace(1.0, [1, -5, 2]),
        [Some(11), None, Some(13)]
    );
}

#[test]
fn values_need_not_be_clone_or_debug_to_pass_along_a_chain() {
    struct Token(u8);
    fn relay() -> Wire![Token => u8] {
        (after(0.0) >> identity() >> once()).map(|token: Token| token.0)
    }
    assert_eq!(relay().trace(1.0, [Token(7), Token(8)]), [Some(7), None]);
}
