use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::Pixmap;
use wirework::glam::Vec2;

use super::shapes::Ink;
use crate::{Align, Color};

/// Larger letters are left out, since each is rasterised whole.
const LARGEST: f32 = 4096.0;

#[derive(Clone)]
pub struct Typesetter(FontRef<'static>);

impl Typesetter {
    pub fn new() -> Self {
        Self(
            FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR)
                .expect("the font is built in"),
        )
    }

    /// `at` and `size` are in pixels.
    pub fn write(
        &self,
        pixels: &mut Pixmap,
        text: &str,
        at: Vec2,
        size: f32,
        align: Align,
        color: Color,
    ) {
        if !(0.0..=LARGEST).contains(&size) {
            return;
        }
        let (font, ink) = (self.0.as_scaled(size), Ink::new(color));
        let advance = font.h_advance(font.glyph_id('0'));
        let near = |side: u32| -2.0 * size..side as f32 + 2.0 * size;
        let (columns, rows) = (near(pixels.width()), near(pixels.height()));
        for (row, line) in text.lines().enumerate() {
            let width = advance * line.chars().count() as f32;
            let left = match align {
                Align::Left => at.x,
                Align::Center => at.x - width / 2.0,
                Align::Right => at.x - width,
            };
            let baseline = at.y + size * row as f32 + (font.ascent() + font.descent()) / 2.0;
            for (column, letter) in line.chars().enumerate() {
                let mut glyph = font.scaled_glyph(letter);
                glyph.position = point(left + advance * column as f32, baseline);
                if columns.contains(&glyph.position.x)
                    && rows.contains(&baseline)
                    && let Some(outline) = font.outline_glyph(glyph)
                {
                    let corner = outline.px_bounds().min;
                    outline.draw(|x, y, coverage| {
                        ink.blend(
                            pixels,
                            corner.x as i32 + x as i32,
                            corner.y as i32 + y as i32,
                            coverage,
                        )
                    });
                }
            }
        }
    }
}
