//! Keeping runs, and sending them until the server has answered.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wirework::prelude::*;
use wirework::replay::{Aid, Aids, Replay};
use wirework::task::{Job, JobQueue, Replies, Request, TaskError};

use super::account::Account;
use super::link::{Link, Trouble, read};

/// A server takes no more, and might close the connection before it could say so.
const LARGEST_RUN: usize = 4 << 20;
/// In base64, for one server.
const MOST_WAITING: usize = 16 << 20;
/// The seconds before a second try, which double up to the longest.
const FIRST_WAIT: f64 = 2.0;
const LONGEST_WAIT: f64 = 60.0;

#[cfg(not(target_family = "wasm"))]
const HOW_TO_NAME: &str = "start the game with --name NAME";
#[cfg(target_family = "wasm")]
const HOW_TO_NAME: &str = "give a name below the game";

/// A run to send. One that had an aid is not sent, and the player is told why.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    file: Arc<[u8]>,
    aid: Option<Aid>,
}

impl Finished {
    /// A run that is not a [`Replay`], such as a rhythm game's, with the aids that its file says.
    pub fn new(file: impl Into<Arc<[u8]>>, aids: Option<&Aids>) -> Self {
        Self {
            file: file.into(),
            aid: aids.and_then(Aids::first).copied(),
        }
    }

    fn refusal(&self) -> Option<String> {
        let too_large = format!("its replay is over {} MiB", LARGEST_RUN >> 20);
        let aided = self.aid.map(|aid| format!("this run used {aid}"));
        aided.or((self.file.len() > LARGEST_RUN).then_some(too_large))
    }
}

impl<I: DeserializeOwned> From<Replay<I>> for Finished {
    fn from(replay: Replay<I>) -> Self {
        Self::new(replay.to_bytes(), replay.aids())
    }
}

/// How the sending stands.
#[derive(Clone, Default)]
pub struct Sent {
    /// Whether the player's file has been read, and so their name is known if they have one.
    pub is_ready: bool,
    pub name: Option<Arc<str>>,
    /// How many runs have been ranked, so that a board is read again after each.
    pub count: u32,
    /// What has just happened.
    pub news: Option<Arc<str>>,
    /// Why runs are waiting.
    pub delay: Option<Arc<str>>,
    pub requests: [Option<Request>; 2],
}

pub fn sender(link: Link) -> Wire![(Option<Finished>, Replies) => Sent] {
    let (sending, keeping) = (Post(link.clone()), link);
    let keep = move |run| Keep(keeping.clone(), run);
    let first = keep(None);
    wire!(|dt, (run, replies): (Option<Finished>, Replies)| {
        let (sent, keeps) = (state!(Sent::default()), state!(JobQueue::from([first])));
        // The seconds until the next try, if one is due; and those to wait if it fails.
        let (due_in, wait) = (state!(None::<f64>), state!(FIRST_WAIT));
        let is_sending = state!(false);
        let mut news = None;

        if let Some((_, kept)) = keeps.finish(&replies) {
            sent.is_ready = true;
            match kept {
                Ok(kept) => (sent.name, news, *due_in) = (kept.name, kept.notice, Some(0.0)),
                Err(error) => news = Some(error.to_string()),
            }
        }
        if let Some(run) = run {
            news = run.refusal().map(|cause| format!("Not ranked: {cause}."));
            keeps.extend(news.is_none().then(|| keep(Some(run.file))));
        }

        if let Some(outcome) = replies.to(&sending).filter(|_| *is_sending) {
            (*is_sending, sent.delay) = (false, None);
            let delay =
                |cause| Some(format!("Your run is kept, to be sent later: {cause}.").into());
            match outcome.unwrap_or_else(|error| Outcome::Failed(error.to_string())) {
                Outcome::NoneWaiting => {}
                Outcome::Answered(answer) => {
                    (news, *due_in, *wait) = (Some(answer), Some(0.0), FIRST_WAIT);
                    sent.count += 1;
                }
                Outcome::NeedsName(cause) => sent.delay = delay(cause),
                Outcome::Failed(cause) => {
                    (sent.delay, *due_in) = (delay(cause), Some(*wait));
                    *wait = LONGEST_WAIT.min(2.0 * *wait);
                }
            }
        } else if !*is_sending {
            // It is not asked for on the step of its reply, so that the next is a new job.
            *due_in = due_in.map(|seconds| seconds - dt.as_secs());
            *is_sending = due_in.take_if(|seconds| *seconds <= 0.0).is_some();
        }
        let sending = is_sending.then(|| Request::new(sending.clone()));
        Some(Sent {
            news: news.map(Arc::from),
            requests: [keeps.request().cloned(), sending],
            ..sent.clone()
        })
    })
}

