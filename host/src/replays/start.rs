//! Reads and checks the files, before a window opens.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use wirework::disk;
use wirework::recording::{MAX_BYTES, Recording};
use wirework::replay::ReplayError;

use super::Replays;
use crate::{STEP, WindowError, files};

pub enum Start {
    Afresh,
    Replay(Recording),
    Resume(Recording),
}

impl Start {
    pub fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Afresh => None,
            Self::Replay(recording) | Self::Resume(recording) => Some(recording),
        }
    }
}

impl Replays {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn start(&self) -> Result<Start, WindowError> {
        if let Some(path) = &self.record {
            let refused =
                |error| WindowError::Recording(format!("cannot record to {path:?}: {error}"));
            self.check_output(path).map_err(refused)?;
        }
        let Some(path) = self.played() else {
            return Ok(Start::Afresh);
        };
        if self.replay.is_some() && self.resume.is_some() {
            return Err(self.cannot_play("give --replay or --resume, and not both"));
        }
        let bytes = disk::read(path, MAX_BYTES).map_err(|error| self.cannot_play(error))?;
        let recording = self.read(&bytes).map_err(|error| self.cannot_play(error))?;
        Ok(match self.replay {
            Some(_) => Start::Replay(recording),
            None if self.is_save && self.resume.is_none() => {
                Start::Resume(recording.since_checkpoint())
            }
            None => Start::Resume(recording),
        })
    }

    pub(crate) fn cannot_play(&self, cause: impl Display) -> WindowError {
        let path = self.played().unwrap_or(Path::new(""));
        WindowError::Recording(format!("cannot play {path:?}: {cause}"))
    }

    fn played(&self) -> Option<&Path> {
        let save = self
            .record
            .as_deref()
            .filter(|save| self.is_save && save.exists());
        self.replay.as_deref().or(self.resume.as_deref()).or(save)
    }

    fn read(&self, bytes: &[u8]) -> Result<Recording, ReplayError> {
        let recording = match (Recording::from_bytes(bytes), self.import) {
            (Err(ReplayError::NotARecording), Some(import)) => import(bytes)?,
            (read, _) => read?,
        };
        recording.check_game(self.name(), STEP)?;
        Ok(recording)
    }

    fn check_output(&self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        disk::check_extension(path, &["replay", "json", "txt"])?;
        let whole = std::path::absolute(path)?;
        let folder = whole.parent().unwrap_or(&whole);
        if self.is_save {
            files::make_folder(folder)?;
        }
        if !folder.is_dir() || whole.is_dir() {
            return Err("it must be a file in a folder that exists".into());
        }
        let shown = self
            .replay
            .as_ref()
            .and_then(|replay| fs::canonicalize(replay).ok());
        match shown.is_some() && shown == fs::canonicalize(path).ok() {
            true => Err("it is the file that is being shown, whose end would be lost".into()),
            false => Ok(()),
        }
    }
}
