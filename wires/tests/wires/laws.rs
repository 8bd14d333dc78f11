//! Properties of random expressions.

mod expression;

use expression::{Any, any_wire};
use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Random};

const CASES: u64 = 1500;

fn any_dt(random: &mut Random) -> Time {
    Time::from_secs([0.0, 0.004, 0.03, 0.125, 0.5][random.below(5)])
}

fn any_input(random: &mut Random) -> f64 {
    random.below(7) as f64 - 2.0
}

/// Bits, so that -0 differs from 0. Which NaN an operation gives is not specified.
fn bits(output: Option<f64>) -> Option<u64> {
    output.map(|value| {
        if value.is_nan() {
            u64::MAX
        } else {
            value.to_bits()
        }
    })
}

fn assert_same_future(
    mut runners: [Runner<impl Node<In = f64, Out = f64>>; 2],
    random: &mut Random,
) {
    for step in 0..100 {
        let (dt, input) = (any_dt(random), any_input(random));
        let [left, right] = runners
            .each_mut()
            .map(|runner| bits(runner.step(dt, input)));
        assert_eq!(
            left, right,
            "step {step} of\n{:?}\nand\n{:?}",
            runners[0], runners[1]
        );
    }
}

/// Checks a law on its own, and behind a gate, where the two sides' tails must agree as well.
fn holds(law: impl Fn(Any, Any, Any) -> [Any; 2]) {
    for seed in 0..CASES {
        let random = &mut Random::new(seed);
        let sides = law(
            any_wire(random, 2),
            any_wire(random, 2),
            any_wire(random, 2),
        );
        let gated = sides
            .clone()
            .map(|side| (when(|x: &f64| *x > 0.0) >> side).boxed());
        for sides in [sides, gated] {
            assert_same_future(sides.map(|side| Runner::seeded(side, seed)), random);
        }
    }
}

#[test]
fn chains_associate() {
    holds(|a, b, c| {
        [
            ((a.clone() >> b.clone()) >> c.clone()).boxed(),
            (a >> (b >> c)).boxed(),
        ]
    });
}

#[test]
fn or_associates() {
    holds(|a, b, c| {
        [
            a.clone().or(b.clone()).or(c.clone()).boxed(),
            a.or(b.or(c)).boxed(),
        ]
    });
}

#[test]
fn then_associates() {
    holds(|a, b, c| {
        [
            a.clone().then(b.clone()).then(c.clone()).boxed(),
            a.then(b.then(c)).boxed(),
        ]
    });
}

#[test]
fn identity_is_the_unit_of_chains() {
    holds(|a, _, _| [(identity() >> a.clone()).boxed(), a]);
    holds(|a, _, _| [(a.clone() >> identity()).boxed(), a]);
}

#[test]
fn never_is_the_unit_of_or() {
    holds(|a, _, _| [never().or(a.clone()).boxed(), a]);
    holds(|a, _, _| [a.clone().or(never()).boxed(), a]);
}

#[test]
fn flat_totals_equal_nested_ones() {
    holds(|a, b, c| {
        [
            sum([a.clone(), b.clone(), c.clone()]).boxed(),
            (a + b + c).boxed(),
        ]
    });
    holds(|a, b, c| {
        [
            mix([a.clone(), b.clone(), c.clone()]).boxed(),
            a.mix(b).mix(c).boxed(),
        ]
    });
}

#[test]
fn a_clone_continues_as_its_original_does() {
    for seed in 0..CASES {
        let random = &mut Random::new(seed);
        let mut original = Runner::seeded(any_wire(random, 4), seed);
        let mut same_shape = original.clone();
        let mut other_shape = Runner::new(any_wire(random, 2));
        for _ in 0..random.below(40) {
            original.step(any_dt(random), any_input(random));
        }
        same_shape.clone_from(&original);
        other_shape.clone_from(&original);
        assert_same_future([original.clone(), same_shape], random);
        assert_same_future([original.clone(), other_shape], random);
        assert_same_future([original.clone(), original], random);
    }
}

#[test]
fn blocks_equal_single_steps() {
    let (mut produced, mut gaps) = (0, 0);
    for seed in 0..4 * CASES {
        let random = &mut Random::new(seed);
        let wire = any_wire(random, 4);
        let mut stepped = Runner::seeded(wire.clone(), seed);
        let mut blocked = stepped.clone();
        for _ in 0..6 {
            let dt = any_dt(random);
            let len = [0, 1, random.below(20), random.below(MAX_BLOCK), MAX_BLOCK][random.below(5)];
            let restlessness = [0.01, 0.5][random.below(2)];
            let mut input = any_input(random);
            let inputs = (0..len).map(|_| {
                if random.chance(restlessness) {
                    input = any_input(random);
                }
                Some(input)
            });
            let mut inputs: Block<_> = inputs.collect();
            let expected: Vec<_> = inputs
                .values()
                .iter()
                .map(|&x| bits(stepped.step(dt, x)))
                .collect();
            let mut out = Block::new();
            blocked.block(dt, &mut inputs, &mut out);
            produced += out.values().len();
            gaps += len - out.values().len();
            assert_eq!(
                out.drain().map(bits).collect::<Vec<_>>(),
                expected,
                "seed {seed}:\n{wire:?}"
            );
        }
    }
    assert!(
        produced > gaps / 4 && gaps > produced / 4,
        "the cases are lopsided: {produced}, {gaps}"
    );
}
