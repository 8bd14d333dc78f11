use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that made a run easier, so that it cannot be ranked with others.
// Replays store a variant by its number, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aid {
    /// Time was turned back.
    Rewind,
    /// It was of only a part, or could not be failed.
    Practice,
    /// It ran at another speed.
    Rate,
    /// A program played it.
    Autoplay,
    /// A [tunable](crate::tuning) number had another value.
    Tuned,
    /// It went on from a recording, or was stopped by the overlay.
    Resume,
}

/// All the aids of a run. A fair one has none.
pub type Aids = BTreeSet<Aid>;

impl fmt::Display for Aid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rewind => "rewind",
            Self::Practice => "practice",
            Self::Rate => "another rate",
            Self::Autoplay => "autoplay",
            Self::Tuned => "tuned numbers",
            Self::Resume => "resume",
        })
    }
}
