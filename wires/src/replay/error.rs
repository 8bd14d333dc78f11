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
    /// It has more than [`MAX_STEPS`](super::MAX_STEPS), or is a recording of too many bytes.
    #[error("this replay has over {} steps, or is too large", super::MAX_STEPS)]
    TooLong,
    /// The game gave other outputs, starting somewhere in these steps, counted from 1.
    #[error("the game first differs from this replay in steps {} to {}", .0.start(), .0.end())]
    Mismatch(RangeInclusive<u64>),
    /// The bytes do not begin as a recording of a whole game does.
    #[error("this is not a recording of a Wirework game")]
    NotARecording,
    /// It is a recording of another game.
    #[error("this is a recording of {found:?}, and this game is {expected:?}")]
    OtherGame {
        /// The game that it names.
        found: String,
        /// The game that was to play it.
        expected: String,
    },
    /// It is a recording that begins at a checkpoint, and the game does not take that.
    #[error("this recording begins at a checkpoint that the game cannot go to")]
    Checkpoint,
}
