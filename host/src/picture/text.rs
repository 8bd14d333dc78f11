//! Draws text, from a stamp for each letter.

use ab_glyph::{Font as _, ScaleFont, point};
use wirework::glam::{Vec2, vec2};

use super::stamp::Stamp;
use super::stamps::{Source, Subject};
use super::{Picture, blend};
use crate::font::Letter;
use crate::{Align, Color, Font};

/// Larger letters are left out, since each is rasterised whole.
const LARGEST: f32 = 4096.0;

impl Picture {
    /// `at` and `size` are in pixels.
    pub(super) fn write(
        &mut self,
        font: &Font,
        text: &str,
        at: Vec2,
        size: f32,
        align: Align,
        color: Color,
    ) {
        if !(0.0..=LARGEST).contains(&size) {
            return;
        }
        let (face, tint) = (font.face().as_scaled(size), blend::packed(color));
        let [columns, rows] = self
            .size()
            .map(|side| -2.0 * size..side as f32 + 2.0 * size);
        for (row, line) in text.lines().enumerate() {
            let left = match align {
                Align::Left => at.x,
                Align::Center => at.x - font.width(line, size) / 2.0,
                Align::Right => at.x - font.width(line, size),
            };
            let start = vec2(
                left,
                at.y + size * row as f32 + (face.ascent() + face.descent()) / 2.0,
            );
            // A font that is drawn as pixels is sharp only on whole ones.
            let start = if font.0.is_some() {
                start.round()
            } else {
                start
            };
            for placed in font
                .letters(line, size)
                .take_while(|_| rows.contains(&start.y))
            {
                let letter = placed.letter;
                let is_blank = letter.is_whitespace() && !letter.is_control();
                if is_blank || !columns.contains(&(start.x + placed.left)) {
                    continue;
                }
                let place = ((start + vec2(placed.left, 0.0)) * 4.0)
                    .round()
                    .to_array()
                    .map(|part| part as i32);
                let quarters = place.map(|part| part.rem_euclid(4) as u8);
                let subject = Subject::letter(font, letter, size, quarters);
                let make = || {
                    stamp(
                        font,
                        &placed,
                        size,
                        Vec2::from(quarters.map(f32::from)) / 4.0,
                    )
                    .unwrap_or_default()
                };
                if let Some(stamp) =
                    self.stamps
                        .get(subject, || Source::Font(font.clone()), false, make)
                {
                    stamp.draw(&mut self.canvas, place.map(|part| part.div_euclid(4)), tint);
                }
            }
        }
    }
}

/// A letter in white, with the left end of its baseline at `at`.
fn stamp(font: &Font, placed: &Letter, size: f32, at: Vec2) -> Option<Stamp> {
    let built_in = Font::default();
    let stand_in = || (built_in.face(), built_in.face().glyph_id(placed.letter));
    let (face, id) = font.own(placed.letter).unwrap_or_else(stand_in);
    #[cfg(feature = "system-fonts")]
    if id.0 == 0
        && !placed.letter.is_control()
        && let Some(stamp) = from_system(placed, size, at)
    {
        return Some(stamp);
    }
    let outline = face.outline_glyph(id.with_scale_and_position(size, point(at.x, at.y)))?;
    let bounds = Some(outline.px_bounds())
        .filter(|bounds| bounds.width().max(bounds.height()) <= 2.0 * LARGEST)?;
    let sides @ [width, height] = [bounds.width() as usize, bounds.height() as usize];
    let mut coverage = vec![0; width * height];
    outline.draw(|x, y, share| {
        coverage[y as usize * width + x as usize] = (share * 255.0 + 0.5) as u8
    });
    Some(white(&coverage, sides, vec2(bounds.min.x, bounds.min.y)))
}

#[cfg(feature = "system-fonts")]
fn from_system(placed: &Letter, size: f32, at: Vec2) -> Option<Stamp> {
    // A wide letter is a square, which nearly fills its two cells.
    let em = 1.8 * Font::cell(size);
    // A multiple of 4, so that the baseline is on a pixel's edge.
    let side = ((em * 1.5) as usize + 1).next_multiple_of(4);
    let coverage = crate::platform::fonts::glyph(placed.letter, em, side)?;
    let corner = at + vec2(placed.width / 2.0, 0.0) - vec2(0.5, 0.75) * side as f32;
    Some(white(&coverage, [side, side], corner))
}

fn white(coverage: &[u8], sides @ [width, _]: [usize; 2], corner: Vec2) -> Stamp {
    let mut stamp = Stamp::new(sides, |y, row| {
        for (pixel, share) in row.iter_mut().zip(&coverage[y * width..]) {
            *pixel = u32::from_le_bytes([*share; 4]);
        }
    });
    stamp.offset = corner.round().to_array().map(|part| part as i32);
    stamp
}
