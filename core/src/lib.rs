//! What a wire is: time, composition, switching, feedback, pools and running.
//!
//! Programs use this crate through `wirework`, which adds the vocabulary and a prelude.
//! Start at [`Wire`](struct@Wire), and at [`Node`] to write a wire of your own.

mod arithmetic;
mod basic;
mod block;
mod boxed;
mod circuit;
mod compose;
mod description;
mod feedback;
#[cfg(feature = "inspect")]
pub mod inspect;
mod macros;
mod node;
#[doc(hidden)]
pub mod notation;
mod origin;
#[doc(hidden)]
pub mod outline;
mod parts;
mod pool;
mod random;
mod runner;
mod setup;
mod shown;
mod switching;
mod time;
mod wire;

pub use arithmetic::{Common, Convert, mix, sum};
pub use basic::{constant, identity, never};
pub use block::{Block, MAX_BLOCK, Steps};
pub use boxed::{BoxRunner, BoxWire};
pub use circuit::circuit;
pub use compose::{Members, multicast};
pub use description::Description;
pub use feedback::feedback;
pub use glam;
pub use node::{Node, step_by_step};
pub use parts::Parts;
pub use pool::{Id, Pool, Publisher, pool};
pub use random::Random;
pub use runner::Runner;
pub use setup::Setup;
pub use switching::{repeat_with, respawning};
pub use time::{IntoTime, Time};
pub use wire::Wire;
