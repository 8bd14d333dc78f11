//! The `wiresynth` command.

mod list;
mod progress;
mod render;
mod sound;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const EXAMPLES: &str = "\
Examples:
  wiresynth render explosion -o boom.wav
  wiresynth render laser.wire -o laser.wav --rate 44100 --format s24
  wiresynth render -e 'saw(110) >> lowpass(800, 2) >> decay(1)' -o bass.wav
  wiresynth render -e 'noise() * 0.2' --seconds 30 --seed 7 -o hiss.wav
  wiresynth list";

/// Makes sounds from short expressions.
#[derive(Parser)]
#[command(name = "wiresynth", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a preset, a patch file or an expression to a WAV file
    #[command(after_help = EXAMPLES)]
    Render(render::Options),
    /// Show the presets, and the wires that a patch can use
    List(list::Options),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Render(options) => render::run(&options),
        Command::List(options) => list::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

/// Prints a message. Unlike `eprintln!`, it does not panic when nobody is listening.
fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Prints a result. A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
