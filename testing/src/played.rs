//! A run that somebody played, as the one case of a [`Trial`](crate::Trial).

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use wirework::input::Input;
use wirework::{Node, Runner};

use crate::search::Failure;
use crate::trial::{Cases, Fault, Settings};

/// Shrinking stops once it has taken about so many steps of the game.
const PATIENCE: usize = 1_000_000;

const PANICKED: &str = "it panicked";

/// The inputs of a trial that was [played](crate::Trial::played) or recorded.
#[derive(Debug)]
pub struct Played<N: Node> {
    pub(crate) seed: u64,
    /// The whole run, and then its part since the last checkpoint, if it has one.
    pub(crate) runs: Vec<(Runner<N>, Vec<N::In>)>,
}

impl<N: Node<In = Input<A>> + Clone, A: Copy + PartialEq + Debug> Cases<N> for Played<N> {
    fn search(&self, _: &Settings<N>, fault: Fault<N>) -> Result<(), Failure<N::In>> {
        let steps_taken = Cell::new(0);
        let try_run = |game: &Runner<N>, inputs: &[Input<A>]| {
            let taken = Cell::new(0);
            let mut counted = inputs.iter().inspect(|_| taken.set(taken.get() + 1));
            let outcome =
                panic::catch_unwind(AssertUnwindSafe(|| fault(game.clone(), &mut counted)));
            steps_taken.set(steps_taken.get() + taken.get());
            let reason =
                outcome.unwrap_or_else(|_| Some(format!("{PANICKED} on step {}", taken.get())))?;
            Some(Failure::new(
                reason,
                self.seed,
                inputs[..taken.get()].to_vec(),
            ))
        };
        // The later start gives the shorter run.
        let mut runs = self.runs.iter().rev();
        let Some((game, failure)) =
            runs.find_map(|(game, inputs)| Some((game, try_run(game, inputs)?)))
        else {
            return Ok(());
        };
        steps_taken.set(0);
        let is_panic = |failure: &Failure<_>| failure.reason.starts_with(PANICKED);
        let was_panic = is_panic(&failure);
        Err(shrunk(failure, |inputs, cut| {
            let tried = (steps_taken.get() < PATIENCE)
                .then(|| try_run(game, &without_events(inputs, cut)))?;
            tried.filter(|failure| is_panic(failure) == was_panic)
        }))
    }
}

/// Takes out events, and then steps, for as long as that leaves a failure. `fails` takes the steps,
/// and the events to leave out of them.
fn shrunk<A: Copy + PartialEq>(
    mut failure: Failure<Input<A>>,
    fails: impl Fn(&mut dyn Iterator<Item = &Input<A>>, Range<usize>) -> Option<Failure<Input<A>>>,
) -> Failure<Input<A>> {
    let events = |inputs: &[Input<A>]| {
        inputs
            .iter()
            .map(|input| input.events().len())
            .sum::<usize>()
    };
    let size = |failure: &Failure<_>| failure.inputs().len() + events(failure.inputs());
    loop {
        let before = size(&failure);
        failure.cut_down(events, |inputs, cut| fails(&mut inputs.iter(), cut));
        failure.cut_down(<[_]>::len, |inputs, cut| {
            fails(
                &mut inputs[..cut.start].iter().chain(&inputs[cut.end..]),
                0..0,
            )
        });
        if size(&failure) >= before {
            return failure;
        }
    }
}

/// Makes inputs afresh from their events, less those whose numbers are in `cut`. So they are always
/// ones that a player could give: nothing is held that was never pressed.
fn without_events<'i, A: Copy + PartialEq + 'i>(
    inputs: impl Iterator<Item = &'i Input<A>>,
    cut: Range<usize>,
) -> Vec<Input<A>> {
    let (mut last, mut numbers) = (Input::default(), 0..);
    let next = |input: &Input<A>| {
        let kept = input
            .events()
            .iter()
            .zip(&mut numbers)
            .filter(|(_, number)| !cut.contains(number));
        last = last.then_events(kept.map(|(event, _)| *event));
        last.clone()
            .with_replies(input.replies().clone())
            .with_playhead(input.playhead().cloned())
    };
    inputs.map(next).collect()
}
