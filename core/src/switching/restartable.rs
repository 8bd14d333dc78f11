use crate::outline::Child;
use crate::{Node, Setup, Wire};

/// A running wire beside its unstarted original, so that it can start afresh in place.
pub(super) struct Restartable<N> {
    pub running: Wire<N>,
    original: Wire<N>,
    pub seeds: Setup,
}

crate::clone_in_place!([N: Clone] Restartable<N> { running, original, seeds });

impl<N: Node + Clone> Restartable<N> {
    pub fn new(wire: Wire<N>) -> Self {
        Self {
            running: wire.clone(),
            original: wire,
            seeds: Setup::default(),
        }
    }

    /// Draws one seed, from which every copy's seeds follow.
    #[inline]
    pub fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        self.running.start(&mut self.seeds.branch());
    }

    pub fn copies(&mut self) -> Vec<Child<'_>> {
        vec![&mut self.running, &mut self.original]
    }

    #[inline]
    pub fn restart(&mut self) {
        self.running.clone_from(&self.original);
        self.running.start(&mut self.seeds.branch());
    }
}
