use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::Wire;

type Closure<S, N> = dyn Fn(S) -> Wire<N> + Send + Sync;

/// What makes a pool's members. A closure's type is hidden, so that every pool has the same two
/// type parameters.
pub enum Maker<S, N> {
    Function(fn(S) -> Wire<N>),
    /// It is pure, so a panic cannot leave it half changed.
    Closure(AssertUnwindSafe<Arc<Closure<S, N>>>),
}

impl<S, N> Maker<S, N> {
    pub fn shared(make: impl Fn(S) -> Wire<N> + Send + Sync + 'static) -> Self {
        Self::Closure(AssertUnwindSafe(Arc::new(make)))
    }

    #[inline]
    pub fn make(&self, from: S) -> Wire<N> {
        match self {
            Self::Function(make) => make(from),
            Self::Closure(make) => (make.0)(from),
        }
    }
}

impl<S, N> Clone for Maker<S, N> {
    fn clone(&self) -> Self {
        match self {
            Self::Function(make) => Self::Function(*make),
            Self::Closure(make) => Self::Closure(AssertUnwindSafe(Arc::clone(make))),
        }
    }
}
