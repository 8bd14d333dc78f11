use std::io::{self, Write};
use std::path::{Path, PathBuf};

use demo_asteroids::rules::{FIELD, RULES, Scene};
use demo_asteroids::scores::Board;
use demo_asteroids::{Report, flight, present, sounds};
use wirework::prelude::*;
use wirework::replay::{Aid, MAX_STEPS, Recorder};
use wirework_host::{Picture, STEP, Soundtrack, files};

use crate::Result;

/// A day of the pilot's play is well under this.
const LARGEST_REPLAY: u64 = 64 << 20;
/// A WAV file holds 4 GiB.
const LONGEST_WAV: Time = Time::from_ticks(6 * 3600 * Time::TICKS_PER_SECOND);

#[derive(clap::Args)]
pub struct Simulate {
    /// The same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long to play, up to a day
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Time,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a picture of the last step
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Write the game's sound, for up to six hours
    #[arg(long, value_name = "FILE.wav")]
    wav: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> std::result::Result<Time, String> {
    let most = (STEP * MAX_STEPS as i64).as_secs();
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=most).contains(seconds));
    seconds
        .map(Time::from_secs)
        .ok_or(format!("expected a number of seconds from 0 to {most}"))
}

impl Simulate {
    /// Finds what it can before any file is replaced.
    fn check_outputs(&self) -> Result<()> {
        let mut seen = Vec::new();
        let outputs: [(_, &[_]); 3] = [
            // A replay is known by its header, and has never needed an extension of its own.
            (&self.record, &["replay", "json", "txt"]),
            (&self.screenshot, &["png"]),
            (&self.wav, &["wav"]),
        ];
        for (path, extensions) in outputs {
            let Some(path) = path else { continue };
            wirework::disk::check_extension(path, extensions)
                .map_err(|error| format!("cannot write {path:?}: {error}"))?;
            let whole = std::path::absolute(path)?;
            if whole.is_dir() || !whole.parent().is_some_and(Path::is_dir) {
                return Err(format!(
                    "cannot write {path:?}: it must be a file in a folder that exists"
                )
                .into());
            }
            if seen.contains(&whole) {
                return Err(format!("{path:?} is named for two outputs").into());
            }
            seen.push(whole);
        }
        if self.wav.is_some() && self.seconds > LONGEST_WAV {
            return Err("--wav can hold at most six hours; lower --seconds".into());
        }
        Ok(())
    }

    pub fn run(&self) -> Result<()> {
        self.check_outputs()?;
        let mut recorder = self
            .record
            .as_ref()
            .map(|_| Recorder::new(RULES, self.seed, STEP));
        let mut track = self.wav.as_ref().map(|_| Soundtrack::new(sounds()));
        let (mut scene, mut report, board) =
            (Scene::default(), Report::default(), Board::default());
        for (keys, next) in flight(self.seed).take(self.seconds.steps_of(STEP) as usize) {
            scene = next;
            report.add(Some(&scene));
            recorder
                .iter_mut()
                .for_each(|recorder| recorder.record(&keys, Some(&scene)));
            track
                .iter_mut()
                .for_each(|track| track.add(&present(&scene, &board)));
        }

        let failed =
            |path: &Path, error: &dyn std::fmt::Display| format!("cannot write {path:?}: {error}");
        if let Some((path, recorder)) = self.record.as_ref().zip(recorder) {
            let replay = recorder.finish().with_aids([Aid::Autoplay]);
            files::write(path, &replay.to_bytes()).map_err(|error| failed(path, &error))?;
        }
        if let Some(path) = &self.screenshot {
            Picture::of(&present(&scene, &board), FIELD, 1.0)
                .save(path)
                .map_err(|error| failed(path, &error))?;
        }
        if let Some((path, track)) = self.wav.as_ref().zip(track) {
            track.save(path).map_err(|error| failed(path, &error))?;
        }
        print(&report, self.json)
    }
}

pub fn verify(file: &Path, json: bool) -> Result<()> {
    let bytes = wirework::disk::read(file, LARGEST_REPLAY)
        .map_err(|error| format!("cannot read {file:?}: {error}"))?;
    print(
        &Report::verify(&bytes).map_err(|error| format!("{file:?}: {error}"))?,
        json,
    )
}

fn print(report: &Report, json: bool) -> Result<()> {
    let line = if json {
        serde_json::to_string(report)?
    } else {
        report.to_string()
    };
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
