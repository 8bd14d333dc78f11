use arrayvec::ArrayVec;

use crate::basic::{Identity, identity};
use crate::macros::for_tuples;
use crate::parts::InPlace;
use crate::{Description, Node, Parts, Setup, Time, Wire};

/// Steps every wire of a tuple, array or `Vec` on the same input, and gives their outputs in
/// the same shape. It inhibits if any of them does.
///
/// ```
/// # use wirework::prelude::*;
/// let wire = multicast((time(), when(|x: &i32| *x > 0)));
/// assert_eq!(wire.trace(1.0, [0, 5]), [None, Some((2.0, 5))]);
/// ```
#[doc(alias = "&&&")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn multicast<W: Members>(wires: W) -> Wire<Multicast<W>> {
    Wire::new(Multicast {
        members: InPlace(wires),
    })
}

impl<N: Node<In: Clone> + Clone> Wire<N> {
    /// Gives the input beside each output, for what follows to see both.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let stamped = time().with_input();
    /// assert_eq!(stamped.trace(1.0, ['a', 'b']), [('a', 1.0), ('b', 2.0)].map(Some));
    /// ```
    #[doc(alias = "second")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn with_input(self) -> Wire<WithInput<N>> {
        multicast((identity(), self))
    }
}

type WithInput<N> = Multicast<(Wire<Identity<<N as Node>::In>>, Wire<N>)>;

/// A tuple, array or `Vec` of wires with the same input, for [`multicast`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple, array or `Vec` of wires with the same input",
    note = "the input must be `Clone`, since each wire gets a copy"
)]
pub trait Members: Parts {
    /// The input that they share.
    type In;
    /// Their outputs, in the same shape.
    type Out;

    /// Steps each wire on `input`, or asks each for its tail if there is none.
    fn advance(&mut self, dt: Time, input: Option<&Self::In>) -> Option<Self::Out>;
}

#[inline]
fn advance<N: Node<In: Clone>>(
    wire: &mut Wire<N>,
    dt: Time,
    input: Option<&N::In>,
) -> Option<N::Out> {
    match input {
        Some(input) => wire.step(dt, input.clone()),
        None => wire.tail(dt),
    }
}

/// A list of no wires produces when stepped, but has nothing to ring out.
fn can_produce<T>(members: usize, input: Option<&T>) -> bool {
    members > 0 || input.is_some()
}

impl<N: Node<In: Clone> + Clone, const LEN: usize> Members for [Wire<N>; LEN] {
    type In = N::In;
    type Out = [N::Out; LEN];

    #[inline]
    fn advance(&mut self, dt: Time, input: Option<&N::In>) -> Option<Self::Out> {
        let outputs = self.each_mut().map(|wire| advance(wire, dt, input));
        let outputs: ArrayVec<_, LEN> = outputs.into_iter().flatten().collect();
        outputs
            .into_inner()
            .ok()
            .filter(|_| can_produce(LEN, input))
    }
}

impl<N: Node<In: Clone> + Clone> Members for Vec<Wire<N>> {
    type In = N::In;
    type Out = Vec<N::Out>;

    fn advance(&mut self, dt: Time, input: Option<&N::In>) -> Option<Self::Out> {
        let outputs: Vec<_> = self
            .iter_mut()
            .filter_map(|wire| advance(wire, dt, input))
            .collect();
        let all = outputs.len() == self.len();
        (all && can_produce(self.len(), input)).then_some(outputs)
    }
}

macro_rules! tuple_members {
    ($($node:ident $index:tt),+) => {
        impl<In: Clone, $($node: Node<In = In> + Clone),+> Members for ($(Wire<$node>,)+) {
            type In = In;
            type Out = ($($node::Out,)+);

            #[inline]
            fn advance(&mut self, dt: Time, input: Option<&In>) -> Option<Self::Out> {
                let outputs = ($(advance(&mut self.$index, dt, input),)+);
                Some(($(outputs.$index?,)+))
            }
        }
    };
}
for_tuples!(tuple_members);

/// The node of [`multicast`].
pub struct Multicast<W> {
    members: InPlace<W>,
}

crate::clone_in_place!([W: Parts] Multicast<W> { members });

impl<W: Members> Node for Multicast<W> {
    type In = W::In;
    type Out = W::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: W::In) -> Option<W::Out> {
        self.members.0.advance(dt, Some(&input))
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.members.0.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<W::Out> {
        self.members.0.advance(dt, None)
    }

    fn describe(&self) -> Description {
        self.members.0.describe_in(Description::new("multicast"))
    }
}
