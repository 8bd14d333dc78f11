use std::io;

use wirework::Time;

use super::Render;

/// Why a sound was not rendered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The sound gave NaN or infinity.
    #[error("the sound reached {} at {:.6} s (sample {frame})", name_of(*.value), .at.as_secs())]
    NotFinite {
        /// The sample.
        value: f32,
        /// How many frames came before it.
        frame: u64,
        /// How long those last.
        at: Time,
    },
    /// The sound outlasts [`Render::DEFAULT_LIMIT`], and no length was set.
    #[error("the sound does not end within {} seconds", Render::DEFAULT_LIMIT.as_secs())]
    Endless,
    /// The length that was set would make a WAV file of over 4 GiB.
    #[error("a WAV file holds at most 4 GiB, which is {} seconds of this sound", .most.as_secs().floor())]
    TooLong {
        /// The most that fits.
        most: Time,
    },
    /// The watcher stopped the render.
    #[error("the render was cancelled")]
    Cancelled,
    /// The file could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn name_of(value: f32) -> &'static str {
    if value.is_nan() {
        "NaN (not a number)"
    } else {
        "infinity"
    }
}
