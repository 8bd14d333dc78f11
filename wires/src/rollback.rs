//! Play over a network, with [GGRS](ggrs). It needs the `rollback` feature.
//!
//! Each player runs the whole game, guessing that the others still hold the same keys. When a
//! guess proves wrong, the game goes back to a snapshot and takes those steps again. A snapshot is
//! a clone of the wire, so the game has no code for any of this. It only takes an array with an
//! input for each player, and gives something that can be [digested](crate::replay::Digest).
//!
//! ```
//! # use wirework::{prelude::*, rollback::*, Setup};
//! let rope = on(|pulls: &[i8; 2]| f64::from(pulls[0] - pulls[1])) >> integral(0.0);
//! let setup = Setup::new(7).with_step(Time::from_secs(0.01));
//! assert!(sync_test(rope, setup, 8, (0..100).map(|step| [step % 3, 1])).is_ok());
//! ```

mod held;
mod peers;
mod socket;
mod timeline;

use std::io;

use ggrs::{GgrsError, SessionBuilder};
pub use held::{Held, inputs};
pub use peers::{Match, Player};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use timeline::Turn;

use self::timeline::{Rules, Timeline};
use crate::replay::Digest;
use crate::{Node, Setup, Wire};

/// One player's input for one step, as it is sent. Every type with these traits is one.
pub trait NetInput:
    Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<I> NetInput for I where
    I: Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// Why a game over a network cannot begin, or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The players or the step are not such as a match needs.
    #[error("cannot begin the match: {0}")]
    Invalid(String),
    /// The socket failed.
    #[error("cannot use the socket: {0}")]
    Socket(#[from] io::Error),
    /// Nothing came from a player for two seconds.
    #[error("player {} has left the game", player + 1)]
    Left {
        /// The player's place in the array of inputs.
        player: usize,
    },
    /// The same inputs gave different outputs. The seeds or the rules differ, or a wire is not pure.
    #[error("the games differ from step {step}, though their inputs are the same")]
    Differ {
        /// The first such step, from 1. If eight reports in a row were lost, it may be a later one.
        step: u64,
    },
}

fn invalid(error: GgrsError) -> MatchError {
    MatchError::Invalid(error.to_string())
}

/// Runs GGRS's sync test, which needs no network: each step goes back `depth` steps and takes them
/// again, which must give the same outputs. It gives the digest of all the outputs.
///
/// The setup must have a step, and the depth is from 2 to 48. The [module](self) has an example.
///
/// # Errors
///
/// If a step gave another output the second time, or the setup or the depth is not as described.
pub fn sync_test<N, I: NetInput, const PLAYERS: usize>(
    game: Wire<N>,
    setup: Setup,
    depth: usize,
    inputs: impl IntoIterator<Item = [I; PLAYERS]>,
) -> Result<Digest, MatchError>
where
    N: Node<In = [I; PLAYERS], Out: Serialize> + Clone + Send + Sync + 'static,
{
    // At a depth of 1, GGRS compares nothing.
    if !(2..=peers::MOST_GUESSED).contains(&depth) {
        return Err(MatchError::Invalid(format!(
            "the depth must be from 2 to {}",
            peers::MOST_GUESSED
        )));
    }
    let mut timeline = Timeline::new(game, setup)?;
    let mut session = SessionBuilder::<Rules<N, I>>::new()
        .with_num_players(PLAYERS)
        .map_err(invalid)?
        .with_max_prediction_window(depth + 1)
        .with_check_distance(depth)
        .start_synctest_session()
        .map_err(invalid)?;
    for inputs in inputs {
        for (player, input) in inputs.into_iter().enumerate() {
            session.add_local_input(player, input).map_err(invalid)?;
        }
        match session.advance_frame() {
            Ok(requests) => _ = timeline.obey(requests),
            Err(GgrsError::MismatchedChecksum {
                mismatched_frames, ..
            }) => {
                let step = mismatched_frames.into_iter().min().unwrap_or(0) as u64;
                return Err(MatchError::Differ { step });
            }
            Err(error) => return Err(invalid(error)),
        }
    }
    Ok(timeline.digest)
}
