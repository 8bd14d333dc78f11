//! The running game. The host's `platform/native/dev.rs` is the other side.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::report;

/// A game that has not left after so long is stuck, and is killed. Its recording is on disk.
const PATIENCE: Duration = Duration::from_secs(5);
/// The letters of a message that a game is sent. More would not fit its window, or the pipe to it.
const LONGEST_MESSAGE: usize = 600;

pub struct Game {
    /// Each program has a folder in here.
    scratch: PathBuf,
    arguments: Vec<OsString>,
    running: Option<Child>,
    has_run: bool,
}

impl Game {
    pub fn new(scratch: PathBuf, arguments: Vec<OsString>) -> Self {
        Self {
            scratch,
            arguments,
            running: None,
            has_run: false,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the game has ended well. One that has failed is started again after the next edit.
    pub fn was_closed(&mut self) -> io::Result<bool> {
        let Some(status) = self
            .running
            .as_mut()
            .map(Child::try_wait)
            .transpose()?
            .flatten()
        else {
            return Ok(false);
        };
        self.running = None;
        if !status.success() {
            report(&format!("the game stopped ({status}); waiting for an edit"));
        }
        Ok(status.success())
    }

    pub fn show(&mut self, text: Option<&str>) {
        let text = text.map(|text| format!("{:.LONGEST_MESSAGE$}", text.trim_end()));
        self.order(json!({ "show": text }));
    }

    /// Has the old game leave, and starts a new one.
    pub fn restart(&mut self, program: &Path) -> io::Result<()> {
        self.leave()?;
        let name = program.file_name().unwrap_or_default();
        let folder = self.scratch.join(name);
        if !std::mem::replace(&mut self.has_run, true) && folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        // Windows would not let the next build replace a program that is running.
        let program = match cfg!(windows) {
            true => fs::copy(program, folder.join(name)).map(|_| folder.join(name))?,
            false => program.into(),
        };
        let mut command = Command::new(program);
        command.args(&self.arguments).env("WIREWORK_DEV", folder);
        self.running = Some(command.stdin(Stdio::piped()).spawn()?);
        Ok(())
    }

    fn leave(&mut self) -> io::Result<()> {
        self.order(json!("leave"));
        let began = Instant::now();
        if let Some(mut child) = self.running.take() {
            while child.try_wait()?.is_none() {
                if began.elapsed() > PATIENCE {
                    child.kill()?;
                }
                thread::sleep(Duration::from_millis(2));
            }
        }
        Ok(())
    }

    /// It fails only if the game has ended, which is noticed elsewhere.
    fn order(&mut self, order: Value) {
        if let Some(input) = self.running.as_mut().and_then(|child| child.stdin.as_mut()) {
            writeln!(input, "{order}").ok();
        }
    }
}
