use super::event::{Event, Rule, event};
use crate::{Description, IntoTime, Random, Setup, Time, Wire};

/// Produces on each step with the given probability, whatever the step's length. For a rate in
/// seconds, use [`randomly`].
///
/// ```
/// # use wirework::prelude::*;
/// let hits = chance(0.25).trace(1.0, [(); 4000]).into_iter().flatten().count();
/// assert!((900..1100).contains(&hits));
/// ```
#[doc(alias = "wackelkontakt")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn chance<T>(probability: f64) -> Wire<Event<Chance, T>> {
    event(Chance {
        probability,
        random: Random::default(),
    })
}

/// The rule of [`chance`].
#[derive(Clone)]
pub struct Chance {
    probability: f64,
    random: Random,
}

impl<T> Rule<T> for Chance {
    #[inline]
    fn passes(&mut self, _: Time, _: &T) -> bool {
        self.random.chance(self.probability)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
    }

    fn describe(&self) -> Description {
        Description::new("chance").parameter("probability", self.probability)
    }
}

/// Produces at random moments, on average once every `interval`.
///
/// The moments do not depend on the step rate. If several fall in one step, it catches up, once
/// a step.
///
/// ```
/// # use wirework::prelude::*;
/// let count = |dt, steps| randomly(2.0).trace(dt, vec![(); steps]).into_iter().flatten().count();
/// assert!((400..600).contains(&count(0.1, 10_000)));
/// assert_eq!(count(0.1, 10_000), count(0.01, 100_000));
/// ```
#[doc(alias = "occasionally", alias = "poisson")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn randomly<T>(interval: impl IntoTime) -> Wire<Event<Randomly, T>> {
    let interval = interval.into_time().max(Time::ZERO);
    event(Randomly {
        interval,
        left: interval,
        random: Random::default(),
    })
}

/// The rule of [`randomly`].
#[derive(Clone)]
pub struct Randomly {
    interval: Time,
    left: Time,
    random: Random,
}

impl Randomly {
    fn next_wait(&mut self) -> Time {
        self.interval.scaled(-libm::log(1.0 - self.random.unit()))
    }
}

impl<T> Rule<T> for Randomly {
    #[inline]
    fn passes(&mut self, dt: Time, _: &T) -> bool {
        self.left -= dt;
        let due = self.left <= Time::ZERO;
        if due {
            let wait = self.next_wait();
            self.left += wait;
        }
        due
    }

    fn start(&mut self, setup: &mut Setup) {
        self.random = setup.random();
        self.left = self.next_wait();
    }

    fn describe(&self) -> Description {
        Description::new("randomly")
            .parameter("interval", self.interval)
            .time_left(self.left)
    }
}
