mod shapes;
#[cfg(feature = "system-fonts")]
mod system_letters;
mod text;

use std::path::Path;
use std::{fmt, io};

use tiny_skia::Pixmap;
use wirework::glam::Vec2;

use self::text::Typesetter;
use crate::{Color, Frame, Shape, files};

/// The most pixels along either side of a picture.
const LONGEST_SIDE: f32 = 8192.0;

/// A [`Frame`] as pixels.
#[derive(Clone)]
pub struct Picture {
    pixels: Pixmap,
    /// Pixels for each of the game's units.
    scale: f32,
    typesetter: Typesetter,
    /// A first shape that is an image, as it was last drawn. Stretching one is slow.
    backdrop: Option<(Color, Shape, Pixmap)>,
}

impl Picture {
    /// Draws a frame of a game that is `size` units large, at `scale` pixels a unit. Each side is
    /// kept between 1 and 8,192 pixels.
    pub fn of(frame: &Frame, size: Vec2, scale: f32) -> Self {
        let [width, height] = (size * scale)
            .round()
            .min(Vec2::splat(LONGEST_SIDE))
            .to_array()
            .map(|side| (side as u32).max(1));
        let pixels = Pixmap::new(width, height).expect("the sides are in range");
        let mut picture = Self {
            pixels,
            scale,
            typesetter: Typesetter::new(),
            backdrop: None,
        };
        picture.redraw(frame);
        picture
    }

    /// Draws another frame in its place.
    pub fn redraw(&mut self, frame: &Frame) {
        let image = frame
            .shapes()
            .first()
            .filter(|shape| matches!(shape, Shape::Image { .. }));
        match &self.backdrop {
            Some((color, shape, pixels)) if (*color, Some(shape)) == (frame.background, image) => {
                self.pixels.data_mut().copy_from_slice(pixels.data());
            }
            _ => {
                self.pixels
                    .fill(shapes::skia_color(frame.background.with_w(1.0)));
                image.inspect(|image| self.draw(image));
                self.backdrop =
                    image.map(|image| (frame.background, image.clone(), self.pixels.clone()));
            }
        }
        frame
            .shapes()
            .iter()
            .skip(image.is_some().into())
            .for_each(|shape| self.draw(shape));
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.pixels.width(), self.pixels.height()]
    }

    /// Its pixels, row by row, as red, green, blue and 255.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.data()
    }

    /// The red, green and blue of a pixel, if it is inside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let pixel = self
            .pixels
            .pixel(x, y)
            .filter(|_| x < self.pixels.width())?;
        Some([pixel.red(), pixel.green(), pixel.blue()])
    }

    /// Writes a PNG file, by rename. A name that ends in another format's extension is refused.
    ///
    /// # Errors
    ///
    /// If the name is refused, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        wirework::disk::check_extension(&path, &["png"])?;
        files::write(path, &self.pixels.encode_png().map_err(io::Error::other)?)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:?})", self.size())
    }
}
