//! Wires that hand over to other wires, or to fresh copies of themselves.

mod forever;
mod rearm;
mod repeat_with;
mod respawn;
mod restartable;
mod rewind;
mod switch;
mod switch_on;
mod then;
mod then_with;

pub use repeat_with::repeat_with;
pub use respawn::respawning;
