use std::io::Cursor;
use std::sync::Arc;

use image::{ImageReader, Limits, RgbaImage, imageops};
use tiny_skia::{ColorU8, IntSize, Pixmap};
use wirework::glam::{Vec2, vec2};

/// A picture to draw in a [`Frame`](crate::Frame). Copies share their pixels.
#[derive(Clone, Debug)]
pub struct Image(pub(crate) Arc<Pixmap>);

/// Why an image could not be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot read the image: {0}")]
pub struct ImageError(String);

impl Image {
    /// The most pixels along a side.
    pub const MAX_SIDE: u32 = 8192;

    /// Decodes a PNG, JPEG or BMP file's bytes.
    ///
    /// # Errors
    ///
    /// If it is in another format, damaged, or too large.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ImageError> {
        Self::of(read(bytes)?)
    }

    /// Decodes one, and cuts it to the shape of `size` about its middle. One with more pixels
    /// than `size` is scaled down to it, as suits a background.
    ///
    /// # Errors
    ///
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_cropped(bytes: &[u8], size: Vec2) -> Result<Self, ImageError> {
        let (image, size) = (read(bytes)?, size.max(Vec2::ONE));
        let whole = vec2(image.width() as f32, image.height() as f32);
        let cut = (size * (whole / size).min_element()).round().max(Vec2::ONE);
        let (corner, kept) = ((whole - cut) / 2.0, cut.min(size));
        let cut = imageops::crop_imm(
            &image,
            corner.x as u32,
            corner.y as u32,
            cut.x as u32,
            cut.y as u32,
        );
        Self::of(imageops::thumbnail(&*cut, kept.x as u32, kept.y as u32))
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.0.width() as f32, self.0.height() as f32)
    }

    fn of(image: RgbaImage) -> Result<Self, ImageError> {
        let (size, mut bytes) = (
            IntSize::from_wh(image.width(), image.height()),
            image.into_raw(),
        );
        for pixel in bytes.as_chunks_mut().0 {
            let [red, green, blue, alpha] = *pixel;
            let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            *pixel = [color.red(), color.green(), color.blue(), alpha];
        }
        let pixels = size.and_then(|size| Pixmap::from_vec(bytes, size));
        pixels
            .map(|pixels| Self(Arc::new(pixels)))
            .ok_or_else(|| ImageError("it has no pixels".into()))
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

fn read(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| ImageError(error.to_string()))?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(Image::MAX_SIDE), Some(Image::MAX_SIDE));
    reader.limits(limits);
    reader
        .decode()
        .map(|image| image.into_rgba8())
        .map_err(|error| ImageError(error.to_string()))
}
