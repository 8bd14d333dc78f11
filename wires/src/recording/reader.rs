use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::answers::Answers;
use super::checkpoint::taken_in;
use super::entry::{Entry, Name, still_in_force};
use super::writer::short;
use super::{Output, Recording, Step, Writer};
use crate::input::Input;
use crate::music::Playhead;
use crate::replay::ReplayError;
use crate::task::Replies;
use crate::tuning::Tuning;
use crate::{Node, Runner, Time};

/// The most steps that a game gets, to load what it needs before it goes to a checkpoint.
const LOADING_STEPS: usize = 100;

/// Gives a game the steps of a [`Recording`], whether or not it plays out as it did.
///
/// A reply that is not [stored](crate::task::Job::record) is made by running its job again, and
/// waiting for it.
#[derive(Clone, Debug)]
pub struct Reader<A> {
    recording: Recording,
    /// By their names' numbers. One that the game no longer has is left out of its input.
    actions: Vec<Option<A>>,
    next_entry: usize,
    position: u64,
    idle: Input<A>,
    playhead: Option<Playhead>,
    tuning: Tuning,
    answers: Answers,
    /// The steps that are known to have come out as they did.
    agreed: u64,
    difference: Option<RangeInclusive<u64>>,
    /// By their steps, the digests that have come out otherwise.
    new_checks: BTreeMap<u64, [u8; 4]>,
}

impl<A: Copy + PartialEq> Reader<A> {
    /// A reader at the start. The [module](super) has an example, through [`Recording::play`].
    pub fn new(recording: &Recording) -> Self
    where
        A: DeserializeOwned,
    {
        Self::with_actions(recording, |name| ron::from_str(name).ok())
    }

    /// The same, for a type of action that cannot be deserialised, such as `&str`. The recorded ones
    /// are looked for among these.
    pub fn among(recording: &Recording, actions: &[A]) -> Self
    where
        A: Serialize,
    {
        Self::with_actions(recording, |name| {
            let is_it = |action: &&A| ron::to_string(action).is_ok_and(|text| text == name);
            actions.iter().find(is_it).copied()
        })
    }

    fn with_actions(recording: &Recording, action: impl Fn(&str) -> Option<A>) -> Self {
        Self {
            actions: recording.names.iter().map(|name| action(name)).collect(),
            recording: recording.clone(),
            next_entry: 0,
            position: 0,
            idle: Input::default(),
            playhead: None,
            tuning: Tuning::default(),
            answers: Answers::default(),
            agreed: 0,
            difference: None,
            new_checks: BTreeMap::new(),
        }
    }

    /// Takes a game that has just been [started](Recording::start) to the last checkpoint within so
    /// many steps. Call it first, even with 0, since a recording may begin at a checkpoint.
    ///
    /// If the game does not take that one, as after a change to its type, it stays at the start.
    ///
    /// # Errors
    ///
    /// If the recording begins at a checkpoint that the game does not take.
    pub fn skip_to_checkpoint<N>(
        &mut self,
        game: &mut Runner<N>,
        steps: u64,
    ) -> Result<(), ReplayError>
    where
        N: Node<In = Input<A>, Out: Output> + Clone,
    {
        let [latest, first] = [steps, 0].map(|steps| self.recording.checkpoint_by(steps));
        for at in [latest, first].into_iter().flatten() {
            let mut tried = (self.clone(), game.clone());
            if tried.0.go_to(at, &mut tried.1) {
                (*self, *game) = tried;
                return Ok(());
            }
        }
        first.map_or(Ok(()), |_| Err(ReplayError::Checkpoint))
    }

    /// How many of the recording's steps are behind it.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The steps, counted from 1, in which the game first came out otherwise than it had.
    pub fn difference(&self) -> Option<RangeInclusive<u64>> {
        self.difference.clone()
    }

