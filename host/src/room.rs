use wirework::glam::Vec2;
use wirework::input::Raw;

/// Notices when the room for a game changes its shape.
pub struct Room {
    shape: f32,
}

impl Room {
    pub fn new(game: Vec2) -> Self {
        Self {
            shape: game.x / game.y,
        }
    }

    /// The event for the room's present size, unless its shape is within a hundredth of the last.
    pub fn reshaped<B>(&mut self, size: Vec2) -> Option<Raw<B>> {
        let shape = size.x / size.y;
        (shape.is_normal() && (shape / self.shape - 1.0).abs() > 0.01).then(|| {
            self.shape = shape;
            Raw::Reshaped(shape)
        })
    }
}
