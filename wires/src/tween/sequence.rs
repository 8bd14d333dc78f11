use std::sync::Arc;

use super::Playhead;
use crate::prelude::on;
use crate::{Description, IntoTime, Node, Time, Wire};

/// Gives each value for its duration, and then inhibits. As with `lasting`, a step gets the value
/// that is due at its start. Time left over from one value counts towards the next.
///
/// ```
/// # use wirework::prelude::*;
/// let countdown = sequence([("ready", 1.5), ("set", 0.5), ("go", 1.0)]);
/// assert_eq!(countdown.trace(1.0, [(); 4]), [Some("ready"), Some("ready"), Some("go"), None]);
/// ```
#[doc(alias = "afterEach")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn sequence<A: 'static, T, D, L>(values: L) -> Wire![A => T; use<A, T, D, L>]
where
    T: Clone + Send + Sync + 'static,
    D: IntoTime,
    L: IntoIterator<Item = (T, D)>,
{
    on(|_| ()) >> Sequence::wire(values, false)
}

/// As [`sequence`], over and over.
///
/// ```
/// # use wirework::prelude::*;
/// let blink = cycle([(true, 2.0), (false, 1.0)]);
/// assert_eq!(blink.trace(1.0, [(); 5]), [true, true, false, true, true].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn cycle<A: 'static, T, D, L>(values: L) -> Wire![A => T; use<A, T, D, L>]
where
    T: Clone + Send + Sync + 'static,
    D: IntoTime,
    L: IntoIterator<Item = (T, D)>,
{
    on(|_| ()) >> Sequence::wire(values, true)
}

#[derive(Clone)]
struct Sequence<T> {
    /// Each value, and when it ends.
    values: Arc<[(T, Time)]>,
    playhead: Playhead,
}

impl<T: Clone> Sequence<T> {
    #[cfg_attr(feature = "inspect", track_caller)]
    fn wire(values: impl IntoIterator<Item = (T, impl IntoTime)>, loops: bool) -> Wire<Self> {
        let values = values
            .into_iter()
            .scan(Time::ZERO, |end, (value, duration)| {
                *end += duration.into_time().max(Time::ZERO);
                Some((value, *end))
            });
        Wire::new(Self {
            values: values.collect(),
            playhead: Playhead::new(loops),
        })
    }
}

impl<T: Clone> Node for Sequence<T> {
    type In = ();
    type Out = T;

    fn step(&mut self, dt: Time, (): ()) -> Option<T> {
        let index = self
            .values
            .partition_point(|(_, end)| *end <= self.playhead.time);
        self.playhead.advance(dt, self.values.last()?.1);
        self.values.get(index).map(|(value, _)| value.clone())
    }

    fn describe(&self) -> Description {
        Description::new(if self.playhead.loops {
            "cycle"
        } else {
            "sequence"
        })
        .parameter("values", self.values.len())
    }
}
