//! The same patches in Faust, compiled for this very processor, in processes of their own.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

/// Faust's two ways of writing the loop. Which is quicker depends on the patch.
const MODES: [&str; 2] = ["-scal", "-vec"];

pub struct Faust {
    folder: TempDir,
    players: Vec<(Child, BufReader<ChildStdout>)>,
}

fn run(command: &mut Command) -> Vec<u8> {
    let run = command.stderr(Stdio::inherit()).output();
    let run = run.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(run.status.success(), "{command:?} failed");
    run.stdout
}

fn program(folder: &TempDir, mode: &str) -> PathBuf {
    folder.path().join(format!("race{mode}"))
}

impl Faust {
    pub fn build(name: &str, frames: usize) -> Self {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("faust");
        let folder = tempfile::tempdir().unwrap();
        let players = MODES.map(|mode| {
            run(Command::new("faust")
                .args([mode, "-pn", name, "-o", "patch.h"])
                .arg(sources.join("patches.dsp"))
                .current_dir(&folder));
            let flags = ["-O3", "-march=native", "-ffast-math", "-I.", "-o"];
            run(Command::new("g++")
                .args(flags)
                .arg(program(&folder, mode))
                .arg(sources.join("race.cpp"))
                .current_dir(&folder));
            let mut player = Command::new(program(&folder, mode));
            let mut player = player
                .arg(frames.to_string())
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            let answers = BufReader::new(player.stdout.take().unwrap());
            (player, answers)
        });
        Self {
            folder,
            players: players.into(),
        }
    }

    /// The first channel.
    pub fn samples(&self, frames: usize) -> Vec<f32> {
        let bytes =
            run(Command::new(program(&self.folder, MODES[0]))
                .args([&frames.to_string(), "samples"]));
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&sample| f32::from_ne_bytes(sample))
            .collect()
    }

    /// The nanoseconds that the quicker mode takes.
    pub fn time_to_play(&mut self) -> f64 {
        let times = self.players.iter_mut().map(|(player, answers)| {
            writeln!(player.stdin.as_ref().unwrap()).unwrap();
            answers.lines().next().unwrap().unwrap().parse().unwrap()
        });
        times.fold(f64::INFINITY, f64::min)
    }
}

impl Drop for Faust {
    fn drop(&mut self) {
        // Waiting closes a player's input, which ends it.
        self.players
            .iter_mut()
            .for_each(|(player, _)| _ = player.wait());
    }
}
