//! The `demo-rhythm` command.

mod charts;
mod plays;
mod report;
#[cfg(feature = "window")]
mod window;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HELP: &str = "\
A chart file is our .toml, or an .osu, .sm or .ssc. It may be in an archive: song.osz, or
pack.zip/Pack/Song/song.sm.

Examples:
  demo-rhythm ~/Songs
  demo-rhythm --server http://127.0.0.1:8080 --name Ada
  demo-rhythm check song.ssc
  demo-rhythm autoplay song.ssc --chart 1 --error-ms 70 --record run.json
  demo-rhythm verify run.json --chart-file song.ssc
  demo-rhythm convert song.ssc -o song.toml";

/// A rhythm game, written as one wire. With no command, it opens the game.
#[derive(Default, Parser)]
#[command(name = "demo-rhythm", version, after_help = HELP, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A folder of your own songs [default: wirework/rhythm/songs in your data folder]
    song_folder: Option<PathBuf>,
    /// The sound device's buffer, in place of the setting; try 4096 if the sound crackles
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(32..=16_384))]
    sound_buffer: Option<u32>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    replays: wirework_host::Replays,
    #[cfg(feature = "window")]
    #[command(flatten)]
    ranking: wirework_host::ranking::Ranking,
}

#[derive(Subcommand)]
enum Command {
    /// Read a chart file, and list what is in it
    Check {
        /// The chart file
        file: PathBuf,
        /// Print one JSON object, with every note's time
        #[arg(long)]
        json: bool,
    },
    /// Let the computer play a chart, with no window or sound
    Autoplay(plays::Autoplay),
    /// Judge a replay afresh from its presses
    Verify(plays::Verify),
    /// Write a chart file as a song file of ours
    Convert {
        /// The chart file
        file: PathBuf,
        /// The .toml file to write [default: standard output]
        #[arg(short, long, value_name = "OUT.toml")]
        output: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    // A page has no arguments, and is much smaller without the commands.
    let cli = if cfg!(target_family = "wasm") {
        Cli::default()
    } else {
        Cli::parse()
    };
    let outcome = match cli.command {
        Some(Command::Check { file, json }) => charts::check(&file, json),
        Some(Command::Autoplay(options)) => options.run(),
        Some(Command::Verify(options)) => options.run(),
        Some(Command::Convert { file, output }) => charts::convert(&file, output.as_deref()),
        #[cfg(feature = "window")]
        None => window::play(cli.song_folder, cli.sound_buffer, cli.replays, cli.ranking),
        #[cfg(not(feature = "window"))]
        None => Err("this build has no window; build it with the `window` feature".into()),
    };
    outcome.map_or_else(
        |error| {
            report::complain("error", error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
