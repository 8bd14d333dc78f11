use std::marker::PhantomData;
use std::sync::Arc;

use super::{Id, Pool, Publisher};
use crate::{Description, Node, Parts, Setup, Time, Wire};

/// A [`Pool`] as a wire. It takes `(spawns, input)`, where `spawns` is an `Option`, a list or
/// any other `IntoIterator`, steps every member on `input`, and gives their ids and outputs.
///
/// ```
/// # use wirework::prelude::*;
/// let sparks = pool(|life: f64| lasting(life) >> time()).map(|sparks| sparks.len());
/// let spawns = [Some(3.0), Some(1.0), None, None].map(|life| (life, ()));
/// assert_eq!(sparks.trace(1.0, spawns), [1, 2, 1, 0].map(Some));
/// ```
#[doc(alias = "dpSwitch", alias = "manager")]
#[doc(alias = "pSwitch", alias = "rpSwitch", alias = "parB")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pool<L, N>(make: fn(L::Item) -> Wire<N>) -> Wire<Pooled<L, N>>
where
    L: IntoIterator,
    N: Node<In: Clone, Out: Clone> + Clone,
{
    Pool::of(make).wire()
}

impl<S, N: Node<In: Clone, Out: Clone> + Clone> Pool<S, N> {
    /// It as a wire, as [`pool`] gives. This one may have members already, or a maker that captures.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let life = 2.0;
    /// let sparks = Pool::from_fn(move |()| lasting(life)).wire().map(|sparks| sparks.len());
    /// let spawns = [Some(()), None, None].map(|spawn| (spawn, ()));
    /// assert_eq!(sparks.trace(1.0, spawns), [1, 1, 0].map(Some));
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn wire<L: IntoIterator<Item = S>>(self) -> Wire<Pooled<L, N>> {
        Wire::new(Pooled {
            pool: self,
            outputs: Publisher::default(),
            types: PhantomData,
        })
    }
}

/// The node of [`pool`].
pub struct Pooled<L: IntoIterator, N: Node> {
    pool: Pool<L::Item, N>,
    outputs: Publisher<(Id, N::Out)>,
    types: PhantomData<fn(L)>,
}

crate::clone_in_place!([L: IntoIterator, N: Node<Out: Clone> + Clone] Pooled<L, N> { pool, outputs, types });

impl<L: IntoIterator, N: Node<In: Clone, Out: Clone> + Clone> Node for Pooled<L, N> {
    type In = (L, N::In);
    type Out = Arc<Vec<(Id, N::Out)>>;

    fn step(&mut self, dt: Time, (spawns, input): Self::In) -> Option<Self::Out> {
        self.pool.extend(spawns);
        self.pool.step(dt, input);
        Some(
            self.outputs
                .publish(self.pool.iter().map(|(id, output)| (id, output.clone()))),
        )
    }

    fn start(&mut self, setup: &mut Setup) {
        self.pool.start(setup);
    }

    fn describe(&self) -> Description {
        self.pool.describe()
    }
}
