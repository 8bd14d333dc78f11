//! The `demo-platformer` command.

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
  Left, Right run    Space or Up jump    Down and jump drop through a plank
  R (held) rewind    P or Esc pause    F11 full screen
Pad:
  Stick or cross run    A jump    X or a trigger rewind    Start pause

Examples:
  demo-platformer
  demo-platformer my-level.tmx
  demo-platformer --server http://127.0.0.1:8080 --name Ada
  demo-platformer --resume run.replay --record run.replay
  demo-platformer simulate --level 2 --seconds 120 --record run.replay --json
  demo-platformer verify run.replay --json
  demo-platformer draw my-level.tmx -o level.png";

/// Wick, a platformer written as wires. With no command, it opens the game.
#[derive(Default, Parser)]
#[command(name = "demo-platformer", version, after_help = HELP, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A Tiled map to play. It is reloaded when it is saved
    #[arg(value_name = "MAP.tmx")]
    map: Option<PathBuf>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    replays: wirework_host::Replays,
    #[cfg(feature = "window")]
    #[command(flatten)]
    ranking: wirework_host::ranking::Ranking,
}

#[derive(Subcommand)]
enum Command {
    /// Play a built-in level from stored keys, with no window or sound device
    Simulate(headless::Simulate),
    /// Play a replay again, and check that it gives the same game
    Verify {
        /// The replay
        file: PathBuf,
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Draw a whole Tiled map, at its own size, on transparency
    Draw {
        /// The map
        #[arg(value_name = "MAP.tmx")]
        map: PathBuf,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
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
        Some(Command::Draw { map, output }) => headless::draw(map, output),
        #[cfg(feature = "window")]
        None => window::play(cli.map, cli.replays, cli.ranking),
        #[cfg(not(feature = "window"))]
        None => Err("this build has no window; build it with the `window` feature".into()),
    };
    if let Err(error) = &outcome {
        writeln!(io::stderr(), "error: {error}").ok();
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
