//! Letters that the built-in font lacks, from the system's fonts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use tiny_skia::Pixmap;
use wirework::glam::Vec2;

use super::shapes::Ink;
use crate::platform::fonts;

/// The bytes of letters that are remembered, since they are slow to draw.
const MEMORY: usize = 8 << 20;

/// Draws a letter of `em` pixels, with the middle of its baseline at `at`. Gives false if no font
/// has it.
pub fn draw(pixels: &mut Pixmap, letter: char, at: Vec2, em: f32, ink: &Ink) -> bool {
    // A multiple of 4, so that the baseline is on a pixel's edge.
    let side = ((em * 1.5) as usize + 1).next_multiple_of(4);
    let Some(square) = remembered(letter, em, side) else {
        return false;
    };
    let corner = (at - Vec2::new(0.5, 0.75) * side as f32).round();
    for (y, row) in (corner.y as i32..).zip(square.chunks(side)) {
        for (x, coverage) in (corner.x as i32..)
            .zip(row)
            .filter(|(_, coverage)| **coverage > 0)
        {
            ink.blend(pixels, x, y, f32::from(*coverage) / 255.0);
        }
    }
    true
}

fn remembered(letter: char, em: f32, side: usize) -> Option<Arc<[u8]>> {
    type Squares = BTreeMap<(char, u32), Arc<[u8]>>;
    static KNOWN: Mutex<(Squares, usize)> = Mutex::new((Squares::new(), 0));
    let (squares, bytes) = &mut *KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (letter, em.to_bits());
    if let Some(square) = squares.get(&key) {
        return Some(square.clone());
    }
    let square: Arc<[u8]> = fonts::glyph(letter, em, side)?.into();
    if *bytes > MEMORY {
        (*squares, *bytes) = Default::default();
    }
    *bytes += square.len();
    squares.insert(key, square.clone());
    Some(square)
}
