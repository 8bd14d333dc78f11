//! Methods that see every step of a wire, those where it inhibits too.

use crate::prelude::multicast;
use crate::{Description, IntoTime, Node, Setup, Time, Wire};

/// Methods for wires that produce only now and then.
///
/// A wire to the right of `>>` sleeps between events, so it cannot time them. These wrap the
/// event, and their clocks run on every step.
pub trait EventMethods<N: Node>: Sized {
    #[doc(hidden)]
    fn watch<W: Watcher<N::Out>>(self, watcher: W) -> Wire<Watched<N, W>>;

    /// Always produces: `Some(output)`, or `None` where the wire inhibits.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(once().optional().trace(1.0, [7, 8]), [Some(Some(7)), Some(None)]);
    /// ```
    #[doc(alias = "exhibit")]
    #[cfg_attr(feature = "inspect", track_caller)]
    fn optional(self) -> Wire<Watched<N, Optional>> {
        self.watch(Optional)
    }

    /// Changes each output, and inhibits where that gives `None`.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let digits = identity().filter_map(|c: char| c.to_digit(10));
    /// assert_eq!(digits.trace(1.0, ['7', 'x']), [Some(7), None]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    fn filter_map<B, F: Fn(N::Out) -> Option<B>>(
        self,
        change: F,
    ) -> Wire<Watched<N, FilterMap<F>>> {
        self.watch(FilterMap(change))
    }

    /// Always produces the number of outputs so far.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(periodically(2.0).count().trace(1.0, [(); 4]), [0, 1, 1, 2].map(Some));
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    fn count(self) -> Wire<Watched<N, Count>> {
        self.watch(Count(0))
    }

    /// Pairs each output with the time since the start, this step included.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let stamped = when(|key: &char| *key == 'x').timestamped();
    /// assert_eq!(stamped.trace(1.0, ['.', 'x']), [None, Some((Time::from_secs(2.0), 'x'))]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    fn timestamped(self) -> Wire<Watched<N, Timestamped>> {
        self.watch(Timestamped(Time::ZERO))
    }

    /// Passes an output, and then drops the rest until `interval` has passed.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(identity().throttle(2.0).trace(1.0, [1, 2, 3]), [Some(1), None, Some(3)]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    fn throttle(self, interval: impl IntoTime) -> Wire<Watched<N, Throttle>> {
        self.watch(Throttle {
            interval: interval.into_time(),
            left: Time::ZERO,
        })
    }

    /// Waits until the wire has inhibited for `quiet`, and then gives its last output, once.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let settled = changed().debounce(2.0);
    /// assert_eq!(settled.trace(1.0, [1, 2, 2, 2, 2]), [None, None, None, Some(2), None]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    fn debounce(self, quiet: impl IntoTime) -> Wire<Watched<N, Debounce<N::Out>>> {
        self.watch(Debounce {
            quiet: quiet.into_time(),
            left: Time::ZERO,
            last: None,
        })
    }

    /// Steps this wire and `trigger`, and gives this one's output where both produce.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let lap = time().sample(when(|pressed: &bool| *pressed));
    /// assert_eq!(lap.trace(1.0, [false, false, true]), [None, None, Some(3.0)]);
    /// ```
    #[doc(alias = "snapshot", alias = "tag")]
    fn sample<T: 'static>(self, trigger: Wire![N::In => T]) -> Wire![N::In => N::Out]
    where
        N: Node<In: Clone> + Clone + Send + Sync + 'static;
}

