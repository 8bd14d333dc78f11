//! Wires that tell the time.

use std::marker::PhantomData;

use crate::outline::Outline;
use crate::{Block, Description, Node, Time, Wire, clone_in_place};

/// The seconds for which it has been stepped, this step included.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(time().trace(0.25, [(); 3]), [0.25, 0.5, 0.75].map(Some));
/// ```
#[doc(alias = "localTime")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn time<A>() -> Wire<Clock<A>> {
    Wire::new(Clock {
        elapsed: Time::ZERO,
        types: PhantomData,
    })
}

/// The length of this step, in seconds.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(delta_time().trace(0.25, [(); 2]), [0.25, 0.25].map(Some));
/// ```
#[doc(alias = "dtime")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn delta_time<A>() -> Wire<DeltaTime<A>> {
    Wire::new(DeltaTime { types: PhantomData })
}

/// The node of [`time`].
pub struct Clock<A> {
    elapsed: Time,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A] Clock<A> { elapsed, types });

impl<A> Clock<A> {
    #[inline]
    fn advance(&mut self, dt: Time) -> f64 {
        self.elapsed += dt;
        self.elapsed.as_secs()
    }
}

impl<A> Node for Clock<A> {
    type In = A;
    type Out = f64;

    #[inline]
    fn step(&mut self, dt: Time, _: A) -> Option<f64> {
        Some(self.advance(dt))
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<f64>) {
        out.fill(input.steps(), 0.0).fill_with(|| self.advance(dt));
    }

    fn describe(&self) -> Description {
        Description::new("time")
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Around(Vec::new())
    }
}

/// The node of [`delta_time`].
pub struct DeltaTime<A> {
    types: PhantomData<fn(A)>,
}

clone_in_place!([A] DeltaTime<A> { types });

impl<A> Node for DeltaTime<A> {
    type In = A;
    type Out = f64;

    #[inline]
    fn step(&mut self, dt: Time, _: A) -> Option<f64> {
        Some(dt.as_secs())
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<f64>) {
        out.fill(input.steps(), dt.as_secs());
    }

    fn describe(&self) -> Description {
        Description::new("delta_time")
    }
}
