//! Recordings of whole games. This needs the `recording` feature.
//!
//! A [`Replay`] holds any wire's inputs, and is written at the end. A
//! [`Recording`] holds a game's [`Input`]s with their replies and playheads, its
//! [tuning](crate::tuning) and its [checkpoints](checkpointed()). It is written as the game goes, and
//! one that was cut short is still a recording. A window does all this when it is asked to.
//!
//! ```
//! # use wirework::{prelude::*, recording::*, replay::*, task::Request};
//! struct Jumps(usize);
//!
//! impl Output for Jumps {
//!     fn requests(&self) -> &[Request] { &[] }
//!     fn digest(&self) -> Digest { Digest::of(&self.0) }
//! }
//!
//! let game = || when(|keys: &Input<char>| keys.pressed('j')).count().hold(0).map(Jumps);
//! let dt = Time::from_secs(0.01);
//!
//! let (mut runner, mut writer) = (Runner::seeded(game(), 7), Writer::new("Hopper", 7, dt));
//! for held in ["j", "", "j"] {
//!     let step = Step::new(Input::default().then_holding(held.chars()), &Default::default());
//!     writer.record(step, |step| step.run(&mut runner, dt));
//! }
//!
//! let recording = Recording::from_bytes(&writer.take_bytes())?;
//! assert_eq!(recording.play(game())?.last().unwrap()?.unwrap().0, 2);
//! # Ok::<(), ReplayError>(())
//! ```

mod answers;
mod checkpoint;
mod entry;
mod file;
mod log;
mod reader;
mod writer;

use std::sync::Arc;

pub use checkpoint::checkpointed;
pub use reader::Reader;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use writer::Writer;

use self::checkpoint::Checkpoint;
use self::entry::{Entry, Header};
use crate::input::Input;
use crate::replay::{Aid, Aids, Digest, Replay, ReplayError};
use crate::task::Request;
use crate::tuning::Tuning;
use crate::{Node, Runner, Setup, Time, Wire};

/// The most bytes that a recording may have.
pub const MAX_BYTES: u64 = 64 << 20;

/// What a recording needs to know of a game's output. The host's `Frame` is one.
pub trait Output {
    /// The jobs that it asks for.
    fn requests(&self) -> &[Request];

    /// What shows whether a second run is the same as the first.
    fn digest(&self) -> Digest;
}

/// All that a game is given for one step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<A> {
    /// Its input.
    pub input: Input<A>,
    /// The values of its tunable constants.
    pub tuning: Tuning,
}

impl<A> Step<A> {
    /// A step with this input and tuning.
    #[inline]
    pub fn new(input: Input<A>, tuning: &Tuning) -> Self {
        let tuning = tuning.clone();
        Self { input, tuning }
    }

    /// Has a game take it.
    pub fn run<N: Node<In = Input<A>>>(self, game: &mut Runner<N>, dt: Time) -> Option<N::Out> {
        self.tuning.during(|| game.step(dt, self.input))
    }
}

/// A recorded run of a game. A copy shares its contents.
#[derive(Clone, Debug)]
pub struct Recording {
    header: Header,
    /// What the entries refer to by number.
    names: Arc<[Arc<str>]>,
    /// In order, each with the number of steps before it.
    entries: Arc<[(u64, Entry)]>,
    steps: u64,
    /// Whether there is one more step, in which the game panicked or ended.
    has_unfinished_step: bool,
    aids: Aids,
}

impl Recording {
    /// The inputs of a replay, as a recording of the game with this name. It has no digests.
    pub fn from_replay<A: Copy + PartialEq + Serialize + DeserializeOwned>(
        name: &str,
        replay: &Replay<Input<A>>,
    ) -> Self {
        let mut writer = Writer::new(name, replay.seed(), replay.dt());
        let unknown = Aids::from([Aid::Autoplay]);
        let aids = replay.aids().unwrap_or(&unknown);
        aids.iter().for_each(|aid| writer.note(*aid));
        replay.inputs().for_each(|input| writer.skip(&input));
        Self::from_bytes(&writer.take_bytes()).expect("a writer keeps to the format")
    }

    /// The same steps, taken from this [checkpoint](checkpointed).
    #[must_use]
    pub fn starting_at(self, checkpoint: &impl Serialize) -> Self {
        let first = Checkpoint::new(self.seed(), checkpoint).map(Entry::Checkpoint);
        let first = first.into_iter().map(|entry| (0, entry));
        let entries = first.chain(self.entries.iter().cloned()).collect();
        Self { entries, ..self }
    }

    /// Its last checkpoint and the steps since, which is all that is needed to go on from its end.
    #[must_use]
    pub fn since_checkpoint(self) -> Self {
        let Some(at) = self.checkpoint_by(self.steps) else {
            return self;
        };
        let skipped = self.entries[at].0;
        let standing = entry::still_in_force(&self.entries[..at]);
        let since = self.entries[at..].iter();
        Self {
            entries: (standing.into_iter().map(|entry| (0, entry.clone())))
                .chain(since.map(|(step, entry)| (step - skipped, entry.clone())))
                .collect(),
            steps: self.steps - skipped,
            ..self
        }
    }

    /// The name of its game.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// The seed that the game was started with.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// The length of each step.
    pub fn dt(&self) -> Time {
        self.header.dt
    }

    /// The number of steps that the game got through.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What made the run easier, of what a window can tell: going back in the overlay, tuned numbers,
    /// and resuming. A rewind that is a part of the game shows in its inputs.
    pub fn aids(&self) -> &Aids {
        &self.aids
    }

    /// Checks that it is of the game with this name and this length of step.
    ///
    /// # Errors
    ///
    /// If it is not.
    pub fn check_game(&self, name: &str, dt: Time) -> Result<(), ReplayError> {
        let found = match (self.name() == name, self.dt() == dt) {
            (true, true) => return Ok(()),
            (true, false) => format!("{name} at another rate"),
            (false, _) => self.name().into(),
        };
        let expected = name.into();
        Err(ReplayError::OtherGame { found, expected })
    }

    /// Starts a game as the recorded one was.
    pub fn start<N: Node>(&self, game: Wire<N>) -> Runner<N> {
        Runner::with_setup(game, Setup::new(self.seed()).with_step(self.dt()))
    }

    /// Plays it again, and gives each step's output, or an error where a digest first differs.
    ///
    /// # Errors
    ///
    /// If it begins at a checkpoint that the game does not take.
    pub fn play<A, N>(
        &self,
        game: Wire<N>,
    ) -> Result<impl Iterator<Item = Result<Option<N::Out>, ReplayError>> + use<A, N>, ReplayError>
    where
        A: Copy + PartialEq + DeserializeOwned,
        N: Node<In = Input<A>, Out: Output> + Clone,
    {
        let (mut game, mut reader, dt) = (self.start(game), Reader::new(self), self.dt());
        reader.skip_to_checkpoint(&mut game, 0)?;
        Ok((0..self.steps).map_while(move |_| {
            let output = reader.play(|step| step.run(&mut game, dt))?;
            Some(
                reader
                    .difference()
                    .map_or(Ok(output), |steps| Err(ReplayError::Mismatch(steps))),
            )
        }))
    }

    /// Where the last checkpoint is among the entries, of those after no more than so many steps.
    fn checkpoint_by(&self, steps: u64) -> Option<usize> {
        (self.entries.iter())
            .rposition(|(step, entry)| *step <= steps && matches!(entry, Entry::Checkpoint(_)))
    }
}
