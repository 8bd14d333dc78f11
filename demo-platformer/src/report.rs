use std::error::Error;
use std::fmt;

use serde::{Serialize, Serializer};
use wirework::recording::Recording;
use wirework::replay::{Digest, Playback};

use crate::rules::{World, play};
use crate::{Content, assets, game, read_level, recordings};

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
        let (level, replay) = recordings::level_replay(file)?;
        let (level, mut report) = (read_level(&assets(), level)?, Self::default());
        for world in Playback::new(&replay, play(level.clone(), level.start)) {
            report.add(world?.as_deref());
        }
        Ok(report)
    }

    /// The same for a recording of the whole game. It is finished if any level was.
    ///
    /// # Errors
    ///
    /// If it is of another game or of a map that is gone, or the game comes out otherwise.
    pub fn verify_recording(recording: &Recording) -> Result<Self, Box<dyn Error>> {
        let (map, mut report) = (recordings::map_of(recording)?, Self::default());
        Content::read(&assets(), map.as_deref())?;
        for frame in recording.play(game(map))? {
            report.add(frame?.as_ref().and_then(|frame| frame.state()));
        }
        Ok(report)
    }

    /// Takes in a step's output.
    pub fn add(&mut self, world: Option<&World>) {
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
