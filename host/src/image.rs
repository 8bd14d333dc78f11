use std::sync::Arc;

use tiny_skia::Pixmap;
use wirework::glam::{Vec2, vec2};

/// A picture to draw in a [`Frame`](crate::Frame). Copies share their pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(pub(crate) Arc<Pixmap>);

/// Why an image could not be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot read the image: {0}")]
pub struct ImageError(String);

impl Image {
    /// Decodes a PNG file's bytes.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        Pixmap::decode_png(bytes)
            .map(|pixels| Self(Arc::new(pixels)))
            .map_err(|error| ImageError(error.to_string()))
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.0.width() as f32, self.0.height() as f32)
    }
}
