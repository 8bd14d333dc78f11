use std::any::{Any, TypeId};

use crate::basic::Never;
use crate::outline::{AnyBox, Outline, Outlined};
use crate::{Block, Description, Node, Setup, Time, Wire};

/// A wire from `A` to `B` whose type can be written down, made by [`Wire::boxed`].
pub type BoxWire<A, B> = Wire<Boxed<A, B>>;

/// A [`Runner`](crate::Runner) whose type can be written down, for a struct's field.
pub type BoxRunner<A, B> = crate::Runner<Boxed<A, B>>;

/// The node of a [`BoxWire`].
pub struct Boxed<A, B>(Box<dyn AnyNode<A, B>>);

trait AnyNode<A, B>: Node<In = A, Out = B> + Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyNode<A, B>>;
    /// Copies `source` in place, if it is of the same type.
    fn try_clone_from(&mut self, source: &dyn Any) -> bool;
}

impl<N: Node + Clone + Send + Sync + 'static> AnyNode<N::In, N::Out> for N {
    fn clone_box(&self) -> Box<dyn AnyNode<N::In, N::Out>> {
        Box::new(self.clone())
    }

    fn try_clone_from(&mut self, source: &dyn Any) -> bool {
        source
            .downcast_ref()
            .map(|source| self.clone_from(source))
            .is_some()
    }
}

impl<N: Node<In: 'static, Out: 'static> + Clone + Send + Sync + 'static> Wire<N> {
    /// Hides the wire's type, so that different wires fit one `Vec` or the arms of one `if`.
    /// It also shortens builds. The wire behaves as before, for one virtual call a step.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// fn timer(repeats: bool) -> BoxWire<(), ()> {
    ///     if repeats { periodically(2.0).boxed() } else { after(2.0).boxed() }
    /// }
    /// assert_eq!(timer(true).trace(1.0, [(); 3]), [None, Some(()), None]);
    /// ```
    pub fn boxed(self) -> BoxWire<N::In, N::Out> {
        self.map_node(|node| {
            let mut node = Box::new(node);
            let any: &mut dyn Any = &mut *node;
            match any.downcast_mut::<Boxed<N::In, N::Out>>() {
                // Boxing twice would add a second call to every step.
                Some(boxed) => std::mem::replace(boxed, Boxed(Box::new(Never::default()))),
                None => Boxed(node),
            }
        })
    }
}

impl<A: 'static, B: 'static> Clone for Boxed<A, B> {
    fn clone(&self) -> Self {
        Self(self.0.clone_box())
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.0.try_clone_from(&*source.0) {
            *self = source.clone();
        }
    }
}

impl<A: 'static, B: 'static> Node for Boxed<A, B> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        self.0.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.0.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<B> {
        self.0.tail(dt)
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<B>) {
        self.0.block(dt, input, out);
    }

    fn describe(&self) -> Description {
        self.0.describe()
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Boxed(self)
    }
}

impl<A: 'static, B: 'static> Outlined for Boxed<A, B> {
    fn outline(&mut self) -> Outline<'_> {
        self.0.outline()
    }
}

impl<A: 'static, B: 'static> AnyBox for Boxed<A, B> {
    fn types(&self) -> [TypeId; 2] {
        [TypeId::of::<A>(), TypeId::of::<B>()]
    }

    fn swap(&mut self, other: &mut dyn Any) {
        if let Some(other) = other.downcast_mut::<BoxWire<A, B>>() {
            std::mem::swap(self, other.node_mut());
        }
    }
}
