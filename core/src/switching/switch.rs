use crate::{Description, Node, Setup, Time, Wire};

impl<A: Node<In: Clone>> Wire<A> {
    /// Runs this wire until `trigger` gives another, which takes over in that same step.
    ///
    /// The trigger is stepped first, on every step, and may switch again at any time.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let order = when(|speed: &f64| *speed > 0.0).map(|speed| time() * speed);
    /// let wire = constant(0.0).switch(order);
    /// let distances = wire.trace(1.0, [0.0, 2.0, 0.0, 5.0]);
    /// assert_eq!(distances, [0.0, 2.0, 4.0, 5.0].map(Some));
    /// ```
    #[doc(alias = "rSwitch")]
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn switch<T, B>(self, trigger: Wire<T>) -> Wire<Switch<A, T, B>>
    where
        T: Node<In = A::In, Out = Wire<B>>,
        B: Node<In = A::In, Out = A::Out>,
    {
        Wire::new(Switch {
            first: self,
            trigger,
            latest: None,
            seeds: Setup::default(),
        })
    }
}

/// The node of [`Wire::switch`].
pub struct Switch<A, T, B> {
    first: Wire<A>,
    trigger: Wire<T>,
    latest: Option<Wire<B>>,
    seeds: Setup,
}

crate::clone_in_place!([A: Clone, T: Clone, B: Clone] Switch<A, T, B> { first, trigger, latest, seeds });

impl<A, T, B> Node for Switch<A, T, B>
where
    A: Node<In: Clone>,
    T: Node<In = A::In, Out = Wire<B>>,
    B: Node<In = A::In, Out = A::Out>,
{
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, dt: Time, input: A::In) -> Option<A::Out> {
        if let Some(next) = self.trigger.step(dt, input.clone()) {
            self.latest.insert(next).start(&mut self.seeds.branch());
        }
        match &mut self.latest {
            Some(latest) => latest.step(dt, input),
            None => self.first.step(dt, input),
        }
    }

    fn start(&mut self, setup: &mut Setup) {
        self.first.start(setup);
        self.trigger.start(setup);
        self.seeds = setup.branch();
    }

    fn tail(&mut self, dt: Time) -> Option<A::Out> {
        match &mut self.latest {
            Some(latest) => latest.tail(dt),
            None => self.first.tail(dt),
        }
    }

    fn describe(&self) -> Description {
        let description = Description::new("switch")
            .child(&self.first)
            .trigger(&self.trigger);
        self.latest.iter().fold(description, Description::child)
    }
}
