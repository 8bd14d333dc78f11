use std::fmt;
use std::path::{Path, PathBuf};

/// Why a song could not be read. It names the file, and the line or the chart and beat.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", .file.display())]
pub struct SongError {
    file: PathBuf,
    fault: Fault,
}

impl SongError {
    pub(crate) fn new(file: &Path, message: impl ToString) -> Self {
        Fault::new(message).in_file(file)
    }

    /// The file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1, if the cause is on one.
    pub fn line(&self) -> Option<usize> {
        self.fault.line
    }

    /// The message without the file's name.
    pub fn cause(&self) -> impl fmt::Display {
        &self.fault
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    line: Option<usize>,
    chart: Option<String>,
    message: String,
    /// How many notes it drops or alters.
    notes: usize,
}

impl Fault {
    pub fn new(message: impl ToString) -> Self {
        Self {
            line: None,
            chart: None,
            message: message.to_string(),
            notes: 0,
        }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: self.line.or(Some(line)),
            ..self
        }
    }

    /// On the line that holds this byte of the text.
    pub fn at(self, text: &str, byte: usize) -> Self {
        self.on_line(
            1 + text
                .bytes()
                .take(byte)
                .filter(|byte| *byte == b'\n')
                .count(),
        )
    }

    pub fn in_chart(self, index: usize, name: &str) -> Self {
        Self {
            chart: Some(format!("{name:?} (number {index})")),
            ..self
        }
    }

    /// Adds what may be wrong with this text, which could not be read.
    pub fn about(mut self, text: &str) -> Self {
        if let Some(typo) = wirework::likely_typo(text) {
            self.message = format!("{}; {typo}", self.message);
        }
        self
    }

    /// Adds what came of it.
    pub fn and(mut self, outcome: impl fmt::Display) -> Self {
        self.message = format!("{}, {outcome}", self.message);
        self
    }

    pub fn affecting(self, notes: usize) -> Self {
        Self { notes, ..self }
    }

    pub fn notes(&self) -> usize {
        self.notes
    }

    pub fn in_file(self, file: &Path) -> SongError {
        SongError {
            file: file.into(),
            fault: self,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line
            .iter()
            .try_for_each(|line| write!(f, "line {line}: "))?;
        self.chart
            .iter()
            .try_for_each(|chart| write!(f, "chart {chart}: "))?;
        f.write_str(&self.message)
    }
}
