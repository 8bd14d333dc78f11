//! What a format's reader makes of a file, before its bad charts are set apart from the good.

use super::{Difficulty, Fault, Song, Superseded};
use crate::Place;

/// A file may have a great many warnings. Those after so many are only counted.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct Draft {
    /// All but its charts and warnings.
    pub song: Song,
    /// Each chart in the file, or why it cannot be played.
    pub charts: Vec<Result<Difficulty, Fault>>,
    pub warnings: Warnings,
}

impl Draft {
    pub fn add_chart(&mut self, chart: Result<Difficulty, Fault>) {
        let index = self.charts.len();
        self.charts.push(chart.and_then(|chart| {
            let span = chart.mode.span();
            let mut ends = [*span.start(), *span.end()].into_iter();
            match ends.find(|time| time.abs() > Song::MAX_TIME) {
                None => Ok(chart),
                Some(far) => Err(Fault::new(format!(
                    "the note at {} is over 24 hours from the start of the audio",
                    Place::Time(far)
                ))
                .in_chart(index, &chart.name)
                .affecting(chart.mode.note_count())),
            }
        }));
    }

    /// Keeps those charts of an earlier reading of the same file that this one has changed.
    pub fn supersede(&mut self, earlier: Self) {
        let mut good_before = 0;
        for (chart, earlier) in self.charts.iter().zip(earlier.charts) {
            let digest = chart.as_ref().ok().map(|chart| chart.mode.digest());
            if let Ok(Difficulty { mode, .. }) = earlier
                && Some(mode.digest()) != digest
            {
                let successor = chart.is_ok().then_some(good_before);
                self.song.superseded.push(Superseded { mode, successor });
            }
            good_before += usize::from(chart.is_ok());
        }
    }

    /// A bad chart is a warning, unless the file has no good one.
    pub fn finish(mut self) -> Result<Song, Fault> {
        if self.charts.iter().all(Result::is_err) {
            let first = self.charts.into_iter().find_map(Result::err);
            return Err(first.unwrap_or_else(|| Fault::new("it has no charts")));
        }
        let mut warnings = Warnings::default();
        for chart in self.charts {
            match chart {
                Ok(chart) => self.song.charts.push(chart),
                Err(fault) => warnings.push(fault.and("so the chart is left out")),
            }
        }
        // Whole charts matter most, so they come first.
        self.song.warnings = warnings.into_lines();
        self.song.warnings.extend(self.warnings.into_lines());
        Ok(self.song)
    }
}

#[derive(Default)]
pub struct Warnings {
    kept: Vec<Fault>,
    more: usize,
    notes_in_more: usize,
}

impl Warnings {
    pub fn push(&mut self, warning: Fault) {
        if self.kept.len() < MOST_WARNINGS {
            self.kept.push(warning);
        } else {
            self.more += 1;
            self.notes_in_more += warning.notes();
        }
    }

    pub fn first(&self) -> Option<&Fault> {
        self.kept.first()
    }

    fn into_lines(mut self) -> Vec<String> {
        if self.more > 0 {
            let rest = Fault::new(format!("there are {} more warnings than these", self.more));
            self.kept.push(rest.affecting(self.notes_in_more));
        }
        let line = |warning: &Fault| match warning.notes() {
            0 => warning.to_string(),
            1 => format!("{warning} (1 note)"),
            count => format!("{warning} ({count} notes in all)"),
        };
        self.kept.iter().map(line).collect()
    }
}
