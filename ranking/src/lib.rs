//! An online ranking that believes only replays.
//!
//! A game registers its [`Board`]s with [`Games`], and a judge for each name of rules: a function
//! from a replay to a [`Run`]. [`Command`] is then the whole server, with its operator's commands.
//!
//! ```no_run
//! use clap::Parser;
//! use wirework::prelude::*;
//! use wirework_ranking::{Board, Command, Games, Replayer, Run};
//!
//! let jumps = || when(|keys: &Input<char>| keys.pressed('j')).count().hold(0);
//! let replayer = Replayer::new(Time::from_rate(120).unwrap(), Time::from_secs(60.0));
//!
//! let mut games = Games::default();
//! games.add_board(Board::points("hopper", "Hopper"));
//! games.add_rules("hopper 1", move |file| {
//!     let mut counts = Vec::new();
//!     replayer.replay("hopper 1", file, jumps(), |count| counts.push(count))?;
//!     let score = counts.last().copied().unwrap_or(0);
//!     Ok(Run::new("hopper", score as i64, &counts))
//! });
//! Command::parse().run(games)?;
//! # Ok::<(), wirework_ranking::Error>(())
//! ```

mod command;
mod database;
mod failure;
mod games;
mod judges;
mod label;
mod names;
mod replayer;
mod server;

pub use command::Command;
pub use games::{Board, Games, Run};
pub use replayer::Replayer;

/// Why a run was refused or a command failed. Its text is shown to the player or the operator.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
