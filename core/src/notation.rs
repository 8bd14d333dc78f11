//! What [`wire!`](crate::wire) expands to. None of it is for use by hand.

mod macros;

use std::marker::PhantomData;

pub use wirework_macros::expand_wire;

use crate::description::Role;
use crate::parts::InPlace;
use crate::{Description, Node, Parts, Pool, Random, Setup, Time, Wire, clone_in_place};

/// The wire itself. Its states are among its parts, so that each is restored in place.
#[cfg_attr(feature = "inspect", track_caller)]
#[inline]
pub fn wire<P, F, A, B>(parts: P, logic: F) -> Wire<Notated<P, F, A, B>>
where
    P: Parts,
    F: Fn(&mut P, Time, A) -> Option<B>,
{
    Wire::new(Notated {
        parts: InPlace(parts),
        logic,
        types: PhantomData,
    })
}

/// The node of [`wire!`](crate::wire).
pub struct Notated<P, F, A, B> {
    parts: InPlace<P>,
    logic: F,
    types: PhantomData<fn(A) -> B>,
}

clone_in_place!([P: Parts, F: Clone, A, B] Notated<P, F, A, B> { parts, logic, types });

impl<P: Parts, F: Fn(&mut P, Time, A) -> Option<B>, A, B> Node for Notated<P, F, A, B> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        (self.logic)(&mut self.parts.0, dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.parts.0.start(setup);
    }

    fn describe(&self) -> Description {
        self.parts
            .0
            .describe_in(Description::new("wire!").with_role(Role::Logic))
    }
}

/// Calls the user's own closure, whose parameters and result then have their types.
#[inline(always)]
pub fn call<A, B>(dt: Time, input: A, body: impl FnOnce(Time, A) -> Option<B>) -> Option<B> {
    body(dt, input)
}

/// What `step!` may be given.
#[diagnostic::on_unimplemented(
    message = "`step!` takes a wire, and `{Self}` is not one",
    note = "lend a pool or a `Random` with `part!`, and keep a plain value with `state!`"
)]
pub trait Steppable {
    /// The wire's node.
    type Node: Node + Clone;

    /// The wire.
    fn into_wire(self) -> Wire<Self::Node>;
}

impl<N: Node + Clone> Steppable for Wire<N> {
    type Node = N;

    #[inline]
    fn into_wire(self) -> Self {
        self
    }
}

/// The wire of a `step!`.
#[inline]
pub fn stepped<W: Steppable>(wire: W, label: Option<&'static str>) -> Wire<W::Node> {
    part(wire.into_wire(), label)
}

/// The value of a `part!`.
#[inline]
pub fn part<P: Parts>(part: P, label: Option<&'static str>) -> P {
    match label {
        Some(label) => part.or_label(label),
        None => part,
    }
}

/// Borrows a part afresh, for as long as the body needs it.
#[inline(always)]
pub fn lend<P>(part: &mut P) -> &mut P {
    part
}

/// The value of a `state!`.
pub struct State<T> {
    value: T,
    #[cfg(feature = "inspect")]
    label: Option<&'static str>,
}

#[cfg(feature = "inspect")]
clone_in_place!([T: Clone] State<T> { value, label });
#[cfg(not(feature = "inspect"))]
clone_in_place!([T: Clone] State<T> { value });

impl<T> State<T> {
    /// The value.
    #[inline(always)]
    pub fn get(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Clone + 'static> Parts for State<T> {
    #[inline]
    fn start(&mut self, _: &mut Setup) {}

    fn describe_in(&self, parent: Description) -> Description {
        #[cfg(feature = "inspect")]
        if let Some(label) = self.label {
            return parent.plain_value(label, &self.value);
        }
        parent
    }
}

/// A state, and a stand-in for its type.
#[inline]
pub fn state<T: Clone + 'static>(value: T, _label: Option<&'static str>) -> (State<T>, TypeOf<T>) {
    let state = State {
        value,
        #[cfg(feature = "inspect")]
        label: _label,
    };
    (state, TypeOf(PhantomData))
}

/// Nothing seeds a state, so one that needs a seed is refused. A method of the type's own is chosen
/// before a trait's, which is how `kind` tells those apart from the rest.
pub struct TypeOf<T>(PhantomData<T>);

/// The kind of a wire, a pool or a `Random`.
pub struct NeedsASeed;

macro_rules! need_seeds {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> TypeOf<$type> {
            /// It is no plain value.
            pub fn kind(self) -> NeedsASeed {
                NeedsASeed
            }
        }
    )*};
}
need_seeds!([N] Wire<N>, [N, const LEN: usize] [Wire<N>; LEN], [S, N: Node] Pool<S, N>, [] Random);

/// The kind of every other type.
pub trait OtherKind: Sized {
    /// It is a plain value.
    fn kind(self) {}
}

impl<T> OtherKind for TypeOf<T> {}

/// The kind that `state!` takes.
#[diagnostic::on_unimplemented(
    message = "`state!` is for plain values, and would never seed a wire, a pool or a `Random`",
    label = "use `part!` for this, or `step!` for a wire"
)]
pub trait Plain {}

impl Plain for () {}

/// Compiles only for a plain value's kind.
#[inline(always)]
pub fn require_plain(_: impl Plain) {}

/// Goes before each `?`, so that an inspector can name the one that ended a step.
pub trait MayLeave: Sized {
    /// The same value. Its name is one that no program would use.
    #[inline(always)]
    fn __wire_may_leave(self) -> Self {
        self
    }
}

impl<T> MayLeave for Option<T> {
    #[cfg(feature = "inspect")]
    #[track_caller]
    fn __wire_may_leave(self) -> Self {
        if self.is_none() {
            crate::inspect::leave(std::panic::Location::caller());
        }
        self
    }
}

/// So that the compiler's own message about a `?` on a `Result` is the one that is seen.
impl<T, E> MayLeave for Result<T, E> {}
