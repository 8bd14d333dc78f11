//! Events: wires that pass their input on some steps, and inhibit on the rest.

mod chance;
mod conditions;
mod counters;
mod deadlines;
mod event;
mod merge;
mod methods;
mod timers;
mod varying;
mod watchers;

pub use chance::{chance, randomly};
pub use conditions::{
    as_long_as, as_soon_as, becomes, changed, edge, unless, until, until_next, up_to, when,
};
pub use counters::{after_steps, lasting_steps, not_yet, once};
pub use deadlines::{deadline, deadlines};
pub use merge::merge;
pub use methods::ConditionMethods;
pub use timers::{after, lasting, periodically};
pub use varying::{after_varying, lasting_varying, periodically_varying};
pub use watchers::EventMethods;
