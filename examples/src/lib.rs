//! Small examples. Run one with `cargo run -p wirework-examples -- NAME`.

pub mod boss;
pub mod breakout;
pub mod cutscene;
pub mod duel;
pub mod guard;
pub mod jump;
pub mod own_loop;

use wirework::prelude::*;

/// The keys that are held: `<`, `>`, `^` and `v` for the arrows, and `!` for Space.
pub type Keys = Input<char>;

/// The size of each example's window.
pub const SIZE: Vec2 = vec2(640.0, 480.0);

/// A point that the arrow keys steer, inside the window.
fn steered(from: Vec2) -> Wire![Keys => Vec2] {
    on(|keys: &Keys| vec2(keys.axis('<', '>'), keys.axis('^', 'v')) * 220.0)
        >> integral_with(from, |at| at.clamp(Vec2::ZERO, SIZE))
}
