use std::fmt::Debug;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::{Strategy, any};
use wirework::{Block, IntoTime, MAX_BLOCK, Node, Random, Setup, Time, Wire};

use crate::search::{Failure, search};

/// Checks, on random inputs, that the wires that `make` gives keep the rules for a [`Node`]:
///
/// - One seed and the same inputs give the same outputs.
/// - Blocks give the same as single steps, wherever they are cut.
/// - A snapshot, by `clone` or `clone_from`, goes on as the original would, whatever that does next.
///
/// Outputs are compared as `Debug` writes them, which for floats is exact. In a failure's inputs,
/// `None` is a step on which the wire before this one inhibits.
///
/// ```
/// # use {wirework::prelude::*, wirework_test::check_node};
/// check_node(|| integral(0.0) >> chance(0.5), 0.01, -1.0..1.0).unwrap();
/// ```
///
/// # Errors
///
/// The rule that was broken, with the shortest inputs found that break it.
pub fn check_node<N>(
    make: impl Fn() -> Wire<N>,
    dt: impl IntoTime,
    inputs: impl Strategy<Value = N::In>,
) -> Result<(), Failure<Option<N::In>>>
where
    N: Node<In: Clone + Debug, Out: Debug> + Clone,
{
    let dt = dt.into_time();
    // Fast paths are often for blocks with no gaps, so half of the cases have none.
    let inputs =
        (vec(weighted(0.9, inputs), 1..600), any::<bool>()).prop_map(|(inputs, has_gaps)| {
            inputs
                .into_iter()
                .filter(|input| has_gaps || input.is_some())
                .collect()
        });
    search(128, 0, inputs, |inputs, seed| {
        let started = |seed| {
            let mut wire = make();
            wire.start(&mut Setup::new(seed).with_step(dt));
            wire
        };
        let (expected, mut random) = (by_steps(&mut started(seed), dt, inputs), Random::new(seed));
        let cuts = [1 + random.below(9), 1 + random.below(MAX_BLOCK), MAX_BLOCK];

        let (before, after) = inputs.split_at(cuts[1].min(inputs.len() / 2));
        let (mut original, mut reused) = (started(seed), started(!seed));
        by_steps(&mut original, dt, before);
        by_steps(&mut reused, dt, inputs);
        let mut cloned = original.clone();
        reused.clone_from(&original);
        by_steps(&mut original, dt, inputs);

        let from = before.len();
        let runs = [
            (
                "a second run".into(),
                0,
                by_steps(&mut started(seed), dt, inputs),
            ),
            (
                format!("blocks of {cuts:?} steps"),
                0,
                by_blocks(&mut started(seed), dt, inputs, &cuts),
            ),
            (
                format!("a `clone` from after step {from}"),
                from,
                by_steps(&mut cloned, dt, after),
            ),
            (
                format!("a `clone_from` after step {from}"),
                from,
                by_steps(&mut reused, dt, after),
            ),
        ];
        runs.into_iter().find_map(|(run, from, found)| {
            let step = (from..expected.len())
                .find(|step| found.get(step - from) != Some(&expected[*step]))?;
            let found = found.get(step - from).map_or("nothing", String::as_str);
            Some(format!(
                "{run} gave {found} in place of {} on step {}",
                expected[step],
                step + 1
            ))
        })
    })
}

fn by_steps<N: Node<In: Clone, Out: Debug>>(
    wire: &mut Wire<N>,
    dt: Time,
    inputs: &[Option<N::In>],
) -> Vec<String> {
    let step = |input| match input {
        Some(input) => wire.step(dt, input),
        None => wire.tail(dt),
    };
    inputs
        .iter()
        .cloned()
        .map(step)
        .map(|output| format!("{output:?}"))
        .collect()
}

fn by_blocks<N: Node<In: Clone, Out: Debug>>(
    wire: &mut Wire<N>,
    dt: Time,
    mut inputs: &[Option<N::In>],
    cuts: &[usize],
) -> Vec<String> {
    let (mut outputs, mut block) = (Vec::new(), Block::new());
    for &cut in cuts.iter().cycle() {
        let Some(part) = inputs
            .split_off(..cut.min(inputs.len()))
            .filter(|part| !part.is_empty())
        else {
            break;
        };
        wire.block(dt, &mut part.iter().cloned().collect(), &mut block);
        outputs.extend(block.drain().map(|output| format!("{output:?}")));
    }
    outputs
}
