/// A wire that is written as a closure of ordinary Rust, which runs once a step.
///
/// The closure takes the input, or the step's length and the input. It returns an `Option`, so
/// `None` or a `?` inhibits. Three macros keep things from one step to the next:
///
/// | Inside | What it gives |
/// |---|---|
/// | [`step!(wire, input)`](crate::step) | The wire's output on this step |
/// | [`state!(value)`](crate::state) | `&mut` a plain value |
/// | [`part!(pool)`](crate::part) | `&mut` a pool, a `Random` or a wire |
///
/// What they hold is made once, with the wire, and seeded in the order of the text. A wire that a
/// step does not reach sleeps.
///
/// ```
/// # use wirework::prelude::*;
/// /// Each press adds to its speed.
/// fn rocket(boost: f64) -> Wire![bool => f64] {
///     wire!(|held: bool| {
///         let speed = state!(0.0);
///         if step!(edge(|held: &bool| *held), held).is_some() {
///             *speed += boost;
///         }
///         step!(integral(0.0), *speed)
///     })
/// }
///
/// let heights = rocket(10.0).trace(1.0, [true, true, false, true]);
/// assert_eq!(heights, [10.0, 20.0, 30.0, 50.0].map(Some));
/// ```
///
/// Where combinators can say a thing, they are shorter. Use this for wires that share pools or state.
#[doc(alias = "proc", alias = "arrow")]
#[macro_export]
macro_rules! wire {
    ($($closure:tt)*) => {
        $crate::notation::expand_wire!($crate $($closure)*)
    };
}

/// In [`wire!`](crate::wire), steps a wire on an input, and gives its `Option`.
///
/// The wire is made once, so it cannot use the step's own variables: pass those in its input.
/// It may also be the name of a [`part!`](crate::part).
///
/// ```
/// # use wirework::prelude::*;
/// let charge = wire!(|held: bool| if held { step!(time(), ()) } else { None });
/// assert_eq!(charge.trace(1.0, [true, false, true]), [Some(1.0), None, Some(2.0)]);
/// ```
#[macro_export]
macro_rules! step {
    ($($arguments:tt)*) => {
        ::core::compile_error!(
            "`step!` works only inside `wire!(|input| …)`; elsewhere, use a `Runner`"
        )
    };
}

/// In [`wire!`](crate::wire), a plain value that is kept from step to step. It gives `&mut` to it.
///
/// ```
/// # use wirework::prelude::*;
/// let total = wire!(|points: u32| {
///     let total = state!(0);
///     *total += points;
///     Some(*total)
/// });
/// assert_eq!(total.trace(1.0, [10, 50]), [10, 60].map(Some));
/// ```
#[macro_export]
macro_rules! state {
    ($($arguments:tt)*) => {
        ::core::compile_error!(
            "`state!` works only inside `wire!(|input| …)`; elsewhere, use `scan`"
        )
    };
}

/// In [`wire!`](crate::wire), a [`Pool`](crate::Pool), a [`Random`](crate::Random) or a wire, or an
/// array or a `Vec` of those. It is seeded and kept, and this gives `&mut` to it.
///
/// ```
/// # use wirework::prelude::*;
/// let sparks = wire!(|dt, life: Option<f64>| {
///     let sparks = part!(Pool::of(lasting));
///     sparks.extend(life);
///     sparks.step(dt, ());
///     Some(sparks.len())
/// });
/// assert_eq!(sparks.trace(1.0, [Some(2.0), Some(1.0), None]), [1, 2, 0].map(Some));
/// ```
#[macro_export]
macro_rules! part {
    ($($arguments:tt)*) => {
        ::core::compile_error!(
            "`part!` works only inside `wire!(|input| …)`; elsewhere, use `pool` or `random`"
        )
    };
}
