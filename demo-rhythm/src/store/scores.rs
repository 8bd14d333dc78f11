use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::replay::Digest;
use wirework_host::files;
use wirework_rhythm::{Recording, Tally};

use super::Stored;

/// Every play that came to an end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// By the digest of the chart, so they follow it when its file moves or is converted.
    charts: BTreeMap<String, Vec<Score>>,
}

/// One play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The song and difficulty, for a person who reads the file.
    pub name: String,
    /// How it went.
    pub result: Tally,
    /// The name of its replay's file.
    pub replay: String,
}

/// A play to add to the [`Scores`], or to take from them.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    chart: Digest,
    score: Score,
    /// None if it is to be deleted.
    recording: Option<Arc<Recording>>,
}

impl Played {
    /// A play of the chart with this digest and name.
    pub fn new(chart: Digest, name: String, recording: Recording) -> Self {
        let presses: Vec<_> = recording
            .presses()
            .iter()
            .map(|press| (press.time, press.button))
            .collect();
        let score = Score {
            name,
            result: recording.tally(),
            replay: format!("{}.json", Digest::of(&(chart, presses))),
        };
        Self {
            chart,
            score,
            recording: Some(Arc::new(recording)),
        }
    }

    /// The deleting of a play, with its replay.
    pub(crate) fn deleted(chart: Digest, score: Score) -> Self {
        Self {
            chart,
            score,
            recording: None,
        }
    }
}

impl Score {
    /// Where its replay is, given where the scores are.
    pub fn replay_path(&self, scores: &Path) -> PathBuf {
        scores
            .with_file_name("replays")
            .join(Path::new(&self.replay).file_name().unwrap_or_default())
    }
}

impl Scores {
    /// A chart's plays, oldest first.
    pub fn of(&self, chart: Digest) -> &[Score] {
        self.charts
            .get(&chart.to_string())
            .map_or(&[], Vec::as_slice)
    }

    /// Its best. A play that was cleared beats any that failed.
    pub fn best(&self, chart: Digest) -> Option<&Score> {
        self.best_of(&[chart])
    }

    /// The best on any of these charts.
    pub(crate) fn best_of(&self, charts: &[Digest]) -> Option<&Score> {
        let scores = charts.iter().flat_map(|chart| self.of(*chart));
        scores.max_by_key(|score| (!score.result.failed, score.result.score))
    }
}

impl Stored for Scores {
    const NAME: &str = "Scores";
    const VERSION: u32 = 1;
    type Change = Played;

    fn apply(
        &mut self,
        Played {
            chart,
            score,
            recording,
        }: &Played,
    ) {
        let scores = self.charts.entry(chart.to_string()).or_default();
        if recording.is_none() {
            scores.retain(|other| other.replay != score.replay);
        } else if scores.iter().all(|other| other.replay != score.replay) {
            scores.push(score.clone());
        }
    }

    /// The replay comes first and goes last, so that no score is ever without one.
    fn prepare(played: &Played, file: &Path) -> io::Result<()> {
        let Some(recording) = &played.recording else {
            return Ok(());
        };
        let path = played.score.replay_path(file);
        files::make_folder(path.parent().unwrap_or(file))?;
        files::write(path, recording.to_json().as_bytes())
    }

    fn clean_up(played: &Played, file: &Path) -> io::Result<()> {
        match played.recording {
            Some(_) => Ok(()),
            None => files::remove(played.score.replay_path(file)),
        }
    }
}
