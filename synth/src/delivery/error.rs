use std::io;

use crate::{PatchError, RateError, RenderError};

/// Why a sound was not delivered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeliveryError {
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Setting(&'static str),
    /// The sample rate is not one that works.
    #[error(transparent)]
    Rate(#[from] RateError),
    /// The sound was not rendered, or its file was not written.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// The patch could not be built again for a stem.
    #[error(transparent)]
    Patch(#[from] PatchError),
    /// The sound cannot be made as is asked, for this reason.
    #[error("{0}")]
    Impossible(String),
}

impl From<io::Error> for DeliveryError {
    fn from(error: io::Error) -> Self {
        Self::Render(error.into())
    }
}
