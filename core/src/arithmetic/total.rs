use std::marker::PhantomData;
use std::ops::Add;

use super::operator::{Mix, Operator, Plus, combine, combine_blocks};
use crate::outline::{Child, Outline};
use crate::{Block, Description, Node, Setup, Time, Wire};

/// Adds any number of wires, as `a + b + …` does: it inhibits if any of them does, or if there
/// are none.
///
/// ```
/// # use wirework::prelude::*;
/// let wire = sum([1.0, 2.0, 3.0].map(lasting));
/// assert_eq!(wire.trace(1.0, [5, 5]), [Some(15), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn sum<N>(wires: impl IntoIterator<Item = Wire<N>>) -> Wire<Total<N, Plus>>
where
    N: Node<In: Clone, Out: Copy + Add<Output = N::Out>>,
{
    Wire::new(Total {
        members: wires.into_iter().collect(),
        operator: PhantomData,
    })
}

/// Adds whichever of the wires produce, so that it lasts as long as the longest sound.
/// For wires of different types, see [`Wire::mix`].
///
/// ```
/// # use wirework::prelude::*;
/// let wire = mix([1.0, 2.0, 3.0].map(lasting));
/// assert_eq!(wire.trace(1.0, [5; 4]), [Some(15), Some(10), Some(5), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn mix<N>(wires: impl IntoIterator<Item = Wire<N>>) -> Wire<Total<N, Mix>>
where
    N: Node<In: Clone, Out: Copy + Add<Output = N::Out>>,
{
    Wire::new(Total {
        members: wires.into_iter().collect(),
        operator: PhantomData,
    })
}

/// The node of [`sum`] and [`mix`]. It is flat, so a thousand voices need no deeper stack than two.
pub struct Total<N, Op> {
    members: Vec<Wire<N>>,
    operator: PhantomData<Op>,
}

crate::clone_in_place!([N: Clone, Op] Total<N, Op> { members, operator });

impl<N: Node<In: Clone, Out: Copy>, Op: Operator<N::Out>> Node for Total<N, Op> {
    type In = N::In;
    type Out = N::Out;

    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let outputs = self
            .members
            .iter_mut()
            .map(|wire| wire.step(dt, input.clone()));
        outputs.reduce(combine::<_, Op>)?
    }

    fn start(&mut self, setup: &mut Setup) {
        self.members.iter_mut().for_each(|wire| wire.start(setup));
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.members
            .iter_mut()
            .map(|wire| wire.tail(dt))
            .reduce(combine::<_, Op>)?
    }

    fn block(&mut self, dt: Time, input: &mut Block<N::In>, out: &mut Block<N::Out>) {
        let Some((first, rest)) = self.members.split_first_mut() else {
            return out.silence(input.steps().len());
        };
        first.block(dt, &mut input.clone(), out);
        let mut next = Block::new();
        for wire in rest {
            wire.block(dt, &mut input.clone(), &mut next);
            combine_blocks::<_, _, Op>(out, &mut next);
        }
    }

    fn describe(&self) -> Description {
        let total = Description::new(if Op::TAKES_EITHER { "mix" } else { "sum" });
        self.members.iter().fold(total, Description::child)
    }

    fn outline(&mut self) -> Outline<'_> {
        let members = self.members.iter_mut().map(|wire| wire as Child);
        Outline::Terms(Op::ARITHMETIC, members.collect())
    }
}
