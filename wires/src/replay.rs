//! Recording a run, and playing it again.
//!
//! A wire is pure, so its seed and inputs are the whole run. A [`Replay`] also holds digests of
//! the outputs along the way, which show where a second run first differs. The replies of
//! [tasks](crate::task) and the [playhead](crate::music) are not in it, so record the part of a
//! game that does not read them. The `recording` module is for whole games.
//!
//! ```
//! # use wirework::{prelude::*, replay::*};
//! let game = || chance(0.5) >> integral(0.0);
//! let dt = Time::from_secs(0.01);
//!
//! let mut runner = Runner::seeded(game(), 7);
//! let mut recorder = Recorder::new("example 1", 7, dt);
//! for input in [1.0, 2.0, 3.0] {
//!     recorder.record(&input, runner.step(dt, input).as_ref());
//! }
//! let bytes = recorder.finish().to_bytes();
//!
//! let replay = Replay::<f64>::from_bytes("example 1", &bytes)?;
//! Playback::new(&replay, game()).seek(replay.steps())?;
//! # Ok::<(), ReplayError>(())
//! ```

mod aid;
mod changes;
mod digest;
mod error;
mod file;
mod playback;
mod recorder;
mod rerun;

use std::marker::PhantomData;

pub use aid::{Aid, Aids};
pub use digest::Digest;
pub use error::ReplayError;
pub use file::{aids_of, rules_of};
pub use playback::Playback;
pub use recorder::{Recorder, recorded};
pub use rerun::rerun;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::changes::Changes;
pub(crate) use self::changes::encode;
use crate::Time;

/// A digest is kept after every so many steps, and after the last.
const CHECK_EVERY: u64 = 120;

/// The most steps that a replay may have: a day, at 120 a second.
pub const MAX_STEPS: u64 = 24 * 3600 * 120;

/// A recorded run of a game whose input is `I`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay<I> {
    rules: String,
    run: Run,
    aids: Option<Aids>,
    input: PhantomData<fn() -> I>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    seed: u64,
    dt: Time,
    steps: u64,
    changes: Changes,
    checks: Vec<Digest>,
    digest: Digest,
}

impl<I> Replay<I> {
    /// The seed that the game was started with.
    pub fn seed(&self) -> u64 {
        self.run.seed
    }

    /// The length of each step.
    pub fn dt(&self) -> Time {
        self.run.dt
    }

    /// The number of steps.
    pub fn steps(&self) -> u64 {
        self.run.steps
    }

    /// The digest of all its outputs.
    pub fn digest(&self) -> Digest {
        self.run.digest
    }

    /// What made the run easier, if the replay says.
    pub fn aids(&self) -> Option<&Aids> {
        self.aids.as_ref()
    }

    /// The same, saying that it had these aids too. With none, it says that there were no others.
    #[must_use]
    pub fn with_aids(mut self, aids: impl IntoIterator<Item = Aid>) -> Self {
        self.aids.get_or_insert_default().extend(aids);
        self
    }

    /// Each step's input, as for a game whose rules have changed.
    ///
    /// ```
    /// # use wirework::{prelude::*, replay::*};
    /// let mut recorder = Recorder::new("example 1", 0, Time::from_secs(0.01));
    /// "aab".chars().for_each(|key| recorder.record(&key, Some(&())));
    /// assert_eq!(recorder.finish().inputs().collect::<String>(), "aab");
    /// ```
    pub fn inputs(&self) -> impl Iterator<Item = I>
    where
        I: DeserializeOwned,
    {
        let mut change = 0;
        (0..self.run.steps).map_while(move |step| self.run.changes.input(step, &mut change))
    }
}
