//! Helpers for your own tests of wires. Add this crate under `[dev-dependencies]`.
//!
//! - [`assert_steps`] checks a timeline that is written as two short strings.
//! - A [`Trial`] looks for a short input on which something that should always, never or soon
//!   happen does not. With the `recording` feature, it can also start from a recording of a bug.
//! - [`check_node`] tests that a node of your own keeps the rules of blocks and snapshots.

mod node;
mod played;
#[cfg(feature = "recording")]
mod recorded;
mod search;
mod steps;
mod trial;

pub use node::check_node;
pub use played::Played;
pub use proptest;
pub use search::Failure;
pub use steps::{Word, assert_steps};
pub use trial::Trial;

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/testing.md")]
    struct Testing;
    #[doc = include_str!("../../docs/nodes.md")]
    struct Nodes;
    #[doc = include_str!("../../docs/netwire.md")]
    struct Netwire;
}
