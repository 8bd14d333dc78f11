use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{CHECK_EVERY, Digest, Replay, ReplayError};
use crate::{Node, Runner, Setup, Wire};

/// However long the replay, seeking keeps no more snapshots than this.
const MOST_SNAPSHOTS: u64 = 64;

/// A game being played from a [`Replay`], and checked against it.
pub struct Playback<'r, N: Node> {
    replay: &'r Replay<N::In>,
    now: Snapshot<N>,
    /// One for each `stride` steps that have been reached.
    snapshots: Vec<Snapshot<N>>,
    stride: u64,
    /// The first steps that were found to differ.
    mismatch: Option<RangeInclusive<u64>>,
    is_checked: bool,
}

struct Snapshot<N> {
    runner: Runner<N>,
    steps: u64,
    /// Where the next step's input is.
    change: usize,
    digest: Digest,
}

crate::clone_in_place!(['r, N: Node + Clone] Playback<'r, N> { replay, now, snapshots, stride, mismatch, is_checked });
crate::clone_in_place!([N: Clone] Snapshot<N> { runner, steps, change, digest });

impl<'r, N: Node<In: DeserializeOwned, Out: Serialize> + Clone> Playback<'r, N> {
    /// Starts `game` with the replay's seed.
    pub fn new(replay: &'r Replay<N::In>, game: Wire<N>) -> Self {
        let runner = Runner::with_setup(game, Setup::new(replay.seed()).with_step(replay.dt()));
        let now = Snapshot {
            runner,
            steps: 0,
            change: 0,
            digest: Digest::default(),
        };
        let stride = replay.steps().div_ceil(MOST_SNAPSHOTS).max(CHECK_EVERY);
        Self {
            replay,
            snapshots: vec![now.clone()],
            now,
            stride,
            mismatch: None,
            is_checked: true,
        }
    }

    /// Plays on where the outputs differ, as they will once the rules have changed.
    #[must_use]
    pub fn unchecked(self) -> Self {
        Self {
            is_checked: false,
            ..self
        }
    }

    /// The steps, counted from 1, in which the outputs have been found to differ first.
    pub fn difference(&self) -> Option<RangeInclusive<u64>> {
        self.mismatch.clone()
    }

    /// How many steps have been played.
    pub fn position(&self) -> u64 {
        self.now.steps
    }

    /// Goes to where so many steps have been played, or to the end. It starts from the nearest
    /// snapshot, so going back is quick.
    ///
    /// # Errors
    ///
    /// If the game no longer gives the outputs that were recorded.
    pub fn seek(&mut self, position: u64) -> Result<(), ReplayError> {
        let nearest = &self.snapshots[self
            .snapshots
            .partition_point(|moment| moment.steps <= position)
            - 1];
        if !(nearest.steps..=position).contains(&self.now.steps) {
            self.now.clone_from(nearest);
        }
        while self.now.steps < position && self.next().transpose()?.is_some() {}
        let reached = self
            .mismatch
            .clone()
            .filter(|steps| self.is_checked && *steps.end() <= self.now.steps);
        reached.map_or(Ok(()), |steps| Err(ReplayError::Mismatch(steps)))
    }
}

/// Gives what the game produced on each step, or an error where a digest differs.
impl<N: Node<In: DeserializeOwned, Out: Serialize> + Clone> Iterator for Playback<'_, N> {
    type Item = Result<Option<N::Out>, ReplayError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (run, now) = (&self.replay.run, &mut self.now);
        if now.steps == run.steps {
            return None;
        }
        let Some(input) = run.changes.input(now.steps, &mut now.change) else {
            now.steps = run.steps;
            return Some(Err(ReplayError::Altered));
        };
        let output = now.runner.step(run.dt, input);
        now.digest.add(&output);
        let earlier_checks = now.steps / CHECK_EVERY;
        now.steps += 1;

        let check = now
            .steps
            .is_multiple_of(CHECK_EVERY)
            .then(|| run.checks[earlier_checks as usize]);
        let last = (now.steps == run.steps).then_some(run.digest);
        if check
            .into_iter()
            .chain(last)
            .any(|recorded| recorded != now.digest)
        {
            let first = self
                .mismatch
                .get_or_insert(earlier_checks * CHECK_EVERY + 1..=now.steps);
            if self.is_checked {
                return Some(Err(ReplayError::Mismatch(first.clone())));
            }
        }
        if now.steps == self.snapshots.len() as u64 * self.stride {
            self.snapshots.push(now.clone());
        }
        Some(Ok(output))
    }
}

impl<N: Node> std::fmt::Debug for Playback<'_, N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Playback(step {} of {})",
            self.now.steps,
            self.replay.steps()
        )
    }
}
