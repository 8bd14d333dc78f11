use std::ops::RangeInclusive;

/// Why a replay was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes do not begin as a replay does.
    #[error("this is not a Wirework replay")]
    NotAReplay,
    /// The file's format has this version, which is not known yet.
    #[error("this replay is in format version {0}, which is newer than this program reads")]
    Newer(u32),
    /// The end of the file is missing.
    #[error("this replay is cut short")]
    Cut,
    /// The file does not match its checksum, or contradicts itself.
    #[error("this replay has been altered or damaged")]
    Altered,
    /// It is of another game, or another version of the rules.
    #[error("this replay was made with the rules {found:?}, and these are {expected:?}")]
    OtherRules {
        /// The rules that it names.
        found: String,
        /// The rules that were to play it.
        expected: String,
    },
    /// It has more than [`MAX_STEPS`](super::MAX_STEPS).
    #[error("this replay has over {} steps", super::MAX_STEPS)]
    TooLong,
    /// The game gave other outputs, starting somewhere in these steps, counted from 1.
    #[error("the game first differs from this replay in steps {} to {}", .0.start(), .0.end())]
    Mismatch(RangeInclusive<u64>),
}
