use std::sync::Arc;

use wirework::Time;

use crate::Press;

const PAGE: usize = 128;

/// A list of presses whose snapshots share all but its last page.
#[derive(Clone, Debug, Default)]
pub struct Log {
    full: Arc<Vec<Arc<Vec<Press>>>>,
    last: Arc<Vec<Press>>,
}

impl Log {
    pub fn extend(&mut self, presses: &[Press]) {
        if !presses.is_empty() {
            Arc::make_mut(&mut self.last).extend(presses);
        }
        if self.last.len() >= PAGE {
            Arc::make_mut(&mut self.full).push(std::mem::take(&mut self.last));
        }
    }

    pub fn before(&self, time: Time) -> Vec<Press> {
        let mut presses = self.to_vec();
        presses.retain(|press| press.time < time);
        presses
    }

    pub fn to_vec(&self) -> Vec<Press> {
        self.full
            .iter()
            .chain([&self.last])
            .flat_map(|page| page.iter().copied())
            .collect()
    }
}
