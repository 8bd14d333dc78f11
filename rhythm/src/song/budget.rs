use super::{Fault, Song};

/// What a file has used of its limits.
#[derive(Default)]
pub struct Budget {
    notes: usize,
    changes: usize,
    charts: usize,
    curves: usize,
}

impl Budget {
    pub fn notes(&mut self, count: usize) -> Result<(), Fault> {
        Self::spend(&mut self.notes, count, Song::MAX_NOTES, "notes")
    }

    pub fn changes(&mut self, count: usize) -> Result<(), Fault> {
        Self::spend(
            &mut self.changes,
            count,
            Song::MAX_CHANGES,
            "tempo and scroll changes",
        )
    }

    pub fn charts(&mut self, count: usize) -> Result<(), Fault> {
        Self::spend(&mut self.charts, count, 1000, "charts")
    }

    pub fn curves(&mut self, count: usize) -> Result<(), Fault> {
        Self::spend(
            &mut self.curves,
            count,
            10_000_000,
            "points on sliders' curves",
        )
    }

    /// A limit is the whole file's, so one that a chart has passed refuses the others too.
    pub fn check(&mut self) -> Result<(), Fault> {
        self.notes(0)?;
        self.changes(0)
    }

    fn spend(spent: &mut usize, count: usize, most: usize, what: &str) -> Result<(), Fault> {
        *spent = spent.saturating_add(count);
        if *spent > most {
            Err(Fault::new(format!(
                "the file is over the limit of {most} {what}"
            )))
        } else {
            Ok(())
        }
    }
}
