//! Reading boards and replays.

use std::sync::Arc;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, Task, TaskError};

use super::link::{Link, Trouble, read};

/// How many of the best are read, and how many around the player.
const BEST: usize = 5;
const AROUND: usize = 3;
/// The seconds after which a board that is on screen is read again, and one that failed is.
const REFRESH: f64 = 30.0;
const RETRY: f64 = 5.0;

/// The top of a board, and the places around the player's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaderboard {
    /// Up to eight, in order of rank.
    pub entries: Vec<Entry>,
    /// How many players are on the whole board.
    pub total: u64,
    /// `points` or `milliseconds`.
    pub unit: String,
}

/// A player's best score on a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The number of its replay.
    pub id: u64,
    /// Counted from 1.
    pub rank: u64,
    /// The player's name.
    pub name: String,
    /// In the board's unit.
    pub score: i64,
    /// Whether it is this player's.
    #[serde(default)]
    pub is_own: bool,
}

/// What a replay is wanted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Viewing {
    /// To be watched.
    #[default]
    Watch,
    /// To be raced as a ghost.
    Race,
}

/// A ranked run, from the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// Who made it.
    pub name: String,
    /// What it earned.
    pub score: i64,
    /// Its board's key.
    pub board: String,
    /// What it was asked for.
    #[serde(default)]
    pub viewing: Viewing,
    /// Its replay's file.
    #[serde(default)]
    pub replay: Vec<u8>,
    /// Its board's own file, such as a chart, if it has one.
    #[serde(default)]
    pub file: Option<Vec<u8>>,
}

type Board = Result<Arc<Leaderboard>, Arc<str>>;

#[derive(Clone, PartialEq)]
struct Read {
    link: Link,
    key: Arc<str>,
    name: Option<Arc<str>>,
    /// How many runs had been sent when it was asked for.
    sent: u32,
}

/// Takes a board's key, the player's name and their count of runs. What it last read stays on show
/// while it reads the same board again.
pub fn board(
    link: Link,
) -> Wire![(Arc<str>, Option<Arc<str>>, u32, Replies) => (Option<Board>, Option<Request>)] {
    wire!(
        |dt, (key, name, sent, replies): (Arc<str>, Option<Arc<str>>, u32, Replies)| {
            let (known, due_in) = (state!(None::<Board>), state!(0.0));
            if step!(changed(), key.clone()).is_some() {
                *known = None;
            }
            let job = Read {
                link: link.clone(),
                key,
                name,
                sent,
            };
            *due_in -= dt.as_secs();
            if step!(changed(), job.clone()).is_some() {
                *due_in = 0.0;
            } else if let Some(reply) = replies.to(&job) {
                let board = reply.unwrap_or_else(|error| Err(error.to_string().into()));
                *due_in = if board.is_ok() { REFRESH } else { RETRY };
                *known = Some(board);
            }
            Some((known.clone(), (*due_in <= 0.0).then(|| Request::new(job))))
        }
    )
}

impl Read {
    async fn lines(&self) -> Result<Leaderboard, Trouble> {
        let board = format!("boards/{}", escaped(&self.key));
        let mut lines: Leaderboard = read(&self.link.get(&format!("{board}?limit={BEST}")).await?)?;
        lines.entries.truncate(BEST);
        if let Some(name) = &self.name {
            let path = format!("{board}?limit={AROUND}&around={}", escaped(name));
            let around: Leaderboard = read(&self.link.get(&path).await?)?;
            let shown = lines.entries.len() as u64;
            let around = around.entries.into_iter().take(AROUND);
            lines
                .entries
                .extend(around.filter(|entry| entry.rank > shown));
            for entry in &mut lines.entries {
                entry.is_own = entry.name.to_lowercase() == name.to_lowercase();
            }
        }
        Ok(lines)
    }
}

impl Job for Read {
    type Output = Board;

    /// A failure is a result too, so that resuming a recording never waits for the network.
    async fn run(self) -> Result<Board, TaskError> {
        let lines = self.lines().await.map(Arc::new);
        Ok(lines.map_err(|trouble| match trouble.status {
            Some(404) => "This is not ranked on this server.".into(),
            _ => format!("No board: {trouble}.").into(),
        }))
    }

    fn record(&self, board: &Board) -> Option<Vec<u8>> {
        serde_json::to_vec(board).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Board> {
        serde_json::from_slice(bytes).ok()
    }
}

#[derive(Clone, PartialEq)]
pub struct Fetch {
    link: Link,
    id: u64,
    viewing: Viewing,
}

#[derive(Deserialize)]
struct Offer {
    has_file: bool,
}

impl Fetch {
    pub fn new(link: &Link, id: u64, viewing: Viewing) -> Self {
        let link = link.clone();
        Self { link, id, viewing }
    }

    async fn rival(&self) -> Result<Rival, Trouble> {
        let Self { link, id, viewing } = self;
        let about = link.get(&format!("scores/{id}")).await?;
        let mut rival: Rival = read(&about)?;
        (rival.viewing, rival.replay) = (*viewing, link.get(&format!("replays/{id}")).await?);
        if read::<Offer>(&about)?.has_file {
            let path = format!("boards/{}/file", escaped(&rival.board));
            rival.file = Some(link.get(&path).await?);
        }
        Ok(rival)
    }
}

/// A replay never changes, so a recording fetches it again and does not store it.
impl Job for Fetch {
    type Output = Arc<Rival>;

    async fn run(self) -> Result<Arc<Rival>, TaskError> {
        self.rival().await.map(Arc::new).map_err(TaskError::new)
    }
}

/// Fetches the replay that was last chosen. It gives the result on one step, and then inhibits.
pub fn rival(first: Option<Fetch>) -> Wire![(Option<Fetch>, Replies) => Task<Arc<Rival>>] {
    wire!(|(chosen, replies): (Option<Fetch>, Replies)| {
        let wanted = state!(first);
        let job = chosen.or(wanted.take())?;
        Some(match replies.to(&job) {
            Some(result) => Task::Done(result),
            None => Task::Waiting(Request::new(wanted.insert(job).clone())),
        })
    })
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
