use crate::outline::Outline;
use crate::{Block, Description, Node, Setup, Time, Wire};

impl<A: Node<In: Clone>> Wire<A> {
    /// Hands over to `next` for good at the first inhibition. `next` runs in that same step,
    /// with that step's `dt`.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let light = (lasting(2.0) >> constant("red")).then(constant("green"));
    /// assert_eq!(light.trace(1.0, [(); 3]), ["red", "red", "green"].map(Some));
    /// ```
    #[doc(alias = "-->", alias = "andThen")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn then<B: Node<In = A::In, Out = A::Out>>(self, next: Wire<B>) -> Wire<Then<A, B>> {
        Wire::new(Then {
            first: self,
            second: next,
            switched: false,
        })
    }
}

/// The node of [`Wire::then`]. It keeps the finished wire, since an audio thread may not free it.
// With the flag first, those of a run of `then`s share a cache line.
#[repr(C)]
pub struct Then<A, B> {
    switched: bool,
    first: Wire<A>,
    second: Wire<B>,
}

crate::clone_in_place!([A: Clone, B: Clone] Then<A, B> { first, second, switched });

impl<A: Node<In: Clone>, B: Node<In = A::In, Out = A::Out>> Node for Then<A, B> {
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<A::Out> {
        if !self.switched {
            match self.first.step(dt, input.clone()) {
                None => self.switched = true,
                produced => return produced,
            }
        }
        self.second.step(dt, input)
    }

    #[inline]
    fn start(&mut self, setup: &mut Setup) {
        self.first.start(setup);
        self.second.start(setup);
    }

    #[inline]
    fn tail(&mut self, dt: Time) -> Option<A::Out> {
        if self.switched {
            self.second.tail(dt)
        } else {
            self.first.tail(dt)
        }
    }

    fn block(&mut self, dt: Time, input: &mut Block<A::In>, out: &mut Block<A::Out>) {
        if self.switched {
            return self.second.block(dt, input, out);
        }
        self.first.block(dt, &mut input.clone(), out);
        if let Some(end) = input.steps().first_missing_from(out.steps()) {
            self.switched = true;
            let mut rest = Block::new();
            self.second
                .block(dt, &mut input.slice(end..input.steps().len()), &mut rest);
            out.truncate(end);
            out.append(&mut rest);
        }
    }

    fn describe(&self) -> Description {
        Description::new("then")
            .child(&self.first)
            .child(&self.second)
    }

    fn outline(&mut self) -> Outline<'_> {
        if self.switched {
            Outline::Around(vec![&mut self.first, &mut self.second])
        } else {
            Outline::Then(&mut self.first, &mut self.second)
        }
    }
}
