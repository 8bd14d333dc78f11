//! The rows of a chart.

use wirework::Time;

use super::cells::{Cell, cells};
use crate::lanes::{LaneKind, LaneNote};
use crate::song::changes::{Change, Changes};
use crate::song::{Budget, Edition, Fault};
use crate::{Beat, Note, Place};

const TICKS_PER_BEAT: i64 = Time::TICKS_PER_SECOND;
/// StepMania keeps notes on a grid of so many places to a beat.
const GRID: i64 = 48;

/// The text of a chart's rows.
#[derive(Clone, Copy)]
pub struct Rows<'t> {
    pub text: &'t str,
    /// The one on which it begins.
    pub line: usize,
    /// Whether blank space before the first comma is nothing, and not an empty measure.
    pub is_trimmed: bool,
}

impl Rows<'_> {
    /// The median width of the first rows.
    pub fn usual_width(self, edition: &Edition) -> Option<usize> {
        let rows = self.text.split([',', '&', '\n']);
        let widths = rows.map(|row| cells(row, edition).count());
        let mut widths: Vec<_> = widths.filter(|width| *width > 0).take(64).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied()
    }
}

/// How many notes there are in text that may hold rows.
pub fn count(text: &str) -> usize {
    let edition = Edition::default();
    let is_row = |row: &&str| cells(row, &edition).all(|cell| cell.is_known());
    let notes = |row| {
        cells(row, &edition)
            .filter(|cell| cell.kind().is_some())
            .count()
    };
    text.split([',', '&', '\n']).filter(is_row).map(notes).sum()
}

/// Turns one chart's rows into notes.
pub struct RowReader<'r> {
    pub notes: Vec<Note<LaneNote>>,
    pub changes: Changes,
    /// About the first row that is too short, too long or has an unknown mark.
    pub odd_row: Option<Fault>,
    edition: &'r Edition,
    /// For each lane, the place in `notes` of a hold that has not ended.
    open: Vec<Option<usize>>,
}

impl<'r> RowReader<'r> {
    pub fn read(
        rows: Rows,
        lanes: usize,
        edition: &'r Edition,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let mut reader = Self {
            notes: Vec::new(),
            changes: Changes::default(),
            odd_row: None,
            edition,
            open: vec![None; lanes],
        };
        let (mut line, mut is_trimmed) = (rows.line, rows.is_trimmed);
        for player in rows.text.split('&') {
            let mut measure = 0;
            for text in player.split(',') {
                let is_nothing = text.is_empty() || (is_trimmed && text.trim().is_empty());
                if !edition.choose(is_nothing, false) {
                    reader.measure(measure, text, line, budget)?;
                    measure += 1;
                }
                line += text.matches('\n').count();
                is_trimmed = false;
            }
            (0..lanes).for_each(|lane| reader.abandon_hold(lane));
        }
        Ok(reader)
    }

    fn measure(
        &mut self,
        measure: i64,
        text: &str,
        line: usize,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let rows = || {
            (line..)
                .zip(text.split('\n'))
                .filter(|(_, row)| !row.trim().is_empty())
        };
        let len = rows().count() as i64;
        for (index, (line, row)) in (0..).zip(rows()) {
            let written = 4 * TICKS_PER_BEAT * index / len;
            let grid_place = ((4 * GRID * index) as f64 / len as f64).round_ties_even() as i64;
            let ticks = self
                .edition
                .choose(grid_place * (TICKS_PER_BEAT / GRID), written);
            let at = Beat::whole(4 * measure) + Beat(Time::from_ticks(ticks));

            let before = self.notes.len();
            self.row(row, at.into(), ticks != written, line);
            budget.notes(self.notes.len() - before)?;
        }
        Ok(())
    }

    fn row(&mut self, row: &str, at: Place, is_moved: bool, line: usize) {
        let (lanes, mut width, mut is_known) = (self.open.len(), 0, true);
        for (lane, cell) in cells(row, self.edition).enumerate() {
            width += 1;
            is_known &= cell.is_known();
            if cell.has_keysound {
                self.changes.add(Change::Keysound, at);
            }
            if !cell.is_known() {
                self.changes.add(Change::UnknownMark, at);
            } else if lane >= lanes {
                if cell.kind().is_some() {
                    self.changes.add(Change::PastLastLane, at);
                }
            } else if self.place(cell, lane, at) && is_moved {
                self.changes.add(Change::OffGrid, at);
            }
        }
        if (width != lanes || !is_known) && self.odd_row.is_none() {
            let fault = Fault::new(format!("this row is not {lanes} known marks"));
            self.odd_row = Some(fault.on_line(line));
        }
    }

    /// Gives whether a note starts or ends here.
    fn place(&mut self, cell: Cell, lane: usize, at: Place) -> bool {
        if cell.ends_hold() {
            return self.end_hold(lane, at);
        }
        let kind = match (cell.kind(), cell.is_fake) {
            (None, _) => return false,
            (Some(LaneKind::Mine), true) => {
                self.changes.add(Change::FakeMine, at);
                return false;
            }
            (Some(_), true) => LaneKind::Fake,
            (Some(kind), false) => kind,
        };
        if cell.starts_hold() {
            self.abandon_hold(lane);
            self.open[lane] = Some(self.notes.len());
        }
        let lane = lane as u8;
        self.notes.push(Note::short(at, LaneNote { lane, kind }));
        true
    }

    /// Real files have ends with no hold, which mean nothing.
    fn end_hold(&mut self, lane: usize, at: Place) -> bool {
        let Some(head) = self.open[lane].take() else {
            return false;
        };
        if self.notes[head].at == at {
            self.make_tap(head, Change::NoLength);
        } else {
            self.notes[head].end = Some(at);
        }
        true
    }

    fn abandon_hold(&mut self, lane: usize) {
        if let Some(head) = self.open[lane].take() {
            self.make_tap(head, Change::NoEnd);
        }
    }

    fn make_tap(&mut self, head: usize, why: Change) {
        let note = &mut self.notes[head];
        if note.kind.kind == LaneKind::Roll {
            note.kind.kind = LaneKind::Tap;
        }
        self.changes.add(why, note.at);
    }
}
