use std::any::TypeId;
use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::Serialize;

use super::checkpoint::offered_in;
use super::entry::{Entry, Header, Name, Outcome};
use super::log::Log;
use super::{Output, Recording, Step};
use crate::Time;
use crate::input::{Event, Input};
use crate::music::Playhead;
use crate::replay::{Aid, Digest, MAX_STEPS, encode};
use crate::task::{Replies, Request};
use crate::tuning::{self, Tuning};

/// An output's digest is kept after every so many steps.
const CHECK_EVERY: u64 = 60;
/// A result over this many bytes is not stored, so that one step cannot pass the limit on a file.
const LARGEST_RESULT: usize = 4 << 20;

/// Makes a [`Recording`]'s file, a piece at a time. It keeps only what has not been taken yet. The
/// [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Writer<A> {
    dt: Time,
    steps: u64,
    /// Whether the game has yet to get through the step that it was last given.
    is_in_step: bool,
    log: Log,
    said: Said<A>,
    /// The digest of the stored result of each type of job.
    results: BTreeMap<Name, Digest>,
    actions: Vec<(A, Name)>,
    jobs: BTreeMap<TypeId, Name>,
    asked: Vec<Request>,
}

/// What a reader takes for the next step, unless it is told otherwise. `None` is not known.
#[derive(Clone, Debug)]
struct Said<A> {
    idle: Option<Input<A>>,
    playhead: Option<Option<Playhead>>,
    /// With how many numbers there were.
    tuning: Option<(Tuning, usize)>,
}

impl<A> Said<A> {
    const NOTHING: Self = Self {
        idle: None,
        playhead: None,
        tuning: None,
    };
}

impl<A> Writer<A> {
    /// Starts a recording of the game with this name.
    pub fn new(name: &str, seed: u64, dt: Time) -> Self {
        let name = name.into();
        Self {
            dt,
            steps: 0,
            is_in_step: false,
            log: Log::new(&Header { name, seed, dt }),
            said: Said::NOTHING,
            results: BTreeMap::new(),
            actions: Vec::new(),
            jobs: BTreeMap::new(),
            asked: Vec::new(),
        }
    }

    pub(super) fn continuing(
        recording: &Recording,
        entries: usize,
        steps: u64,
        checks: &BTreeMap<u64, [u8; 4]>,
    ) -> Self {
        let mut writer = Self::new(recording.name(), recording.seed(), recording.dt());
        for name in &recording.names[..] {
            writer.log.add_name(0, name.to_string());
        }
        for (step, entry) in &recording.entries[..entries] {
            match (entry, checks.get(step)) {
                (Entry::Check(_), Some(check)) => writer.log.add(*step, &Entry::Check(*check)),
                _ => writer.log.add(*step, entry),
            }
        }
        writer.steps = steps;
        for aid in recording.aids.iter().chain([&Aid::Resume]) {
            writer.note(*aid);
        }
        writer
    }

    pub(super) fn note(&mut self, aid: Aid) {
        self.log.add(self.steps, &Entry::Aid(aid));
    }

    /// How many steps it holds.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether it has stopped at [`MAX_STEPS`], or near [`MAX_BYTES`](super::MAX_BYTES).
    #[inline]
    pub fn is_full(&self) -> bool {
        self.steps >= MAX_STEPS || self.log.is_full
    }

    /// Drops the steps after so many, so that others take their place.
    pub fn go_back(&mut self, steps: u64) {
        if steps < self.steps + u64::from(self.is_in_step) && !self.log.is_full {
            self.log.add(self.steps, &Entry::Back(steps));
            (self.log.step, self.steps, self.is_in_step) = (steps, steps, false);
            (self.said, self.results) = (Said::NOTHING, BTreeMap::new());
        }
    }

    /// The bytes to add to the file. With them, it is a whole recording of the steps so far.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        let end = if self.is_in_step {
            Entry::Unfinished
        } else {
            Entry::Reached
        };
        if self.is_in_step || !self.log.body.is_empty() || self.log.step != self.steps {
            self.log.add(self.steps, &end);
        }
        self.log.take_bytes()
    }
}

