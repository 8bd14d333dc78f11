use std::fs::File;
use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;

use wirework::recording::Writer;

use super::{store, warn};
use crate::WindowError;

/// A recording that is written as it goes, and once more when it is dropped, as by a panic.
pub struct RecordingFile<A> {
    pub writer: Writer<A>,
    path: PathBuf,
    /// There is none until the first write, so a game that fails to start replaces nothing.
    file: Option<File>,
    /// Why the recording has stopped.
    problem: Option<String>,
}

impl<A> RecordingFile<A> {
    pub fn new(path: PathBuf, writer: Writer<A>) -> Self {
        Self {
            writer,
            path,
            file: None,
            problem: None,
        }
    }

    /// Writes what is new. Only the first write fails: after that, the game goes on unrecorded.
    pub fn write(&mut self) -> Result<(), WindowError> {
        let bytes = self.writer.take_bytes();
        match &mut self.file {
            // Anything more would follow half a chunk, and spoil the file.
            _ if self.problem.is_some() => {}
            Some(file) => {
                let failure = file.write_all(&bytes).err().map(|error| error.to_string());
                let cause = failure.or(self.writer.is_full().then(|| "it is at its limit".into()));
                self.problem = cause
                    .map(|cause| format!("the recording in {:?} has stopped: {cause}", self.path));
                self.problem.iter().for_each(warn);
            }
            None => {
                let failed = |error| {
                    WindowError::Recording(format!("cannot record to {:?}: {error}", self.path))
                };
                self.file = Some(self.begin(&bytes).map_err(failed)?);
            }
        }
        Ok(())
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    fn begin(&self, bytes: &[u8]) -> io::Result<File> {
        store::write(&self.path, bytes)?;
        let (path, usual) = (std::path::absolute(&self.path)?, panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            usual(panic);
            writeln!(io::stderr(), "note: the run is recorded in {path:?}").ok();
        }));
        File::options().append(true).open(&self.path)
    }
}

impl<A> Drop for RecordingFile<A> {
    fn drop(&mut self) {
        if self.file.is_some() {
            self.write().ok();
        }
    }
}
