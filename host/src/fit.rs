use wirework::glam::Vec2;

/// How a game is fitted into a window or a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The screen's pixels for each of the game's units.
    pub shown: f32,
    /// The picture's pixels for each. If that is fewer, the picture is stretched.
    pub drawn: f32,
}

impl Fit {
    /// `room` is in the screen's pixels. No more than `most_pixels` are drawn.
    pub fn new(game: Vec2, room: Vec2, whole_pixels: bool, most_pixels: f32) -> Self {
        let shown = (room / game).min_element().max(f32::MIN_POSITIVE.sqrt());
        let most = (most_pixels / game.element_product()).sqrt();
        if !whole_pixels || shown < 1.0 {
            return Self {
                shown,
                drawn: shown.min(most),
            };
        }
        // The stretching is by a whole number too.
        let whole = shown as u32;
        let drawn = (1..=most as u32)
            .rev()
            .find(|drawn| whole.is_multiple_of(*drawn));
        Self {
            shown: whole as f32,
            drawn: drawn.unwrap_or(1) as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use wirework::glam::vec2;

    use super::*;

    #[test]
    fn pixel_art_is_scaled_by_whole_numbers_unless_it_must_shrink() {
        let fit = |width, height, whole| {
            let Fit { shown, drawn } = Fit::new(
                vec2(320.0, 180.0),
                vec2(width, height),
                whole,
                1920.0 * 1080.0,
            );
            [shown, drawn]
        };
        assert_eq!(fit(1120.0, 900.0, false), [3.5, 3.5]);
        assert_eq!(fit(1120.0, 900.0, true), [3.0, 3.0]);
        assert_eq!(fit(2560.0, 1440.0, true), [8.0, 4.0]);
        assert_eq!(fit(160.0, 900.0, true), [0.5, 0.5]);
    }
}
