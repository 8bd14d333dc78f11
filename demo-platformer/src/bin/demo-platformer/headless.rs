use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use demo_platformer::rules::play;
use demo_platformer::{Content, LEVELS, Report, assets, picture, read_level, recordings, route};
use wirework::disk;
use wirework::prelude::*;
use wirework::recording::Recording;
use wirework::replay::{Aid, Recorder, ReplayError};
use wirework_host::map::TileMap;
use wirework_host::{Assets, Picture, STEP, files};

use crate::Result;

const LONGEST: f64 = 3600.0;
const LARGEST_REPLAY: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Simulate {
    /// The level
    #[arg(long, value_name = "1|2|3", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=LEVELS as i64))]
    level: u8,
    /// How long to play, up to an hour
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Time,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a picture of the last step
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> std::result::Result<Time, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=LONGEST).contains(seconds));
    seconds
        .map(Time::from_secs)
        .ok_or(format!("expected a number of seconds from 0 to {LONGEST}"))
}

impl Simulate {
    pub fn run(&self) -> Result<()> {
        // Both are checked before either is written.
        for (path, extensions) in [
            (&self.record, &["replay", "json", "txt"][..]),
            (&self.screenshot, &["png"]),
        ] {
            path.iter()
                .try_for_each(|path| check_output(path, extensions))?;
        }
        if let Some(path) = self
            .record
            .as_ref()
            .filter(|_| self.record == self.screenshot)
        {
            return Err(format!("{path:?} is named for two outputs").into());
        }

        let (number, steps) = (self.level.into(), self.seconds.steps_of(STEP) as usize);
        let level = read_level(&assets(), number)?;
        let run = || {
            let mut game = Runner::new(play(level.clone(), level.start));
            route::keys(number).map(move |keys| (keys.clone(), game.step(STEP, keys)))
        };
        let (mut report, mut recorder) = (
            Report::default(),
            Recorder::new(&recordings::rules(number), 0, STEP),
        );
        for (keys, world) in run().take(steps) {
            report.add(world.as_deref());
            recorder.record(&keys, world.as_ref());
        }
        if let Some(path) = &self.record {
            let replay = recorder.finish().with_aids([Aid::Autoplay]);
            files::write(path, &replay.to_bytes()).map_err(cannot_write(path))?;
        }
        if let Some(path) = &self.screenshot {
            let worlds = run().take(steps.max(1)).filter_map(|(_, world)| world);
            let picture = picture(&Content::read(&assets(), None)?, number, worlds);
            picture
                .ok_or("there is nothing to draw")?
                .save(path)
                .map_err(cannot_write(path))?;
        }
        print(&report, self.json)
    }
}

pub fn verify(file: &Path, json: bool) -> Result<()> {
    let bytes = disk::read(file, LARGEST_REPLAY)
        .map_err(|error| format!("cannot read {file:?}: {error}"))?;
    let report = match Recording::from_bytes(&bytes) {
        Ok(recording) => Report::verify_recording(&recording),
        Err(ReplayError::NotARecording) => Report::verify(&bytes),
        Err(error) => Err(error.into()),
    };
    print(&report.map_err(|error| format!("{file:?}: {error}"))?, json)
}

pub fn draw(map: &Path, output: &Path) -> Result<()> {
    check_output(output, &["png"])?;
    let too_large = || {
        format!(
            "{map:?} is over the limit of {} pixels a side for one picture",
            Picture::MAX_SIDE
        )
    };
    Ok(read_map(map)?
        .picture()
        .ok_or_else(too_large)?
        .save(output)
        .map_err(cannot_write(output))?)
}

pub fn read_map(path: &Path) -> Result<TileMap> {
    Ok(Assets::folder("").get(&path.to_string_lossy())?)
}

fn check_output(path: &Path, extensions: &[&str]) -> Result<()> {
    disk::check_extension(path, extensions).map_err(cannot_write(path))?;
    let whole = std::path::absolute(path)?;
    match !whole.is_dir() && whole.parent().is_some_and(Path::is_dir) {
        true => Ok(()),
        false => Err(cannot_write(path)("it must be a file in a folder that exists").into()),
    }
}

fn cannot_write<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("cannot write {path:?}: {error}")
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
