use super::event::{Event, Rule, event};
use crate::{Description, Random, Setup, Time, Wire};

/// Produces on each step with the given probability, whatever the step's length.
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
