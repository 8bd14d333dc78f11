use crate::macros::for_tuples;
use crate::{Description, Node, Random, Setup, Wire};

/// Wires held together, to be seeded and described as one: a wire, a [`Pool`](crate::Pool), a
/// [`Random`], or a tuple, array or `Vec` of parts. [`part!`](crate::part) and
/// [`circuit`](crate::circuit) take these.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a wire, a pool, a `Random`, or a tuple, array or `Vec` of those",
    note = "plain values belong in a circuit's state: `state!(value)`, or the second argument of `circuit`"
)]
pub trait Parts: Clone {
    /// Starts each wire, from left to right.
    fn start(&mut self, setup: &mut Setup);

    /// Adds each wire to `parent` as a child.
    fn describe_in(&self, parent: Description) -> Description;

    /// As `clone_from`, which tuples do not pass on to their members.
    fn restore(&mut self, source: &Self) {
        self.clone_from(source);
    }

    /// Gives a wire or a pool this label, unless it has one.
    #[doc(hidden)]
    #[must_use]
    fn or_label(self, _label: &'static str) -> Self {
        self
    }
}

/// Parts whose `clone_from` works in place.
pub(crate) struct InPlace<P>(pub P);

impl<P: Parts> Clone for InPlace<P> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.restore(&source.0);
    }
}

impl<N: Node + Clone> Parts for Wire<N> {
    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        Wire::start(self, setup);
    }

    fn describe_in(&self, parent: Description) -> Description {
        parent.child(self)
    }

    #[inline]
    fn or_label(self, label: &'static str) -> Self {
        self.map_origin(|origin| origin.or_labelled(label))
    }
}

impl Parts for Random {
    fn start(&mut self, setup: &mut Setup) {
        *self = setup.random();
    }

    fn describe_in(&self, parent: Description) -> Description {
        parent
    }
}

impl Parts for () {
    fn start(&mut self, _: &mut Setup) {}

    fn describe_in(&self, parent: Description) -> Description {
        parent
    }
}

macro_rules! list_parts {
    ([$($generics:tt)*] $list:ty) => {
        impl<$($generics)*> Parts for $list {
            fn start(&mut self, setup: &mut Setup) {
                self.iter_mut().for_each(|part| part.start(setup));
            }

            fn describe_in(&self, parent: Description) -> Description {
                self.iter().fold(parent, |parent, part| part.describe_in(parent))
            }
        }
    };
}
list_parts!([P: Parts] Vec<P>);
list_parts!([P: Parts, const N: usize] [P; N]);

macro_rules! tuple_parts {
    ($($part:ident $index:tt),+) => {
        impl<$($part: Parts),+> Parts for ($($part,)+) {
            #[inline]
            fn start(&mut self, setup: &mut Setup) {
                $(self.$index.start(setup);)+
            }

            fn describe_in(&self, mut parent: Description) -> Description {
                $(parent = self.$index.describe_in(parent);)+
                parent
            }

            #[inline]
            fn restore(&mut self, source: &Self) {
                $(self.$index.restore(&source.$index);)+
            }
        }
    };
}
for_tuples!(tuple_parts);
