use std::io;

/// The most samples in a [`Sample`](super::Sample).
pub const MOST_SAMPLES: usize = 32_000_000;

const FORMATS: &str = match cfg!(feature = "all-formats") {
    true => "WAV, AIFF, CAF, FLAC, ALAC, MP3, AAC, Vorbis or Opus",
    false => "WAV, Ogg Vorbis, FLAC or MP3; others need the feature `all-formats`",
};

/// Why a sample could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// The file could not be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not sound, or is damaged.
    #[error("it is damaged, or is not {formats} ({0})", formats = FORMATS)]
    Undecodable(String),
    /// It has over 32 million samples, which is over five minutes of stereo at 48 kHz.
    #[error("it has over {} samples", MOST_SAMPLES)]
    TooLong,
}

pub fn damaged(cause: impl ToString) -> SampleError {
    SampleError::Undecodable(cause.to_string())
}
