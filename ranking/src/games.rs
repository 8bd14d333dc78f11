//! What a server ranks.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use sha2::{Digest, Sha256};
use wirework::replay::Aid;

use crate::Error;
use crate::label::Label;

type Judge = Box<dyn Fn(&[u8]) -> Result<Run, Error> + Send + Sync>;

/// The boards of a server, and the judges of its replays. The [crate](crate) has an example.
#[derive(Default)]
pub struct Games {
    pub(crate) boards: BTreeMap<String, Board>,
    judges: BTreeMap<String, Judge>,
}

/// A list of each player's best score, in one game and on one level or chart.
#[derive(Clone)]
#[must_use]
pub struct Board {
    pub(crate) key: String,
    pub(crate) title: String,
    pub(crate) is_timed: bool,
    pub(crate) page: Option<String>,
    pub(crate) file: Option<Arc<dyn Fn() -> Vec<u8> + Send + Sync>>,
}

/// What a judge has found that a replay earns.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) board: String,
    pub(crate) score: i64,
    pub(crate) fingerprint: Vec<u8>,
}

impl Games {
    /// Adds a board, unless there is one with its key.
    pub fn add_board(&mut self, board: Board) {
        self.boards.entry(board.key.clone()).or_insert(board);
    }

    /// Has `judge` play each replay that names these rules, or each recording that has this name.
    /// It is not given one that says that it had an [`Aid`].
    pub fn add_rules(
        &mut self,
        name: impl Into<String>,
        judge: impl Fn(&[u8]) -> Result<Run, Error> + Send + Sync + 'static,
    ) {
        self.judges.insert(name.into(), Box::new(judge));
    }

    pub(crate) fn judge(&self, file: &[u8], allows_autoplay: bool) -> Result<Run, Error> {
        let Label { rules, aids } = Label::of(file)?;
        let is_barred = |aid: &&Aid| !(allows_autoplay && **aid == Aid::Autoplay);
        if let Some(aid) = aids.iter().flatten().find(is_barred) {
            return Err(unranked(*aid));
        }
        let judge = self.judges.get(&rules);
        let judge = judge.ok_or_else(|| {
            let rules = format!("{rules:.60}");
            format!("this server does not rank runs of {rules:?}")
        })?;
        let run = judge(file)?;
        if aids.is_none() && !allows_autoplay {
            return Err("this replay does not say who played it, so it counts as autoplay".into());
        }
        match self.boards.contains_key(&run.board) {
            true => Ok(run),
            false => Err(format!("this server has no board {:?}", run.board).into()),
        }
    }
}

pub fn unranked(aid: Aid) -> Error {
    format!("a run that used {aid} is not ranked").into()
}

impl Board {
    /// A board on which more is better. `key` names it in addresses, and must never change.
    pub fn points(key: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            title: title.into(),
            is_timed: false,
            page: None,
            file: None,
        }
    }

    /// A board whose scores are milliseconds, so that less is better.
    pub fn times(key: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            is_timed: true,
            ..Self::points(key, title)
        }
    }

    /// Names the folder under `--site` that has the game's web page, in which replays are played.
    pub fn watched_in(self, folder: impl Into<String>) -> Self {
        Self {
            page: Some(folder.into()),
            ..self
        }
    }

    /// Offers a file that a game may need to show its replays, such as the chart.
    pub fn with_file(self, make: impl Fn() -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self {
            file: Some(Arc::new(make)),
            ..self
        }
    }

    pub(crate) fn unit(&self) -> &'static str {
        if self.is_timed {
            "milliseconds"
        } else {
            "points"
        }
    }

    /// A score as a number of which less is better.
    pub(crate) fn merit(&self, score: i64) -> i64 {
        if self.is_timed { score } else { !score }
    }
}

impl Run {
    /// A score on the board with this key.
    ///
    /// `course` tells this run from all others: two with the same are one run, which only its first
    /// sender is given. Make it of what happened in the game, and not of the file, so that a copy
    /// with a stray key or an idle end is still known.
    ///
    /// # Panics
    ///
    /// If postcard cannot encode `course`.
    pub fn new(board: impl Into<String>, score: i64, course: &impl Serialize) -> Self {
        let board = board.into();
        let encoded = postcard::to_allocvec(&(&board, course));
        let fingerprint = Sha256::digest(encoded.expect("a course must suit postcard")).to_vec();
        Self {
            board,
            score,
            fingerprint,
        }
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games")
            .field("boards", &self.boards.keys())
            .field("rules", &self.judges.keys())
            .finish()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({:?}, {:?})", self.key, self.title)
    }
}
