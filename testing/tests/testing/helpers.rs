use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use wirework::Block;
use wirework::prelude::*;
use wirework_test::proptest::prelude::any;
use wirework_test::{Trial, assert_steps, check_node};

fn panic_of(test: fn()) -> String {
    *catch_unwind(test).unwrap_err().downcast().unwrap()
}

#[test]
fn a_wrong_timeline_is_shown_beside_the_right_one() {
    let expected = "\
the wire first differs on step 3:
step      1 2 3   4
input     5 5 5   7
expected  . . .   7
found     . . 5.0 7.0
              ^";
    assert_eq!(
        panic_of(|| assert_steps(after::<f64>(1.0), 0.5, "5*3 7", ".*3 7")),
        expected
    );
    assert!(panic_of(|| assert_steps(once::<i32>(), 1.0, "1 2", "x x")).contains("step 2"));
    assert!(
        panic_of(|| assert_steps(identity::<i32>(), 1.0, "10000001", "10000000"))
            .contains("step 1")
    );
    assert!(panic_of(|| assert_steps(identity::<char>(), 1.0, ".", ".")).contains("step 1"));
    assert!(panic_of(|| assert_steps(once::<i32>(), 1.0, "1 2", "1")).contains("2 inputs, but 1"));
    assert!(
        panic_of(|| assert_steps(once::<i32>(), 1.0, "one", "1"))
            .contains("`one` is not an input of type i32")
    );
}

#[test]
fn a_failure_shrinks_to_the_shortest_input_and_is_the_same_each_time() {
    let presses = edge(|held: &bool| *held).count();
    let find = || {
        Trial::new(presses.clone(), any::<bool>())
            .always(|_, count| count < Some(&3))
            .unwrap_err()
    };
    assert_eq!(
        (find().inputs(), find()),
        (&[true, false, true, false, true][..], find())
    );

    let too_high = Trial::new(integral(0.0), 0.0..=1.0)
        .dt(1.0)
        .never(|_, height| height > Some(&2.5))
        .unwrap_err();
    assert!(
        too_high.inputs().len() <= 6
            && too_high
                .to_string()
                .starts_with("what should never happen did on step"),
        "{too_high}"
    );
}

#[test]
fn a_failure_that_needs_luck_keeps_its_seed() {
    let failure = Trial::new(chance(0.001), any::<()>())
        .never(|(), fired| fired.is_some())
        .unwrap_err();
    let mut runner = Runner::seeded(chance(0.001), failure.seed());
    assert_eq!(
        (1..).find(|_| runner.step(Time::ZERO, ()).is_some()),
        Some(failure.inputs().len())
    );
}

#[test]
fn eventually_allows_exactly_its_limit() {
    let trial = Trial::new(
        (as_soon_as(|held: &bool| *held) >> after(0.5)).optional(),
        any::<bool>(),
    )
    .dt(0.1);
    let within = |limit| {
        trial.eventually_within(
            limit,
            |held, _| *held,
            |_, opened| opened.unwrap().is_some(),
        )
    };
    assert!(within(0.5).is_ok() && within(0.4).unwrap_err().inputs().len() == 5);
}

/// A running sum with one fault.
struct Faulty {
    fault: &'static str,
    sum: i32,
    shared: Arc<AtomicI32>,
}

impl Clone for Faulty {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.fault != "`clone_from`" {
            *self = source.clone();
        }
    }
}

impl Node for Faulty {
    type In = i32;
    type Out = i32;

    fn step(&mut self, _: Time, input: i32) -> Option<i32> {
        static GLOBAL: AtomicI32 = AtomicI32::new(0);
        self.sum += input;
        Some(match self.fault {
            "second run" => GLOBAL.fetch_add(1, Relaxed),
            "`clone`" => self.shared.fetch_add(input, Relaxed),
            _ => self.sum,
        })
    }

    fn block(&mut self, dt: Time, input: &mut Block<i32>, out: &mut Block<i32>) {
        let before = self.sum;
        out.extend(input.drain().map(|input| self.step(dt, input?)));
        if self.fault == "blocks" {
            self.sum = before;
        }
    }
}

#[test]
fn each_kind_of_faulty_node_is_caught_and_a_sound_one_passes() {
    let check = |fault| {
        check_node(
            || {
                Wire::new(Faulty {
                    fault,
                    sum: 0,
                    shared: Arc::default(),
                })
            },
            0.1,
            -9..9,
        )
    };
    for fault in ["second run", "blocks", "`clone`", "`clone_from`"] {
        let failure = check(fault).unwrap_err();
        assert!(
            failure.to_string().contains(fault) && failure.inputs().len() < 20,
            "{failure}"
        );
    }
    check("none").unwrap();
}
