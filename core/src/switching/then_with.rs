use crate::{Description, Node, Setup, Time, Wire};

impl<A: Node<In: Clone, Out: Clone>> Wire<A> {
    /// As [`then`](Wire::then), with the next wire made from this one's last output, so that a
    /// position or a score carries over. It waits until there has been an output to carry.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let rise = constant(3.0) >> integral(0.0) >> lasting(2.0);
    /// let arc = rise.then_with(|height| constant(-1.0) >> integral(height));
    /// assert_eq!(arc.trace(1.0, [(); 4]), [3.0, 6.0, 5.0, 4.0].map(Some));
    /// ```
    #[doc(alias = "dSwitch", alias = "kSwitch")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn then_with<B, F>(self, make: F) -> Wire<ThenWith<A, B, F>>
    where
        B: Node<In = A::In, Out = A::Out>,
        F: Fn(A::Out) -> Wire<B>,
    {
        Wire::new(ThenWith {
            first: self,
            last: None,
            make,
            second: None,
            seeds: Setup::default(),
        })
    }
}

/// The node of [`Wire::then_with`].
pub struct ThenWith<A: Node, B, F> {
    first: Wire<A>,
    last: Option<A::Out>,
    make: F,
    second: Option<Wire<B>>,
    seeds: Setup,
}

crate::clone_in_place!(
    [A: Node<Out: Clone> + Clone, B: Clone, F: Clone] ThenWith<A, B, F> { first, last, make, second, seeds }
);

impl<A, B, F> Node for ThenWith<A, B, F>
where
    A: Node<In: Clone, Out: Clone>,
    B: Node<In = A::In, Out = A::Out>,
    F: Fn(A::Out) -> Wire<B>,
{
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<A::Out> {
        if self.second.is_none() {
            let out = self.first.step(dt, input.clone());
            if out.is_some() {
                self.last.clone_from(&out);
                return out;
            }
            let second = (self.make)(self.last.take()?);
            self.second.insert(second).start(&mut self.seeds);
        }
        self.second.as_mut()?.step(dt, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.first.start(setup);
        self.seeds = setup.branch();
    }

    fn tail(&mut self, dt: Time) -> Option<A::Out> {
        match &mut self.second {
            Some(second) => second.tail(dt),
            None => self.first.tail(dt),
        }
    }

    fn describe(&self) -> Description {
        self.second.iter().fold(
            Description::new("then_with").child(&self.first),
            Description::child,
        )
    }
}
