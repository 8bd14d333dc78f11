//! The `wirework-ranking` command, which ranks the sample games.

mod asteroids;
mod platformer;
mod rhythm;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use wirework_ranking::{Command, Error, Games};

const HELP: &str = "\
Examples:
  wirework-ranking serve --listen 127.0.0.1:8080
  wirework-ranking serve --database postgres://ranking@localhost/ranking --songs ~/Songs
  wirework-ranking remove-score 17
  wirework-ranking backup monday.sqlite";

#[derive(Parser)]
#[command(name = "wirework-ranking", version, after_help = HELP)]
struct Cli {
    #[command(flatten)]
    command: Command,
    /// A folder of songs to rank, beside those that are built in
    #[arg(long, global = true, value_name = "FOLDER")]
    songs: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<(), Error> {
    let mut games = Games::default();
    asteroids::register(&mut games);
    platformer::register(&mut games)?;
    rhythm::register(&mut games, cli.songs.as_deref())?;
    cli.command.run(games)
}
