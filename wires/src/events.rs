//! Events: wires that pass their input on some steps, and inhibit on the rest.

mod chance;
mod conditions;
mod counters;
mod event;
mod merge;
mod methods;
mod timers;
mod watchers;

pub use chance::{chance, randomly};
pub use conditions::{as_long_as, as_soon_as, becomes, changed, edge, unless, until, when};
pub use counters::{after_steps, lasting_steps, not_yet, once};
pub use merge::merge;
pub use methods::ConditionMethods;
pub use timers::{after, lasting, periodically};
pub use watchers::EventMethods;
