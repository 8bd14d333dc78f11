use std::fmt;
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontArc, GlyphId, ScaleFont};
use unicode_width::UnicodeWidthChar;
use wirework::glam::{Vec2, vec2};

static BUILT_IN: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is built in")
});

/// A typeface. The default is the built-in Hack, which also stands in for letters that another
/// lacks. Copies share their data.
///
/// ```
/// # use wirework_host::Font;
/// let font = Font::default();
/// let room = font.measure("one two", 20.0).x;
/// assert_eq!(font.wrap("one two three", 20.0, room), "one two\nthree");
/// assert_eq!(font.measure("one two\nthree", 20.0).to_array(), [room, 40.0]);
/// ```
#[derive(Clone, Default)]
pub struct Font(pub(crate) Option<Arc<FontArc>>);

// A font never changes. Without these, a `Shape` or a `Picture` could not cross `catch_unwind`.
impl std::panic::UnwindSafe for Font {}
impl std::panic::RefUnwindSafe for Font {}

/// Why a font could not be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("it is not a TrueType or OpenType font, or it is damaged")]
#[non_exhaustive]
pub struct FontError;

/// A letter in a line.
pub(crate) struct Letter {
    pub letter: char,
    pub left: f32,
    pub width: f32,
}

impl Font {
    /// Reads a TrueType or OpenType file's bytes.
    ///
    /// # Errors
    ///
    /// If it is in another format, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FontError> {
        let face = FontArc::try_from_vec(bytes.into()).map_err(|_| FontError)?;
        let has_height = face.height_unscaled() > 0.0;
        has_height
            .then(|| Self(Some(Arc::new(face))))
            .ok_or(FontError)
    }

    /// The width and height of text whose lines are `size` high.
    pub fn measure(&self, text: &str, size: f32) -> Vec2 {
        let widest = text
            .lines()
            .map(|line| self.width(line, size))
            .fold(0.0, f32::max);
        vec2(widest, size * text.lines().count() as f32)
    }

    /// The text, broken at spaces into lines no wider than `width`. A word that is too long for a
    /// line is broken anywhere.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> String {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let mut letters = rest.char_indices().zip(self.letters(rest, size)).skip(1);
                let overflows =
                    |placed: &Letter| placed.letter != ' ' && placed.left + placed.width > width;
                let Some(((end, _), _)) = letters.find(|(_, placed)| overflows(placed)) else {
                    break lines.push(rest);
                };
                let (line, after) = rest.split_at(rest[..end].rfind(' ').unwrap_or(end));
                lines.push(line.trim_end_matches(' '));
                rest = after.trim_start_matches(' ');
            }
        }
        lines.join("\n")
    }

    pub(crate) fn width(&self, line: &str, size: f32) -> f32 {
        self.letters(line, size)
            .last()
            .map_or(0.0, |last| last.left + last.width)
    }

    pub(crate) fn face(&self) -> &FontArc {
        self.0.as_deref().unwrap_or(&BUILT_IN)
    }

    /// The game's own face and its shape for a letter, if it has one.
    pub(crate) fn own(&self, letter: char) -> Option<(&FontArc, GlyphId)> {
        let face = self.0.as_deref()?;
        Some((face, face.glyph_id(letter))).filter(|(_, id)| id.0 != 0)
    }

    pub(crate) fn letters(&self, line: &str, size: f32) -> impl Iterator<Item = Letter> {
        let (cell, mut right, mut before) = (Self::cell(size), 0.0, None);
        line.chars().map(move |letter| {
            let (kerning, width) = match (self.own(letter), before.take()) {
                (Some((face, id)), last) => {
                    let face = face.as_scaled(size);
                    before = Some(id);
                    (
                        last.map_or(0.0, |last| face.kern(last, id)),
                        face.h_advance(id),
                    )
                }
                // Japanese, Korean and Chinese letters take two cells.
                (None, _) => (0.0, cell * letter.width().unwrap_or(1).max(1) as f32),
            };
            let left = right + kerning;
            right = left + width;
            Letter {
                letter,
                left,
                width,
            }
        })
    }

    /// The width of the built-in font's letters.
    pub(crate) fn cell(size: f32) -> f32 {
        BUILT_IN.as_scaled(size).h_advance(BUILT_IN.glyph_id('0'))
    }

    /// A number that no other font has while this one exists.
    pub(crate) fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |face| Arc::as_ptr(face).addr())
    }
}

/// A font is equal only to copies of itself.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} glyphs)", self.face().glyph_count())
    }
}
