//! The browser's fonts, by way of the loader's `glyphs.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = wireworkGlyph, catch)]
    fn draw_glyph(letter: char, em: f32, side: usize) -> Result<Option<Vec<u8>>, JsValue>;
}

/// How much of each pixel a letter covers, in a square. Its baseline is three quarters down.
pub fn glyph(letter: char, em: f32, side: usize) -> Option<Vec<u8>> {
    draw_glyph(letter, em, side).ok()?
}
