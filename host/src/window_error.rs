/// Why a game could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display, or it refused a window.
    #[error("cannot open a window; is there a display? ({0})")]
    Display(String),
    /// The display went away while the game ran.
    #[error("the connection to the display was lost")]
    Disconnected,
    /// There is no graphics driver, or it failed.
    #[error(
        "cannot draw in the window; is a Vulkan, Metal, Direct3D or OpenGL driver installed? ({0})"
    )]
    Graphics(String),
    /// A recording cannot be read, played or begun.
    #[error("{0}")]
    Recording(String),
    /// A game over a network could not go on.
    #[cfg(feature = "rollback")]
    #[error(transparent)]
    Match(#[from] wirework::rollback::MatchError),
}
