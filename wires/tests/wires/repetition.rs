//! Repeating costs nothing extra.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use wirework::prelude::*;

use crate::notation::{Keys, is_shooting};

const DT: Time = Time::from_rate(20).unwrap();

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Holds the key for one step in four, which is slow enough for every press to fire.
fn fire(runner: &mut Runner<impl Node<In = Keys>>, shots: usize) {
    let steps = (0..4 * shots).filter_map(|step| {
        runner.step(
            DT,
            Keys {
                fire: step % 4 == 0,
            },
        )
    });
    assert_eq!(steps.count(), shots);
}

#[test]
fn a_million_shots_allocate_nothing_and_leave_the_wire_as_it_was() {
    let mut runner = Runner::new(is_shooting());
    fire(&mut runner, 1);
    let after_one = runner.describe();
    assert_eq!(allocations(|| fire(&mut runner, 1_000_000)), 0);
    assert_eq!(runner.describe(), after_one);
}

#[test]
fn the_millionth_shot_does_the_work_of_the_first() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = |wanted: bool| {
        let calls = calls.clone();
        as_soon_as(move |keys: &Keys| {
            calls.fetch_add(1, Relaxed);
            keys.fire == wanted
        })
    };
    let mut runner =
        Runner::new(counted(true).rearm_after(multicast((after(0.05), counted(false)))));
    let mut cost_of = |shots| {
        fire(&mut runner, shots);
        calls.swap(0, Relaxed)
    };
    let first = cost_of(1);
    cost_of(999_998);
    assert_eq!(cost_of(1), first);
}

#[test]
fn a_loop_of_boxed_stages_restarts_in_place() {
    let stage = |value| (once() >> constant(value)).boxed();
    let both = multicast((stage(1), mix([stage(2), stage(3)]))).map(|(a, b)| a + b);
    let mut runner = Runner::new(both.then(stage(10)).boxed().forever());
    let mut total = 0;
    let run = || total = (0..1_000_000).filter_map(|_| runner.step(DT, ())).sum();
    assert_eq!(allocations(run), 0);
    assert_eq!(total, 500_000 * 16);
}
