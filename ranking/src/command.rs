//! The operator's commands.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};

use crate::database::Database;
use crate::server::{self, Options};
use crate::{Error, Games};

/// A server's command line: `serve`, `remove-score`, `remove-player`, `backup` or `restore`. Parse
/// it, or flatten it into your own. The [crate](crate) has an example.
#[derive(Debug, Parser)]
#[command(about = "An online ranking that believes only replays", long_about = None)]
pub struct Command {
    #[command(subcommand)]
    action: Action,
    /// An SQLite file, or a postgres:// address
    #[arg(
        long,
        global = true,
        value_name = "FILE|URL",
        default_value = "ranking.sqlite"
    )]
    database: String,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Serve the ranking until Ctrl-C or SIGTERM
    Serve(Options),
    /// Remove a score and its replay. The player's next best takes its place
    RemoveScore {
        /// The number in the address of its replay
        id: i64,
    },
    /// Remove a player and all of their scores
    RemovePlayer {
        /// Their name
        name: String,
    },
    /// Copy the ranking into a new SQLite file, even while it is served
    Backup {
        /// The file to make
        file: PathBuf,
    },
    /// Copy an SQLite file's ranking into an empty database
    Restore {
        /// A backup, or any ranking's file
        file: PathBuf,
    },
}

impl Command {
    /// Does what was asked.
    ///
    /// # Errors
    ///
    /// If the database or the address cannot be used, or what was named is not there.
    pub fn run(self, games: Games) -> Result<(), Error> {
        tokio::runtime::Runtime::new()?.block_on(async {
            let database = match self.action {
                Action::Serve(_) | Action::Restore { .. } => Database::open(&self.database).await?,
                _ => Database::open_existing(&self.database).await?,
            };
            let done = match self.action {
                Action::Serve(options) => return server::serve(games, database, options).await,
                Action::RemoveScore { id } => {
                    database.remove_score(id).await?;
                    format!("Removed score {id}.")
                }
                Action::RemovePlayer { name } => {
                    database.remove_player(&name).await?;
                    format!("Removed {name:?}.")
                }
                Action::Backup { file } => {
                    let backed_up = back_up(&database, &file).await;
                    backed_up.map_err(|error| format!("cannot back up to {file:?}: {error}"))?;
                    format!("Backed up to {file:?}.")
                }
                Action::Restore { file } => {
                    let backup = Database::open_existing(as_text(&file)?).await?;
                    backup.copy_to(&database).await?;
                    backup.close().await;
                    format!("Restored {file:?}.")
                }
            };
            database.close().await;
            writeln!(std::io::stderr(), "{done}").ok();
            Ok(())
        })
    }
}

/// It never replaces a file, which might be a ranking that is being served.
async fn back_up(database: &Database, file: &Path) -> Result<(), Error> {
    if file.exists() {
        return Err("that file exists".into());
    }
    let file = std::path::absolute(file)?;
    let folder = tempfile::tempdir_in(file.parent().unwrap_or(&file))?;
    let draft = folder.path().join("draft");
    let backup = Database::open(as_text(&draft)?).await?;
    database.copy_to(&backup).await?;
    backup.empty_journal().await?;
    backup.close().await;
    Ok(std::fs::rename(draft, file)?)
}

fn as_text(file: &Path) -> Result<&str, String> {
    let refused = || format!("the name {file:?} is not UTF-8");
    file.to_str().ok_or_else(refused)
}
