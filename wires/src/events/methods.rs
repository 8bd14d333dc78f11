use std::ops::Shr;

use super::conditions::{self, AsSoonAs, Edge, When, While};
use super::event::Event;
use crate::{Node, Wire};

type Followed<N, R> = <Wire<N> as Shr<Wire<Event<R, <N as Node>::Out>>>>::Output;

macro_rules! conditions {
    ($($name:ident -> $rule:ty;)*) => {
        /// The wires that take a test, as methods: `wire.when(test)` is `wire >> when(test)`.
        ///
        /// A closure to the right of `>>` cannot see the type of its argument. Here it can.
        ///
        /// ```
        /// # use wirework::prelude::*;
        /// let late = time().when(|seconds| seconds.floor() >= 2.0);
        /// assert_eq!(late.trace(1.0, [(); 2]), [None, Some(2.0)]);
        /// ```
        pub trait ConditionMethods<N: Node> {$(
            #[doc = concat!("This wire, followed by [`", stringify!($name), "`](crate::prelude::", stringify!($name), ").")]
            // These are the names of wires, not conversions.
            #[allow(clippy::wrong_self_convention)]
            fn $name<P: Fn(&N::Out) -> bool>(self, test: P) -> Followed<N, $rule>;
        )*}

        impl<N: Node> ConditionMethods<N> for Wire<N> {$(
            #[cfg_attr(feature = "inspect", track_caller)]
            fn $name<P: Fn(&N::Out) -> bool>(self, test: P) -> Followed<N, $rule> {
                self >> conditions::$name(test)
            }
        )*}
    };
}

conditions! {
    when -> When<P, true>;
    unless -> When<P, false>;
    edge -> Edge<P, true>;
    becomes -> Edge<P, false>;
    as_soon_as -> AsSoonAs<P>;
    as_long_as -> While<P, true>;
    until -> While<P, false>;
}
