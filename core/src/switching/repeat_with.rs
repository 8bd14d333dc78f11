use crate::{Description, Node, Setup, Time, Wire};

/// Runs the wire that `make` makes of `first`. Each time that inhibits, the one made of its last
/// output takes over, in the same step. So states can lead to each other for ever, without growing.
///
/// A wire that gave no output has nothing to hand on, and is kept until it does.
///
/// ```
/// # use wirework::prelude::*;
/// let doubling = repeat_with(1, |last| constant(2 * last) >> lasting(2.0));
/// assert_eq!(doubling.trace(1.0, [(); 5]), [2, 2, 4, 4, 8].map(Some));
/// ```
#[doc(alias = "state machine")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn repeat_with<N, F>(first: N::Out, make: F) -> Wire<RepeatWith<N, F>>
where
    N: Node<In: Clone, Out: Clone>,
    F: Fn(N::Out) -> Wire<N>,
{
    Wire::new(RepeatWith {
        running: make(first),
        last: None,
        make,
        seeds: Setup::default(),
    })
}

/// The node of [`repeat_with`].
pub struct RepeatWith<N: Node, F> {
    running: Wire<N>,
    last: Option<N::Out>,
    make: F,
    seeds: Setup,
}

crate::clone_in_place!([N: Node<Out: Clone> + Clone, F: Clone] RepeatWith<N, F> { running, last, make, seeds });

impl<N, F> Node for RepeatWith<N, F>
where
    N: Node<In: Clone, Out: Clone>,
    F: Fn(N::Out) -> Wire<N>,
{
    type In = N::In;
    type Out = N::Out;

    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        let mut out = self.running.step(dt, input.clone());
        if out.is_none() {
            self.running = (self.make)(self.last.take()?);
            self.running.start(&mut self.seeds);
            out = self.running.step(dt, input);
        }
        self.last.clone_from(&out);
        out
    }

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        self.running.start(&mut self.seeds);
    }

    fn tail(&mut self, dt: Time) -> Option<N::Out> {
        self.running.tail(dt)
    }

    fn describe(&self) -> Description {
        Description::new("repeat_with").child(&self.running)
    }
}
