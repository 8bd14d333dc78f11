use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageReader, Limits, RgbaImage, imageops};
use tiny_skia::ColorU8;
use wirework::glam::{Vec2, vec2};

/// A picture to draw in a [`Frame`](crate::Frame). Copies share their pixels.
#[derive(Clone, PartialEq)]
pub struct Image(pub(crate) Arc<Pixels>);

#[derive(PartialEq, Eq)]
pub(crate) struct Pixels {
    pub size: [u32; 2],
    /// Row by row. Red is the lowest byte, and each colour is multiplied by the opacity.
    pub data: Vec<u32>,
}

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

    /// An image of these pixels, row by row, each as red, green, blue and opacity.
    ///
    /// ```
    /// # use wirework_host::Image;
    /// assert_eq!(Image::from_pixels([2, 1], &[255; 8]).unwrap().size().x, 2.0);
    /// assert!(Image::from_pixels([2, 2], &[255; 8]).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If there are not four bytes for each pixel, or a side is zero or too long.
    pub fn from_pixels(size @ [width, height]: [u32; 2], bytes: &[u8]) -> Result<Self, ImageError> {
        if !size.iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            let most = Self::MAX_SIDE;
            return Err(ImageError(format!(
                "it is {width} by {height}, and a side is from 1 to {most} pixels"
            )));
        }
        let (needed, given) = (4 * width as usize * height as usize, bytes.len());
        if given != needed {
            return Err(ImageError(format!(
                "{width} by {height} pixels take {needed} bytes, not {given}"
            )));
        }
        let packed = |&[red, green, blue, alpha]: &[u8; 4]| {
            let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            u32::from_le_bytes([color.red(), color.green(), color.blue(), alpha])
        };
        let data = bytes.as_chunks().0.iter().map(packed).collect();
        Ok(Self(Arc::new(Pixels { size, data })))
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::from(self.0.size.map(|side| side as f32))
    }

    /// Its pixels, as [`from_pixels`](Self::from_pixels) takes them. A nearly clear one's colour is only
    /// roughly what it was.
    ///
    /// ```
    /// # use wirework_host::Image;
    /// let pixels = [10, 20, 30, 255, 255, 0, 0, 51];
    /// assert_eq!(Image::from_pixels([2, 1], &pixels).unwrap().to_pixels(), pixels);
    /// ```
    pub fn to_pixels(&self) -> Vec<u8> {
        let unpacked = |pixel: &u32| {
            let [red, green, blue, alpha] = pixel.to_le_bytes();
            let color = tiny_skia::PremultipliedColorU8::from_rgba(red, green, blue, alpha);
            let color = color.map_or(ColorU8::from_rgba(0, 0, 0, 0), |color| color.demultiply());
            [color.red(), color.green(), color.blue(), alpha]
        };
        self.0.data.iter().flat_map(unpacked).collect()
    }

    /// The same image, with one opaque colour made clear.
    #[cfg(feature = "tiled")]
    pub(crate) fn without(&self, [red, green, blue]: [u8; 3]) -> Self {
        let key = u32::from_le_bytes([red, green, blue, 255]);
        let data = self
            .0
            .data
            .iter()
            .map(|&pixel| if pixel == key { 0 } else { pixel });
        Self(Arc::new(Pixels {
            size: self.0.size,
            data: data.collect(),
        }))
    }

    fn of(image: RgbaImage) -> Result<Self, ImageError> {
        Self::from_pixels(image.dimensions().into(), &image)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({:?})", self.0.size)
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
