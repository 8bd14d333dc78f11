use std::fmt;

use serde::{Serialize, Serializer};
use wirework::replay::{Digest, Playback, Replay, ReplayError};
use wirework_host::STEP;

use crate::rules::{Keys, RULES, Scene, Screen, arcade};

/// What came of a run. The score and wave are the highest of any game in it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    steps: u64,
    score: u32,
    wave: u32,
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
    pub fn verify(file: &[u8]) -> Result<Self, ReplayError> {
        let replay = Replay::<Keys>::from_bytes(RULES, file)?;
        if replay.dt() != STEP {
            let rate = |dt: wirework::Time| {
                format!("{RULES} at {:.0} steps a second", dt.as_secs().recip())
            };
            return Err(ReplayError::OtherRules {
                found: rate(replay.dt()),
                expected: rate(STEP),
            });
        }
        let mut report = Self::default();
        for output in Playback::new(&replay, arcade()) {
            report.add(output?.as_ref());
        }
        Ok(report)
    }

    /// Takes in a step's output.
    pub fn add(&mut self, output: Option<&Scene>) {
        self.steps += 1;
        self.digest.add(&output);
        if let Some(scene) = output.filter(|scene| scene.screen != Screen::Title) {
            self.score = self.score.max(scene.world.tally.score);
            self.wave = self.wave.max(scene.world.tally.wave);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            steps,
            score,
            wave,
            digest,
        } = self;
        write!(
            f,
            "{steps} steps, score {score}, wave {wave}, digest {digest}"
        )
    }
}
