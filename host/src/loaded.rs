use std::sync::Arc;

use wirework::task::Request;

use crate::Frame;

/// Something that is read from files, on one step. [`Frame::loaded`] takes it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The latest that could be read.
    pub value: Option<Arc<T>>,
    /// What has gone wrong, for the player.
    pub problem: Option<Arc<str>>,
    /// The reading that is not done yet.
    pub request: Option<Request>,
}

impl<T> Default for Loaded<T> {
    fn default() -> Self {
        Self {
            value: None,
            problem: None,
            request: None,
        }
    }
}

impl<T> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            problem: self.problem.clone(),
            request: self.request.clone(),
        }
    }
}

impl Frame {
    /// Asks for the reading to be done, and shows any problem as a [notice](Self::notice). Gives
    /// the value once there is one. [`Assets::load`](crate::Assets::load) has an example.
    pub fn loaded<T>(&mut self, loaded: Loaded<T>) -> Option<Arc<T>> {
        self.request(loaded.request.as_ref());
        loaded
            .problem
            .into_iter()
            .for_each(|problem| self.notice(problem));
        loaded.value
    }
}
