//! A game's latest steps, and snapshots from which any moment among them can be made again.

use std::collections::{BTreeMap, VecDeque};

use wirework::input::Input;
use wirework::recording::Step;
use wirework::tuning::Tuning;
use wirework::{Node, Runner};

use crate::STEP;

/// The steps that it holds at the least, once it has been given so many: ten minutes.
const LENGTH: u64 = 10 * 60 * 120;
/// A snapshot is taken every so many steps,
const STRIDE: u64 = 120;
/// and no more than so many are kept. Those that stay are denser near the latest.
const MOST_SNAPSHOTS: usize = 24;

/// Each of its keys is a moment: the number of steps before it.
pub struct History<N, A> {
    first: u64,
    inputs: VecDeque<Input<A>>,
    /// Each change of tuning.
    tunings: BTreeMap<u64, Tuning>,
    /// There is always one for `first`.
    snapshots: BTreeMap<u64, Runner<N>>,
    /// The moment from which steps have been changed or dropped, since this was last cleared.
    pub rewritten: Option<u64>,
}

impl<N, A> History<N, A> {
    /// Its first moment and its last.
    pub fn span(&self) -> [u64; 2] {
        [self.first, self.first + self.inputs.len() as u64]
    }

    /// That of the step that follows a moment.
    pub fn tuning(&self, moment: u64) -> Option<&Tuning> {
        let (_, tuning) = self.tunings.range(..=moment).next_back()?;
        (moment < self.span()[1]).then_some(tuning)
    }
}

impl<N: Node<In = Input<A>> + Clone, A: Copy> History<N, A> {
    pub fn new(moment: u64, game: &Runner<N>) -> Self {
        Self {
            first: moment,
            inputs: VecDeque::new(),
            tunings: BTreeMap::new(),
            snapshots: [(moment, game.clone())].into(),
            rewritten: None,
        }
    }

    /// Adds the step that `game` is about to take.
    pub fn push(&mut self, game: &Runner<N>, step: &Step<A>) {
        let [_, end] = self.span();
        self.offer_snapshot(end, game);
        if self.tunings.values().next_back() != Some(&step.tuning) {
            self.tunings.insert(end, step.tuning.clone());
        }
        self.inputs.push_back(step.input.clone());
        if let Some(&second) = self
            .snapshots
            .keys()
            .nth(1)
            .filter(|at| **at + LENGTH <= end)
        {
            self.split_tunings(second);
            self.tunings = self.tunings.split_off(&second);
            self.snapshots.pop_first();
            self.inputs.drain(..(second - self.first) as usize);
            self.first = second;
        }
    }

    /// The step that follows a moment.
    pub fn step(&self, moment: u64) -> Option<Step<A>> {
        let input = self.inputs.get(moment.checked_sub(self.first)? as usize)?;
        Some(Step::new(input.clone(), self.tuning(moment)?))
    }

    /// The game as it was at a moment within the span.
    pub fn game_at(&mut self, moment: u64) -> Runner<N> {
        let nearest = self.snapshots.range(..=moment).next_back();
        let (&from, game) = nearest.expect("the first moment has a snapshot");
        let mut game = game.clone();
        for at in from..moment {
            self.step(at).and_then(|step| step.run(&mut game, STEP));
            self.offer_snapshot(at + 1, &game);
        }
        game
    }

    /// Gives a number another value in all the steps after a moment.
    pub fn tune(&mut self, moment: u64, key: &str, value: f64) {
        self.split_tunings(moment);
        for (_, tuning) in self.tunings.range_mut(moment..) {
            *tuning = tuning.with(key, value);
        }
        self.outdate(moment);
    }

    /// Drops all the steps after a moment.
    pub fn end_at(&mut self, moment: u64) {
        self.inputs.truncate((moment - self.first) as usize);
        self.tunings.retain(|from, _| *from < moment);
        self.outdate(moment);
    }

    fn outdate(&mut self, moment: u64) {
        self.snapshots.retain(|at, _| *at <= moment);
        self.rewritten = Some(self.rewritten.map_or(moment, |from| from.min(moment)));
    }

    fn split_tunings(&mut self, moment: u64) {
        let tuning = self.tuning(moment).cloned();
        self.tunings.extend(tuning.map(|tuning| (moment, tuning)));
    }

    fn offer_snapshot(&mut self, moment: u64, game: &Runner<N>) {
        if !moment.is_multiple_of(STRIDE) {
            return;
        }
        self.snapshots.insert(moment, game.clone());
        if self.snapshots.len() > MOST_SNAPSHOTS {
            let moments: Vec<_> = self.snapshots.keys().copied().collect();
            // The gap that it would leave, for its distance from here.
            let loss =
                |three: &&[u64]| 1024 * (three[2] - three[0]) / (three[1].abs_diff(moment) + 1);
            if let Some(three) = moments.windows(3).min_by_key(loss) {
                self.snapshots.remove(&three[1]);
            }
        }
    }
}
