use std::sync::Arc;

/// Lets a node give out a list on every step without allocating.
///
/// It takes turns between two shared lists, so one is free to refill while whoever stepped the
/// wire still holds the other. Holding more than one is safe, and costs an allocation.
#[derive(Debug)]
pub struct Publisher<T>([Option<Arc<Vec<T>>>; 2]);

impl<T> Publisher<T> {
    /// A list of the items.
    pub fn publish(&mut self, items: impl IntoIterator<Item = T>) -> Arc<Vec<T>> {
        self.0.swap(0, 1);
        let shared = self.0[0].get_or_insert_default();
        match Arc::get_mut(shared) {
            Some(list) => {
                list.clear();
                list.extend(items);
            }
            None => *shared = Arc::new(items.into_iter().collect()),
        }
        Arc::clone(shared)
    }
}

impl<T> Default for Publisher<T> {
    fn default() -> Self {
        Self([None, None])
    }
}

/// The lists are not state, so a snapshot leaves them be.
impl<T> Clone for Publisher<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}
