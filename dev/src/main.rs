//! The `cargo wirework` command.

mod cargo;
mod game;
mod sources;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::{Parser, Subcommand};

use self::cargo::{Build, Target};
use self::game::Game;
use self::sources::{Change, Sources};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The time between looks at the source.
const PERIOD: Duration = Duration::from_millis(50);

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cli {
    /// Tools for a Wirework game
    #[command(subcommand, version)]
    Wirework(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Run a game, and whenever its source is saved, rebuild it and come back to the same moment
    Dev {
        #[command(flatten)]
        target: Target,
        /// For the game
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let Cli::Wirework(Command::Dev { target, arguments }) = Cli::parse();
    let outcome = develop(&target, arguments);
    if let Err(error) = &outcome {
        writeln!(io::stderr(), "error: {error}").ok();
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

/// Goes on until the game is closed.
fn develop(target: &Target, arguments: Vec<OsString>) -> Result<()> {
    let workspace = cargo::workspace()?;
    let mut sources = Sources::new(workspace.folders());
    let mut game = Game::new(workspace.target_directory.join("wirework-dev"), arguments);
    let (mut is_due, mut is_built) = (true, false);
    loop {
        if is_due {
            game.show(Some("Building…"));
            let build = target.build()?;
            is_built = matches!(build, Build::Done { .. });
            match build {
                _ if game.was_closed()? => return Ok(()),
                Build::Done { is_new: false, .. } if game.is_running() => game.show(None),
                Build::Done { program, .. } => game.restart(&program)?,
                Build::Failed(errors) => {
                    report("the build failed; waiting for an edit");
                    game.show(Some(&errors));
                }
            }
        }
        thread::sleep(PERIOD);
        if game.was_closed()? {
            return Ok(());
        }
        is_due = match sources.change() {
            Change::None => false,
            // A game follows those by itself.
            Change::Numbers => !(is_built && game.is_running()),
            Change::Code => true,
        };
    }
}

fn report(news: &str) {
    writeln!(io::stderr(), "wirework: {news}").ok();
}