/// Reads the account, and adds a run if there is one.
#[derive(Clone, PartialEq)]
struct Keep(Link, Option<Arc<[u8]>>);

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    name: Option<Arc<str>>,
    notice: Option<String>,
}

impl Job for Keep {
    type Output = Kept;
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<Kept, TaskError> {
        let (Self(link, run), mut full) = (self, None);
        let updated = Account::update(&link, |account| {
            account.name = (link.name.as_deref().map(String::from)).or(account.name.take());
            match account.waiting.iter().map(String::len).sum::<usize>() < MOST_WAITING {
                true => (account.waiting).extend(run.map(|run| BASE64_STANDARD.encode(run))),
                false => full = run.map(|_| "Not ranked: too many runs are waiting.".into()),
            }
        });
        let failed = |error| TaskError::new(format!("Runs cannot be kept to be ranked: {error}."));
        let (account, damage) = updated.map_err(failed)?;
        Ok(Kept {
            name: account.name.map(Arc::from),
            notice: damage.or(full),
        })
    }

    fn record(&self, kept: &Kept) -> Option<Vec<u8>> {
        serde_json::to_vec(kept).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Kept> {
        serde_json::from_slice(bytes).ok()
    }
}

/// Sends the oldest run that is waiting.
#[derive(Clone, PartialEq)]
struct Post(Link);

#[derive(Clone, Serialize, Deserialize)]
enum Outcome {
    NoneWaiting,
    /// It has been ranked or refused, and waits no more.
    Answered(String),
    /// Nothing can be sent until the player gives another.
    NeedsName(String),
    Failed(String),
}

#[derive(Deserialize)]
struct Welcome {
    token: String,
}

#[derive(Deserialize)]
struct Receipt {
    rank: u64,
}

impl Post {
    fn update(&self, change: impl FnOnce(&mut Account)) -> Result<Account, Trouble> {
        Ok(Account::update(&self.0, change).map_err(Trouble::new)?.0)
    }

    async fn send(&self) -> Result<Outcome, Trouble> {
        let account = self.update(|_| {})?;
        let Some(run) = account.waiting.first() else {
            return Ok(Outcome::NoneWaiting);
        };
        let Some(name) = self.0.name.as_deref().or(account.name.as_deref()) else {
            return Ok(Outcome::NeedsName(HOW_TO_NAME.into()));
        };
        let token = match account.token_of(name) {
            Some(token) => token.clone(),
            None => match self.join(name).await {
                Err(Trouble {
                    status: Some(400 | 409),
                    cause,
                }) => return Ok(Outcome::NeedsName(format!("{cause}; {HOW_TO_NAME}"))),
                token => token?,
            },
        };
        // One that was damaged in the file is refused as any other damaged replay is.
        let file = BASE64_STANDARD.decode(run).unwrap_or_default();
        let answer = match self.0.fetch("scores", Some(token), Some(file)).await {
            Ok(body) => format!("Ranked. {name} is number {}.", read::<Receipt>(&body)?.rank),
            Err(trouble) => match trouble.status {
                Some(409 | 413 | 422) => format!("Not ranked: {trouble}."),
                // The server has lost this player, so the next try joins again.
                Some(401) => {
                    self.update(|account| _ = account.tokens.remove(&name.to_lowercase()))?;
                    return Err(trouble);
                }
                _ => return Err(trouble),
            },
        };
        self.update(|account| account.waiting.retain(|other| other != run))?;
        Ok(Outcome::Answered(answer))
    }

    async fn join(&self, name: &str) -> Result<String, Trouble> {
        let body = serde_json::json!({ "name": name }).to_string().into();
        let Welcome { token } = read(&self.0.fetch("players", None, Some(body)).await?)?;
        self.update(|account| _ = account.tokens.insert(name.to_lowercase(), token.clone()))?;
        Ok(token)
    }
}

impl Job for Post {
    type Output = Outcome;

    /// It never fails, since a recording that had no result of it would send again.
    async fn run(self) -> Result<Outcome, TaskError> {
        let outcome = self.send().await;
        Ok(outcome.unwrap_or_else(|trouble| Outcome::Failed(trouble.cause)))
    }

    fn record(&self, outcome: &Outcome) -> Option<Vec<u8>> {
        serde_json::to_vec(outcome).ok()
    }

    fn recall(&self, bytes: &[u8]) -> Option<Outcome> {
        serde_json::from_slice(bytes).ok()
    }
}
