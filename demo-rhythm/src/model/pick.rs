use std::sync::Arc;

use wirework_host::ranking::Wish;

use crate::songs::{Entry, Loaded, Offer};

/// A chart that the player has chosen.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub entry: Arc<Entry>,
    pub chart: Offer,
}

impl Pick {
    /// The song and the chart, for a heading.
    pub fn title(&self) -> String {
        format!("{} [{}]", self.entry.title, self.chart.name)
    }

    /// The wish to see its online board.
    pub fn board(&self, loaded: &Loaded) -> Wish {
        let key = loaded.boards.get(self.chart.index).cloned();
        key.map(Wish::board).unwrap_or_default()
    }

    pub fn mode<'l>(&self, loaded: &'l Loaded) -> Result<&'l wirework_rhythm::Mode, &'static str> {
        Ok(&loaded
            .song
            .charts
            .get(self.chart.index)
            .ok_or("That chart is no longer in its file.")?
            .mode)
    }
}