impl<A: Copy + PartialEq + Serialize> Writer<A> {
    /// Adds a step, and has `take` take it. If that panics, the step is still there, so that the
    /// panic can be had again.
    ///
    /// # Panics
    ///
    /// If an action does not suit RON.
    pub fn record<O: Output>(
        &mut self,
        step: Step<A>,
        take: impl FnOnce(Step<A>) -> Option<O>,
    ) -> Option<O> {
        self.steps += u64::from(std::mem::take(&mut self.is_in_step));
        if self.is_full() {
            return take(step);
        }
        self.add_input(&step.input);
        // Most steps have neither, and are not slowed by them.
        if step.input.playhead().is_some() || !matches!(self.said.playhead, Some(None)) {
            self.add_playhead(step.input.playhead());
        }
        if !step.input.replies().is_empty() {
            self.add_replies(step.input.replies());
        }
        if self
            .said
            .tuning
            .as_ref()
            .is_none_or(|(said, _)| !said.is(&step.tuning))
        {
            self.add_tuning(step.tuning.clone());
        }

        self.is_in_step = true;
        let (output, checkpoint) = offered_in(|| take(step));
        // A number is known only once it has been read.
        if let Some((tuning, _)) = self
            .said
            .tuning
            .take_if(|(_, count)| *count != tuning::count())
        {
            self.add_tuning(tuning);
        }
        let output = output?;
        if !(self.asked.is_empty() && output.requests().is_empty()) {
            output.requests().clone_into(&mut self.asked);
        }
        if (self.steps + 1).is_multiple_of(CHECK_EVERY) {
            self.log.add(self.steps, &Entry::Check(short(&output)));
        }
        (self.steps, self.is_in_step) = (self.steps + 1, false);
        if let Some(checkpoint) = checkpoint {
            self.log.add(self.steps, &Entry::Checkpoint(checkpoint));
            self.said = Said::NOTHING;
        }
        Some(output)
    }

    /// Adds a step that no game takes.
    pub(super) fn skip(&mut self, input: &Input<A>) {
        if !self.is_full() {
            self.add_input(input);
            self.steps += 1;
        }
    }

    fn add_input(&mut self, input: &Input<A>) {
        if self
            .said
            .idle
            .as_ref()
            .is_some_and(|idle| idle.has_same_keys(input))
        {
            return;
        }
        if input.has(Event::Resumed) {
            self.note(Aid::Resume);
        }
        let step = self.steps;
        let names = RefCell::new((&mut self.log, &mut self.actions));
        let named = input.clone().map_actions(|action| {
            let (log, actions) = &mut *names.borrow_mut();
            if actions.iter().all(|(known, _)| *known != action) {
                let text = ron::to_string(&action).expect("an action must suit RON");
                actions.push((action, log.name(step, text)));
            }
            actions
                .iter()
                .find(|(known, _)| *known == action)
                .map(|(_, name)| *name)
        });
        self.log.add(step, &Entry::Input(encode(&named)));
        self.said.idle = Some(input.then_idle());
    }

    fn add_playhead(&mut self, playhead: Option<&Playhead>) {
        if let Some(Some(said)) = &mut self.said.playhead {
            said.now += self.dt;
        }
        if self.said.playhead.as_ref().map(Option::as_ref) != Some(playhead) {
            let whole = playhead.map(|playhead| {
                let damage = playhead.damage.as_deref().map(String::from);
                Box::new((playhead.clone(), damage))
            });
            self.log.add(self.steps, &Entry::Playhead(whole));
            self.said.playhead = Some(playhead.cloned());
        }
    }

    fn add_replies(&mut self, replies: &Replies) {
        for (request, result) in replies.iter() {
            let job = *(self.jobs.entry(request.type_id()))
                .or_insert_with(|| self.log.name(self.steps, request.name()));
            let earlier = self
                .asked
                .iter()
                .position(|asked| asked == request)
                .unwrap_or(0);
            let place = self.asked[..earlier]
                .iter()
                .filter(|asked| asked.name() == request.name())
                .count();
            let stored = result.as_ref().map(|output| request.record(&**output));
            let outcome = match stored {
                Ok(Some(bytes)) if bytes.len() <= LARGEST_RESULT => {
                    let digest = Digest::of(&bytes);
                    if self.results.insert(job, digest) != Some(digest) {
                        self.log.add(self.steps, &Entry::Result(job, bytes));
                    }
                    Outcome::Stored
                }
                Ok(_) => Outcome::NotStored,
                Err(error) => Outcome::Failed(error.to_string()),
            };
            self.log
                .add(self.steps, &Entry::Reply(job, place as u32, outcome));
        }
    }

    /// The literals are said too, since the next build may have others.
    fn add_tuning(&mut self, tuning: Tuning) {
        if tuning.alters_any() {
            self.note(Aid::Tuned);
        }
        let numbers = tuning::numbers();
        let values = numbers.iter().map(|number| {
            let key = self.log.name(self.steps, number.key().into());
            (key, tuning.value(number))
        });
        let entry = Entry::Tuning(values.collect());
        self.log.add(self.steps, &entry);
        self.said.tuning = Some((tuning, numbers.len()));
    }
}

/// The part of an output's digest that is stored.
pub fn short(output: &impl Output) -> [u8; 4] {
    (u64::from(output.digest()) as u32).to_le_bytes()
}