impl<N: Node> EventMethods<N> for Wire<N> {
    #[cfg_attr(feature = "inspect", track_caller)]
    fn watch<W: Watcher<N::Out>>(self, watcher: W) -> Wire<Watched<N, W>> {
        Wire::new(Watched {
            inner: self,
            watcher,
        })
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    fn sample<T: 'static>(self, trigger: Wire![N::In => T]) -> Wire![N::In => N::Out]
    where
        N: Node<In: Clone> + Clone + Send + Sync + 'static,
    {
        multicast((self, trigger)).map(|(value, _)| value)
    }
}

/// Makes an output of each step of a wire.
pub trait Watcher<T> {
    /// What it produces.
    type Out;
    /// Advances by a step, in which the wire gave `event`.
    fn see(&mut self, dt: Time, event: Option<T>) -> Option<Self::Out>;
    /// As [`Node::describe`].
    fn describe(&self) -> Description;
}

/// The node of a wire and its [`Watcher`].
pub struct Watched<N, W> {
    inner: Wire<N>,
    watcher: W,
}

crate::clone_in_place!([N: Clone, W: Clone] Watched<N, W> { inner, watcher });

impl<N: Node, W: Watcher<N::Out>> Node for Watched<N, W> {
    type In = N::In;
    type Out = W::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<W::Out> {
        self.watcher.see(dt, self.inner.step(dt, input))
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.inner.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<W::Out> {
        self.watcher.see(dt, Some(self.inner.tail(dt)?))
    }

    fn describe(&self) -> Description {
        self.watcher.describe().child(&self.inner)
    }
}

/// The watcher of [`EventMethods::optional`].
#[derive(Clone)]
pub struct Optional;

impl<T> Watcher<T> for Optional {
    type Out = Option<T>;

    #[inline]
    fn see(&mut self, _: Time, event: Option<T>) -> Option<Option<T>> {
        Some(event)
    }

    fn describe(&self) -> Description {
        Description::new("optional")
    }
}

/// The watcher of [`EventMethods::filter_map`].
#[derive(Clone)]
pub struct FilterMap<F>(F);

impl<T, B, F: Fn(T) -> Option<B>> Watcher<T> for FilterMap<F> {
    type Out = B;

    #[inline]
    fn see(&mut self, _: Time, event: Option<T>) -> Option<B> {
        event.and_then(&self.0)
    }

    fn describe(&self) -> Description {
        Description::new("filter_map")
    }
}

/// The watcher of [`EventMethods::count`].
#[derive(Clone)]
pub struct Count(usize);

impl<T> Watcher<T> for Count {
    type Out = usize;

    #[inline]
    fn see(&mut self, _: Time, event: Option<T>) -> Option<usize> {
        self.0 = self.0.saturating_add(event.is_some().into());
        Some(self.0)
    }

    fn describe(&self) -> Description {
        Description::new("count").parameter("count", self.0)
    }
}

/// The watcher of [`EventMethods::timestamped`].
#[derive(Clone)]
pub struct Timestamped(Time);

impl<T> Watcher<T> for Timestamped {
    type Out = (Time, T);

    #[inline]
    fn see(&mut self, dt: Time, event: Option<T>) -> Option<(Time, T)> {
        self.0 += dt;
        Some((self.0, event?))
    }

    fn describe(&self) -> Description {
        Description::new("timestamped")
    }
}

/// The watcher of [`EventMethods::throttle`].
#[derive(Clone)]
pub struct Throttle {
    interval: Time,
    left: Time,
}

impl<T> Watcher<T> for Throttle {
    type Out = T;

    #[inline]
    fn see(&mut self, dt: Time, event: Option<T>) -> Option<T> {
        self.left -= dt;
        event
            .filter(|_| self.left <= Time::ZERO)
            .inspect(|_| self.left = self.interval)
    }

    fn describe(&self) -> Description {
        Description::new("throttle").parameter("interval", self.interval)
    }
}

/// The watcher of [`EventMethods::debounce`].
#[derive(Clone)]
pub struct Debounce<T> {
    quiet: Time,
    left: Time,
    last: Option<T>,
}

impl<T> Watcher<T> for Debounce<T> {
    type Out = T;

    #[inline]
    fn see(&mut self, dt: Time, event: Option<T>) -> Option<T> {
        self.left -= dt;
        if event.is_some() {
            (self.last, self.left) = (event, self.quiet);
        }
        self.last.take_if(|_| self.left <= Time::ZERO)
    }

    fn describe(&self) -> Description {
        Description::new("debounce").parameter("quiet", self.quiet)
    }
}
