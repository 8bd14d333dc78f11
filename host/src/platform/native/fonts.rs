//! The fonts that are installed. They are looked for when a letter first needs one.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, ScaleFont, point};
use fontdb::{Database, ID, Style};

static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(Fonts::find()));

struct Fonts {
    database: Database,
    /// Plain faces come first, after the one that was last of use.
    faces: Vec<ID>,
    /// Letters that none has, which are slow to look for.
    missing: BTreeSet<char>,
}

impl Fonts {
    fn find() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            // That one has a box for every letter.
            let is_last_resort = name.contains("LastResort");
            let is_slanted = face.style != Style::Normal;
            (
                is_last_resort,
                is_slanted,
                face.weight.0.abs_diff(400),
                name.contains("Serif"),
                name,
            )
        });
        Self {
            faces: faces.iter().map(|face| face.id).collect(),
            database,
            missing: BTreeSet::new(),
        }
    }
}

/// How much of each pixel a letter covers, in a square. Its baseline is three quarters down.
pub fn glyph(letter: char, em: f32, side: usize) -> Option<Vec<u8>> {
    let fonts = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    if fonts.missing.contains(&letter) {
        return None;
    }
    for (place, face) in fonts.faces.iter().enumerate() {
        let drawn = fonts.database.with_face_data(*face, |bytes, index| {
            draw(
                &FontRef::try_from_slice_and_index(bytes, index).ok()?,
                letter,
                em,
                side,
            )
        });
        if let Some(coverage) = drawn.flatten() {
            fonts.faces[..=place].rotate_right(1);
            return Some(coverage);
        }
    }
    fonts.missing.insert(letter);
    None
}

fn draw(font: &FontRef, letter: char, em: f32, side: usize) -> Option<Vec<u8>> {
    let font = font.as_scaled(em * font.height_unscaled() / font.units_per_em()?);
    let mut glyph = Some(font.scaled_glyph(letter)).filter(|glyph| glyph.id.0 != 0)?;
    glyph.position = point(
        (side as f32 - font.h_advance(glyph.id)) / 2.0,
        side as f32 * 0.75,
    );
    let outline = font.outline_glyph(glyph)?;
    let (corner, mut square) = (outline.px_bounds().min, vec![0; side * side]);
    outline.draw(|x, y, coverage| {
        let (x, y) = (corner.x + x as f32, corner.y + y as f32);
        if [x, y]
            .iter()
            .all(|place| (0.0..side as f32).contains(place))
        {
            square[y as usize * side + x as usize] = (coverage * 255.0).round() as u8;
        }
    });
    Some(square)
}
