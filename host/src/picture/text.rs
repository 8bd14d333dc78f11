use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::Pixmap;
use unicode_width::UnicodeWidthChar;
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
            let width = advance * line.chars().map(cells).sum::<usize>() as f32;
            let left = match align {
                Align::Left => at.x,
                Align::Center => at.x - width / 2.0,
                Align::Right => at.x - width,
            };
            let baseline = at.y + size * row as f32 + (font.ascent() + font.descent()) / 2.0;
            let mut column = 0;
            for letter in line.chars() {
                let mut glyph = font.scaled_glyph(letter);
                glyph.position = point(left + advance * column as f32, baseline);
                column += cells(letter);
                let is_near = columns.contains(&glyph.position.x) && rows.contains(&baseline);
                if !is_near || letter.is_whitespace() && !letter.is_control() {
                    continue;
                }
                #[cfg(feature = "system-fonts")]
                if glyph.id.0 == 0 && !letter.is_control() {
                    let middle = glyph.position.x + advance * cells(letter) as f32 / 2.0;
                    // A wide letter is a square, which nearly fills its two cells.
                    let (at, em) = (Vec2::new(middle, baseline), 1.8 * advance);
                    if super::system_letters::draw(pixels, letter, at, em, &ink) {
                        continue;
                    }
                }
                if let Some(outline) = font.outline_glyph(glyph) {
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

/// The font's letters are all one width. Japanese, Korean and Chinese ones take twice that.
fn cells(letter: char) -> usize {
    letter.width().unwrap_or(1).max(1)
}
