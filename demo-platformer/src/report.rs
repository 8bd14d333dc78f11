use std::error::Error;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use wirework::replay::{Digest, Playback, Replay, ReplayError, rules_of};
use wirework_host::STEP;

use crate::rules::{Keys, RULES, World, play};
use crate::{LEVELS, assets, read_level};

/// What came of a run.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    steps: u64,
    finished: bool,
    #[serde(serialize_with = "as_text")]
    digest: Digest,
}

fn as_text<S: Serializer>(digest: &Digest, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(digest)
}

impl Report {
    /// Plays a replay file again, and checks that it gives the same game.
    ///
    /// # Errors
    ///
    /// If it is no replay of this game, or the game comes out otherwise.
    pub fn verify(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        let (found, rules) = (rules_of(file)?, |level| format!("{RULES} {level}"));
        let level = (1..=LEVELS)
            .find(|level| found == rules(*level))
            .unwrap_or(1);
        let replay = Replay::<Keys>::from_bytes(&rules(level), file)?;
        if replay.dt() != STEP {
            let (found, expected) = (format!("{found} at another rate"), rules(level));
            return Err(ReplayError::OtherRules { found, expected }.into());
        }
        let (level, mut report) = (read_level(&assets(), level)?, Self::default());
        for world in Playback::new(&replay, play(level.clone(), level.start)) {
            report.add(world?.as_ref());
        }
        Ok(report)
    }

    /// Takes in a step's output.
    pub fn add(&mut self, world: Option<&Arc<World>>) {
        self.steps += 1;
        self.digest.add(&world);
        self.finished |= world.is_some_and(|world| world.finished);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.finished {
            "finished"
        } else {
            "not finished"
        };
        write!(f, "{} steps, {outcome}, digest {}", self.steps, self.digest)
    }
}
