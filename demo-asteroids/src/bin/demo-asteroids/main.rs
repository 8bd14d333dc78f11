//! The `demo-asteroids` command.

mod headless;
#[cfg(feature = "window")]
mod window;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HELP: &str = "\
Keys:
  Enter start    Left, Right turn    Up thrust    Space fire    Down hyperspace
  R (held) rewind    P or Esc pause    F11 full screen

Examples:
  demo-asteroids
  demo-asteroids --server http://127.0.0.1:8080 --name Ada
  demo-asteroids --record run.replay
  demo-asteroids --resume run.replay --record run.replay
  demo-asteroids simulate --seed 7 --seconds 60 --record run.replay --json
  demo-asteroids verify run.replay --json";

/// Asteroids, written as one wire. With no command, it opens the game.
#[derive(Default, Parser)]
#[command(name = "demo-asteroids", version, after_help = HELP, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play the same rocks every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The sound device's buffer; try 4096 if the sound crackles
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
    /// Let the built-in pilot play, with no window or sound device
    Simulate(headless::Simulate),
    /// Play a replay again, and check that it gives the same game
    Verify {
        /// The replay
        file: PathBuf,
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    // A page has no arguments, and is much smaller without the commands.
    let cli = if cfg!(target_family = "wasm") {
        Cli::default()
    } else {
        Cli::parse()
    };
    let outcome = match &cli.command {
        Some(Command::Simulate(options)) => options.run(),
        Some(Command::Verify { file, json }) => headless::verify(file, *json),
        #[cfg(feature = "window")]
        None => window::play(cli.seed, cli.sound_buffer, cli.replays, cli.ranking),
        #[cfg(not(feature = "window"))]
        None => Err("this build has no window; build it with the `window` feature".into()),
    };
    outcome.map_or_else(
        |error| {
            writeln!(io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
