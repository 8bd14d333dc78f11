//! A play, saved as its presses.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::replay::{Aid, Aids, Digest};
use wirework::{Runner, Time};

use super::{Moment, Play, Press, Ruleset, Tally};

const FORMAT: &str = "wirework rhythm replay";
const VERSION: u32 = 1;

/// A whole play of a chart by the usual rules, which can be saved, watched and judged again.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, lanes::*, Recording}};
/// let lanes = Lanes::new(1, Chart::new([], [Note::short(Beat::ZERO, LaneNote::tap(0))])?)?;
/// let presses = lanes.autoplay(Skill::default(), &mut Random::new(0));
/// let saved = Recording::new(&lanes, presses).to_json();
/// assert_eq!(Recording::from_json(saved.as_bytes())?.verify(&lanes)?.score, 1_000_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    rules: String,
    chart: String,
    tally: Tally,
    presses: Arc<[Press]>,
    aids: Option<Aids>,
}

/// Why a recording was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It is something else, or is cut short.
    #[error("this is not a rhythm replay, or it is damaged: {0}")]
    Unreadable(String),
    /// Its format has this version, which is not known yet.
    #[error("this replay is in format version {0}, which is newer than this program reads")]
    Newer(u32),
    /// Its chart has other notes.
    #[error("this replay was made on another chart")]
    OtherChart,
    /// It was made by another version of the ruleset.
    #[error("this replay was made with the rules {found:?}, and these are {expected:?}")]
    OtherRules {
        /// Those that the replay names.
        found: String,
        /// Those that it was checked against.
        expected: String,
    },
    /// What it says of its result is not so.
    #[error(
        "this replay's result is not what its presses earn: it states a score of {stated}, and they earn {earned}"
    )]
    NotEarned {
        /// The score in the file. If it is right, the grade, combo or counts are not.
        stated: u32,
        /// The score of its presses.
        earned: u32,
    },
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `format`")]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    rules: String,
    chart: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    aids: Option<Aids>,
    result: Tally,
    presses: Vec<(Time, u8, bool)>,
}

impl Recording {
    /// The largest file that is worth reading, in bytes: over two million presses.
    pub const MAX_FILE_SIZE: u64 = 64 << 20;

    /// Judges presses, and records them with their result.
    pub fn new<R: Ruleset>(rules: &R, presses: impl Into<Arc<[Press]>>) -> Self {
        let presses = presses.into();
        Self {
            rules: R::RULES.into(),
            chart: rules.digest().to_string(),
            tally: judge(rules, &presses),
            presses,
            aids: None,
        }
    }

    /// What made the play easier, if the recording says.
    pub fn aids(&self) -> Option<&Aids> {
        self.aids.as_ref()
    }

    /// The same, saying that it had these aids too. With none, it says that there were no others.
    #[must_use]
    pub fn with_aids(mut self, aids: impl IntoIterator<Item = Aid>) -> Self {
        self.aids.get_or_insert_default().extend(aids);
        self
    }

    /// The [digest](Ruleset::digest) of its chart, as text.
    pub fn chart(&self) -> &str {
        &self.chart
    }

    /// The [name of the rules](Ruleset::RULES) that made it.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// Whether it was made on the chart that has this [digest](Ruleset::digest).
    pub fn is_on(&self, chart: Digest) -> bool {
        self.chart == chart.to_string()
    }

    /// The result that it states.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// A digest of its chart, presses and result, by which to compare two copies.
    pub fn digest(&self) -> Digest {
        let presses: Vec<_> = self
            .presses
            .iter()
            .map(|press| (press.time, press.button, press.down))
            .collect();
        let Tally {
            score,
            max_combo,
            accuracy,
            ..
        } = self.tally;
        Digest::of(&(&self.chart, presses, score, max_combo, accuracy))
    }

    /// Its presses. Give them to [`replayed`](crate::replayed) to watch it.
    pub fn presses(&self) -> &Arc<[Press]> {
        &self.presses
    }

    /// Judges it afresh, and gives the result if that is the one that it states.
    ///
    /// # Errors
    ///
    /// If it was made on another chart or by other rules, or its result is not what it states.
    pub fn verify<R: Ruleset>(&self, rules: &R) -> Result<Tally, RecordingError> {
        if !self.is_on(rules.digest()) {
            return Err(RecordingError::OtherChart);
        }
        if self.rules != R::RULES {
            return Err(RecordingError::OtherRules {
                found: self.rules.clone(),
                expected: R::RULES.into(),
            });
        }
        let earned = judge(rules, &self.presses);
        match serde_json::to_value(earned).ok() == serde_json::to_value(self.tally).ok() {
            true => Ok(earned),
            false => Err(RecordingError::NotEarned {
                stated: self.tally.score,
                earned: earned.score,
            }),
        }
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let presses = self
            .presses
            .iter()
            .map(|press| (press.time, press.button, press.down))
            .collect();
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            rules: self.rules.clone(),
            chart: self.chart.clone(),
            aids: self.aids.clone(),
            result: self.tally,
            presses,
        };
        serde_json::to_string(&stored).expect("it is plain data") + "\n"
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it is no replay, is damaged, or is of a newer version.
    pub fn from_json(bytes: &[u8]) -> Result<Self, RecordingError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let unreadable = |error: serde_json::Error| RecordingError::Unreadable(error.to_string());
        match serde_json::from_str(&text).map_err(unreadable)? {
            Header { format, .. } if format != FORMAT => {
                return Err(RecordingError::Unreadable(format!(
                    "its format is {format:?}"
                )));
            }
            Header { version, .. } if version > VERSION => {
                return Err(RecordingError::Newer(version));
            }
            Header { .. } => {}
        }
        let Stored {
            rules,
            chart,
            aids,
            result,
            presses,
            ..
        } = serde_json::from_str(&text).map_err(unreadable)?;
        if !presses.is_sorted_by_key(|(time, ..)| *time) {
            return Err(RecordingError::Unreadable(
                "its presses are out of order".into(),
            ));
        }
        let presses = presses
            .into_iter()
            .map(|(time, button, down)| Press { time, button, down })
            .collect();
        Ok(Self {
            rules,
            chart,
            tally: result,
            presses,
            aids,
        })
    }
}

fn judge<R: Ruleset>(rules: &R, presses: &[Press]) -> Tally {
    let whole = Moment {
        time: Time::MAX,
        presses: presses.into(),
    };
    Runner::new(Play::new(rules).wire())
        .step(Time::ZERO, whole)
        .map(|state| state.tally)
        .unwrap_or_default()
}
