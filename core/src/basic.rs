//! The three wires that have no state.

use std::marker::PhantomData;

use crate::outline::Outline;
use crate::{Block, Description, Node, Time, Wire, clone_in_place};

/// Passes its input on. Either side of `>>`, it changes nothing.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(identity().trace(1.0, [1, 2]), [Some(1), Some(2)]);
/// ```
#[doc(alias = "returnA", alias = "mkId")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn identity<T>() -> Wire<Identity<T>> {
    Wire::new(Identity { types: PhantomData })
}

/// Always inhibits. Either side of [`or`](Wire::or), it changes nothing.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(never().trace(1.0, [1, 2]), [None::<f64>, None]);
/// ```
#[doc(alias = "empty")]
#[doc(alias = "inhibit", alias = "mkEmpty")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn never<A, B>() -> Wire<Never<A, B>> {
    Wire::new(Never::default())
}

/// Always produces `value`.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(constant('x').trace(1.0, [1, 2]), [Some('x'), Some('x')]);
/// ```
#[doc(alias = "pure")]
#[doc(alias = "mkConst")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn constant<A, B: Clone + 'static>(value: B) -> Wire<Constant<A, B>> {
    Wire::new(Constant {
        value,
        types: PhantomData,
    })
}

/// The node of [`identity`].
pub struct Identity<T> {
    types: PhantomData<fn(T) -> T>,
}

clone_in_place!([T] Identity<T> { types });

impl<T> Node for Identity<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Time, input: T) -> Option<T> {
        Some(input)
    }

    fn block(&mut self, _: Time, input: &mut Block<T>, out: &mut Block<T>) {
        out.map_from(input, |value| value);
    }

    fn describe(&self) -> Description {
        Description::new("identity")
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Identity
    }
}

/// The node of [`never`].
pub struct Never<A, B> {
    types: PhantomData<fn(A) -> B>,
}

clone_in_place!([A, B] Never<A, B> { types });

impl<A, B> Default for Never<A, B> {
    fn default() -> Self {
        Self { types: PhantomData }
    }
}

impl<A, B> Node for Never<A, B> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, _: Time, _: A) -> Option<B> {
        None
    }

    fn block(&mut self, _: Time, input: &mut Block<A>, out: &mut Block<B>) {
        out.silence(input.steps().len());
    }

    fn describe(&self) -> Description {
        Description::new("never")
    }
}

/// The node of [`constant`].
pub struct Constant<A, B> {
    value: B,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A, B: Clone] Constant<A, B> { value, types });

impl<A, B: Clone + 'static> Node for Constant<A, B> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, _: Time, _: A) -> Option<B> {
        Some(self.value.clone())
    }

    fn block(&mut self, _: Time, input: &mut Block<A>, out: &mut Block<B>) {
        out.fill(input.steps(), self.value.clone());
    }

    fn describe(&self) -> Description {
        Description::new("constant").value("value", &self.value)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Constant(&self.value)
    }
}
