use std::fmt;

use serde::{Serialize, Serializer};
use wirework::prelude::*;
use wirework::recording::{Output, Recording};
use wirework::replay::{Digest, Playback, Replay, ReplayError, rules_of};
use wirework::task::Request;
use wirework_host::STEP;

use crate::cabinet::cabinet;
use crate::rules::{Keys, ONE_GAME_RULES, RULES, Scene, Screen, arcade, one_game};

/// The game's name, on its window and in its recordings.
pub const NAME: &str = "Asteroids";

/// Makes a recording that a window can show, of a replay that `simulate` wrote.
///
/// # Errors
///
/// If it is no replay of this game.
pub fn import(file: &[u8]) -> Result<Recording, ReplayError> {
    Ok(Recording::from_replay(
        NAME,
        &Replay::<Keys>::from_bytes(RULES, file)?,
    ))
}

/// A replay of the arcade or of one game, with the wire that plays it.
pub fn replay_in(file: &[u8]) -> Result<(Replay<Keys>, BoxWire<Keys, Scene>), ReplayError> {
    let (rules, game) = match rules_of(file)? {
        ONE_GAME_RULES => (ONE_GAME_RULES, one_game().boxed()),
        _ => (RULES, arcade().boxed()),
    };
    let replay = Replay::<Keys>::from_bytes(rules, file)?;
    if replay.dt() != STEP {
        let rate = |dt: Time| format!("{rules} at {:.0} steps a second", dt.as_secs().recip());
        return Err(ReplayError::OtherRules {
            found: rate(replay.dt()),
            expected: rate(STEP),
        });
    }
    Ok((replay, game))
}

/// A scene is checked as its frame is. The high scores change nothing in it, so it needs no jobs.
impl Output for Scene {
    fn requests(&self) -> &[Request] {
        &[]
    }

    fn digest(&self) -> Digest {
        Digest::of(&self.world)
    }
}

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
    /// Plays a replay or a recording again, and checks that it gives the same game.
    ///
    /// # Errors
    ///
    /// If it is no replay of this game, or the game comes out otherwise.
    pub fn verify(file: &[u8]) -> Result<Self, ReplayError> {
        match Recording::from_bytes(file) {
            Err(ReplayError::NotARecording) => Self::of_replay(file),
            recording => Self::of_recording(&recording?),
        }
    }

    fn of_recording(recording: &Recording) -> Result<Self, ReplayError> {
        recording.check_game(NAME, STEP)?;
        let mut report = Self::default();
        for output in recording.play(cabinet())? {
            report.add(output?.as_ref());
        }
        Ok(report)
    }

    fn of_replay(file: &[u8]) -> Result<Self, ReplayError> {
        let (replay, game) = replay_in(file)?;
        let mut report = Self::default();
        for output in Playback::new(&replay, game) {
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
