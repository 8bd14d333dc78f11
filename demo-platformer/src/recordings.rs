//! What the game's recordings and replays say that they are of.

use std::io;
use std::path::{Path, PathBuf};

use wirework::recording::Recording;
use wirework::replay::{Replay, ReplayError, rules_of};
use wirework_host::STEP;

use crate::LEVELS;
use crate::rules::{Keys, RULES};
use crate::screens::Screen;

const NAME: &str = "Wick";
const ON_MAP: &str = "Wick on ";

/// The name in a recording of the built-in levels, or of the one in `map`.
///
/// # Errors
///
/// If the map cannot be found.
pub fn name(map: Option<&Path>) -> io::Result<String> {
    Ok(match map {
        Some(map) => format!("{ON_MAP}{}", map.canonicalize()?.display()),
        None => NAME.into(),
    })
}

/// The name of the rules in a replay of a built-in level.
pub fn rules(level: usize) -> String {
    format!("{RULES} {level}")
}

/// The key of that level's board in a ranking.
pub fn board(level: usize) -> String {
    format!("platformer-{level}")
}

/// Makes a recording that a window can show, of a replay that `simulate` wrote.
///
/// # Errors
///
/// If it is no replay of this game.
pub fn import(file: &[u8]) -> Result<Recording, ReplayError> {
    let (level, replay) = level_replay(file)?;
    Ok(Recording::from_replay(NAME, &replay).starting_at(&Screen::Level(level, None)))
}

/// The player's own map that a recording is of, if it is of one.
pub(crate) fn map_of(recording: &Recording) -> Result<Option<PathBuf>, ReplayError> {
    let map = recording.name().strip_prefix(ON_MAP);
    recording.check_game(map.map_or(NAME, |_| recording.name()), STEP)?;
    Ok(map.map(PathBuf::from))
}

/// A replay of one built-in level, with its number.
pub(crate) fn level_replay(file: &[u8]) -> Result<(usize, Replay<Keys>), ReplayError> {
    let found = rules_of(file)?;
    let level = (1..=LEVELS)
        .find(|level| found == rules(*level))
        .unwrap_or(1);
    let replay = Replay::<Keys>::from_bytes(&rules(level), file)?;
    if replay.dt() != STEP {
        let (found, expected) = (format!("{found} at another rate"), rules(level));
        return Err(ReplayError::OtherRules { found, expected });
    }
    Ok((level, replay))
}