    /// Has `take` take the next step, and gives what that did, or `None` after the last. If the
    /// recorded game panicked or ended, the step in which it did is the last.
    pub fn play<O: Output>(
        &mut self,
        take: impl FnOnce(Step<A>) -> Option<O>,
    ) -> Option<Option<O>> {
        if self.position == self.recording.steps + u64::from(self.recording.has_unfinished_step) {
            return None;
        }
        let (step, check) = self.read_step();
        let output = take(step);
        self.position += 1;
        (self.answers).note(output.as_ref().map_or(&[], Output::requests));
        if let Some(check) = check {
            let found = output.as_ref().map(short);
            if found == Some(check) {
                self.agreed = self.position;
            } else {
                self.difference
                    .get_or_insert(self.agreed + 1..=self.position);
                self.new_checks
                    .extend(found.map(|found| (self.position - 1, found)));
            }
        }
        Some(output)
    }

    /// A writer that holds all that is behind this reader, and goes on from there. Only the digests
    /// are new, so what today's game had no use for is still there for another.
    pub fn writer(&self) -> Writer<A> {
        Writer::continuing(
            &self.recording,
            self.next_entry,
            self.position,
            &self.new_checks,
        )
    }

    fn read_step(&mut self) -> (Step<A>, Option<[u8; 4]>) {
        let (mut input, mut replies, mut check) = (None, Replies::default(), None);
        if let Some(playhead) = &mut self.playhead {
            playhead.now += self.recording.dt();
        }
        let entries = self.recording.entries.clone();
        while let Some((_, entry)) = entries
            .get(self.next_entry)
            .filter(|next| next.0 == self.position)
        {
            self.next_entry += 1;
            match entry {
                Entry::Input(bytes) => input = self.decoded(bytes),
                Entry::Reply(job, place, outcome) => {
                    let name = &self.recording.names[*job as usize];
                    self.answers.answer(&mut replies, name, *place, outcome);
                }
                Entry::Check(digest) => check = Some(*digest),
                lasting => self.take_in(lasting),
            }
        }
        self.answers.end(&replies);
        if let Some(input) = &input {
            self.idle = input.then_idle();
        }
        let input = input.unwrap_or_else(|| self.idle.clone());
        let input = input
            .with_replies(replies)
            .with_playhead(self.playhead.clone());
        let tuning = self.tuning.clone();
        (Step { input, tuning }, check)
    }

    fn decoded(&self, bytes: &[u8]) -> Option<Input<A>> {
        let input = postcard::from_bytes::<Input<Name>>(bytes).ok()?;
        Some(input.map_actions(|name| *self.actions.get(name as usize)?))
    }

    /// For the entries that hold until they are said again.
    fn take_in(&mut self, entry: &Entry) {
        let name = |name: &Name| self.recording.names[*name as usize].clone();
        match entry {
            Entry::Playhead(playhead) => {
                self.playhead = (playhead.as_deref().cloned())
                    .map(|(playhead, damage)| playhead.with_damage(damage.map(Into::into)));
            }
            Entry::Result(job, bytes) => {
                _ = self.answers.results.insert(name(job), bytes[..].into())
            }
            Entry::Tuning(values) => {
                self.tuning = values
                    .iter()
                    .map(|(key, value)| (name(key), *value))
                    .collect();
            }
            _ => {}
        }
    }

    /// Gives whether the game went to the checkpoint at this place among the entries.
    fn go_to<N: Node<In = Input<A>, Out: Output>>(
        &mut self,
        at: usize,
        game: &mut Runner<N>,
    ) -> bool {
        let entries = self.recording.entries.clone();
        let (position, Entry::Checkpoint(checkpoint)) = &entries[at] else {
            return false;
        };
        for entry in still_in_force(&entries[..at]) {
            self.take_in(entry);
        }
        (self.next_entry, self.position, self.agreed) = (at + 1, *position, *position);
        (0..LOADING_STEPS).any(|_| {
            let input = Input::default().with_replies(self.answers.answer_all());
            let tuning = self.tuning.clone();
            let step = || Step { input, tuning }.run(game, Time::ZERO);
            let (output, is_taken) = taken_in(checkpoint, step);
            (self.answers).note(output.as_ref().map_or(&[], Output::requests));
            is_taken
        })
    }
}
