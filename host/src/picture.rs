mod blend;
mod canvas;
mod sampler;
mod seams;
mod shapes;
mod sprites;
mod stamp;
mod stamps;
mod text;
#[cfg(feature = "tiled")]
mod tiles;

use std::path::Path;
use std::{fmt, io};

use wirework::glam::Vec2;

use self::canvas::{Canvas, PixelBox};
use self::stamps::Stamps;
use crate::{Frame, files, widgets};

/// A [`Frame`] as pixels.
#[derive(Clone)]
pub struct Picture {
    canvas: Canvas,
    /// Pixels for each of the game's units.
    scale: f32,
    is_opaque: bool,
    stamps: Stamps,
}

impl Picture {
    /// The most pixels along a side.
    pub const MAX_SIDE: u32 = 8192;

    /// Draws a frame of a game that is `size` units large, at `scale` pixels a unit. Each side is
    /// kept between 1 and 8,192 pixels. The background is made opaque.
    pub fn of(frame: &Frame, size: Vec2, scale: f32) -> Self {
        Self::drawn(frame, size, scale, true)
    }

    /// As [`of`](Self::of), but the background keeps its opacity.
    pub fn translucent(frame: &Frame, size: Vec2, scale: f32) -> Self {
        Self::drawn(frame, size, scale, false)
    }

    /// Draws another frame in its place. That is quicker than making a new picture, since sprites
    /// and letters are remembered at the size that they were drawn.
    pub fn redraw(&mut self, frame: &Frame) {
        let background = frame.background;
        self.canvas.clear(if self.is_opaque {
            background.with_w(1.0)
        } else {
            background
        });
        self.draw_all(frame);
        let (screen, mut top) = (
            Vec2::from(self.size().map(|side| side as f32)) / self.scale,
            0.0,
        );
        for text in frame.notices() {
            let (notice, bottom) = widgets::notice(text, screen, top);
            self.draw_all(&notice);
            top = bottom;
        }
        self.stamps.end_frame();
    }

    fn draw_all(&mut self, frame: &Frame) {
        let shared_edges = seams::shared_edges(frame.shapes(), self.scale);
        for (numbers, clip) in frame.back_to_front() {
            self.canvas
                .clip_to(clip.map(|clip| PixelBox::nearest(clip, self.scale)));
            for number in numbers {
                let shared = shared_edges.get(number).copied().unwrap_or_default();
                self.draw(&frame.shapes()[number], shared);
            }
        }
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.canvas.size()
    }

    /// Its pixels, row by row, as red, green, blue and opacity. In a translucent picture, each
    /// colour is multiplied by the opacity.
    pub fn bytes(&self) -> &[u8] {
        self.canvas.bytes()
    }

    /// The red, green and blue of a pixel, if it is inside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let [width, height] = self.size();
        let start = (x < width && y < height).then(|| 4 * (y * width + x) as usize)?;
        self.bytes()[start..].first_chunk().copied()
    }

    /// Writes a PNG file, by rename. A name that ends in another format's extension is refused.
    ///
    /// # Errors
    ///
    /// If the name is refused, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        wirework::disk::check_extension(&path, &["png"])?;
        let [width, height] = self.size();
        let pixels = tiny_skia::PixmapRef::from_bytes(self.bytes(), width, height);
        let png = pixels.expect("the sides are in range").encode_png();
        files::write(path, &png.map_err(io::Error::other)?)
    }

    fn drawn(frame: &Frame, size: Vec2, scale: f32, is_opaque: bool) -> Self {
        let sides = (size * scale).round().to_array();
        let mut picture = Self {
            canvas: Canvas::new(sides.map(|side| (side as u32).clamp(1, Self::MAX_SIDE))),
            scale,
            is_opaque,
            stamps: Stamps::default(),
        };
        picture.redraw(frame);
        picture
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:?})", self.size())
    }
}
