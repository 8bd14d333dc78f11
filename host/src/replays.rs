#[cfg(not(target_family = "wasm"))]
mod start;

use std::path::PathBuf;

use wirework::recording::Recording;
use wirework::replay::ReplayError;

#[cfg(not(target_family = "wasm"))]
pub use self::start::Start;
use crate::WindowError;

/// Makes a recording of a file that is not one.
type Import = fn(&[u8]) -> Result<Recording, ReplayError>;

/// The files that [`Window::run_recorded`](crate::Window::run_recorded) writes and plays. With the
/// `clap` feature, it can be flattened into a game's own arguments.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a page is not recorded")
)]
#[must_use]
pub struct Replays {
    /// Record the run as it goes. With --resume, the file holds the old part too
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub record: Option<PathBuf>,
    /// Show a recorded run
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "FILE", conflicts_with = "resume")
    )]
    pub replay: Option<PathBuf>,
    /// Play on from the end of a recorded run
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub resume: Option<PathBuf>,
    #[cfg_attr(feature = "clap", arg(skip))]
    pub(crate) name: Option<String>,
    #[cfg_attr(feature = "clap", arg(skip))]
    import: Option<Import>,
    #[cfg_attr(feature = "clap", arg(skip))]
    is_save: bool,
}

impl Replays {
    /// The program's `--record FILE`, `--replay FILE` and `--resume FILE`. Other arguments are passed over.
    ///
    /// # Errors
    ///
    /// If one of those has no file.
    pub fn from_args() -> Result<Self, WindowError> {
        let (mut replays, mut arguments) = (Self::default(), std::env::args_os());
        while let Some(argument) = arguments.next() {
            let argument = argument.to_str().unwrap_or_default();
            let (flag, joined) = argument.split_once('=').unzip();
            let file = match flag.unwrap_or(argument) {
                "--record" => &mut replays.record,
                "--replay" => &mut replays.replay,
                "--resume" => &mut replays.resume,
                _ => continue,
            };
            let path = joined.map(Into::into).or_else(|| arguments.next());
            *file = Some(
                path.ok_or_else(|| WindowError::Recording(format!("{argument} needs a file")))?
                    .into(),
            );
        }
        Ok(replays)
    }

    /// Saves the game all the time, and goes on from the save if there is one. Each start drops what
    /// came before the last [checkpoint](wirework::recording::checkpointed).
    pub fn saving(file: impl Into<PathBuf>) -> Self {
        Self {
            record: Some(file.into()),
            is_save: true,
            ..Self::default()
        }
    }

    /// Names the game, so that another's recordings are refused. Unless set, it is the window's title.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Has `import` read any file that is not a recording, as by [`Recording::from_replay`].
    pub fn importing(self, import: fn(&[u8]) -> Result<Recording, ReplayError>) -> Self {
        Self {
            import: Some(import),
            ..self
        }
    }
}
