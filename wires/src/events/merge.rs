use super::watchers::EventMethods;
use crate::Wire;
use crate::prelude::multicast;

/// Steps both wires, and produces when either does. If both do, it gives the first's output.
///
/// Unlike with [`or`](Wire::or), the second never sleeps. To keep both outputs, use
/// `multicast((a.optional(), b.optional()))`.
///
/// ```
/// # use wirework::prelude::*;
/// let beat = merge(periodically(3.0) >> constant("bar"), periodically(2.0) >> constant("tick"));
/// assert_eq!(beat.trace(1.0, [(); 4]), [None, Some("tick"), Some("bar"), Some("tick")]);
/// ```
#[doc(alias = "lMerge")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn merge<A: Clone + 'static, B: 'static>(
    first: Wire![A => B],
    second: Wire![A => B],
) -> Wire![A => B] {
    multicast((first.optional(), second.optional())).filter_map(|(first, second)| first.or(second))
}
