//! A game's side of an online ranking. This needs the `ranking` feature.
//!
//! One wire is told what the game [wishes](Wish) for, and says how things [stand](Standing). It only
//! asks for jobs, so no frame waits for the network. A run is saved before it is sent, and is tried
//! again until the server has answered, in this run of the game or a later one.
//!
//! ```
//! # use {wirework::{Rect, prelude::*, replay::recorded}, wirework_host::{MenuStyle, prelude::*, ranking::*}};
//! fn game(ranking: Ranking) -> Wire![Input<char> => Frame] {
//!     let jumps = when(|keys: &Input<char>| keys.pressed('j')).count().hold(0);
//!     wire!(|keys: Input<char>| {
//!         let (_, recorder) = step!(recorded("hopper 1", None, jumps), keys.clone())?;
//!         let mut wish = Wish::board("hopper");
//!         if step!(after(10.0) >> once(), ()).is_some() {
//!             wish.run = Some(recorder.finish().into());
//!         }
//!         let mut frame = Frame::new(BLACK);
//!         if let Some(standing) = step!(ranking.wire("hopper"), (wish, keys.replies().clone())) {
//!             standing.requests.iter().for_each(|request| frame.request(Some(request)));
//!             frame.board(&standing, Rect::new(Vec2::ZERO, vec2(400.0, 300.0)), MenuStyle::default());
//!         }
//!         Some(frame)
//!     })
//! }
//!
//! let offline = Runner::new(game(Ranking::default())).step(STEP, Input::default());
//! assert!(offline.unwrap().requests().is_empty());
//! ```

mod account;
mod link;
mod panel;
mod reading;
mod sending;

use std::path::PathBuf;
use std::sync::Arc;

pub use reading::{Entry, Leaderboard, Rival, Viewing};
pub use sending::Finished;
use wirework::prelude::*;
use wirework::task::{Replies, Request, Task};

use self::link::Link;
use self::reading::{Fetch, board, rival};
use self::sending::sender;
use crate::platform::http;

/// The seconds for which a message is shown.
const MESSAGE: f64 = 20.0;

/// Which server a game uses, if any. With the `clap` feature, it can be flattened into a game's own
/// arguments.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Ranking {
    /// The address of a ranking, to see its boards and send it your runs
    #[cfg_attr(feature = "clap", arg(long, value_name = "URL", value_parser = link::address))]
    pub server: Option<String>,
    /// Your name there. It is remembered
    #[cfg_attr(feature = "clap", arg(long, requires = "server"))]
    pub name: Option<String>,
    /// Start by watching the replay with this number
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID", requires = "server"))]
    pub watch: Option<u64>,
    /// The file for tokens and unsent runs, in place of `ranking.json` in the game's own folder.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub file: Option<PathBuf>,
}

/// What a game wants of the ranking on one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wish {
    /// The key of the board that is on screen.
    pub board: Option<Arc<str>>,
    /// How many lines down to move its cursor.
    pub moved: i32,
    /// To fetch the replay at the cursor. Say it on one step.
    pub open: Option<Viewing>,
    /// A run to send. Say it on one step.
    pub run: Option<Finished>,
}

/// What is known of the ranking on one step. [`Frame::board`](crate::Frame::board) draws it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// The board that was wished for, or why it cannot be had, once that is known.
    pub board: Option<Result<Arc<Leaderboard>, Arc<str>>>,
    /// Which of its entries the cursor is on.
    pub cursor: usize,
    /// How the last run's sending or the last replay's fetching went.
    pub message: Option<Arc<str>>,
    /// A replay, on the step in which it has come.
    pub opened: Option<Arc<Rival>>,
    /// The jobs to list in the frame, on every screen.
    pub requests: Vec<Request>,
}

impl Wish {
    /// To show this board.
    pub fn board(key: impl Into<Arc<str>>) -> Self {
        Self {
            board: Some(key.into()),
            ..Self::default()
        }
    }
}

impl Ranking {
    /// The same, but that a web page's own server, name and replay come first.
    #[must_use]
    pub fn or_on_page(self) -> Self {
        let watch = http::page_setting("watch").and_then(|id| id.parse().ok());
        Self {
            server: http::page_setting("server").or(self.server),
            name: http::page_setting("name").or(self.name),
            watch: watch.or(self.watch),
            file: self.file,
        }
    }

    /// Talks to the server, for the game whose [folder](crate::files::game_path) has this name. With no
    /// server it inhibits, and asks for nothing. The [module](self) has an example.
    pub fn wire(&self, game: &'static str) -> Wire![(Wish, Replies) => Standing; use<>] {
        match Link::new(self, game) {
            Some(link) => online(link, self.watch).boxed(),
            None => never().boxed(),
        }
    }
}

fn online(link: Link, watch: Option<u64>) -> Wire![(Wish, Replies) => Standing] {
    let first = watch.map(|id| Fetch::new(&link, id, Viewing::Watch));
    let (sender, board) = (sender(link.clone()), board(link.clone()));
    wire!(|(wish, replies): (Wish, Replies)| {
        let sent = step!(sender, (wish.run, replies.clone()))?;
        let (board, reading) = match (wish.board.clone(), sent.is_ready) {
            (Some(key), true) => step!(board, (key, sent.name, sent.count, replies.clone()))?,
            _ => (None, None),
        };

        let entries = board.iter().flatten().next();
        let entries = entries.map_or(&[][..], |lines| &lines.entries);
        let cursor = state!(0);
        if step!(changed(), wish.board.clone()).is_some() {
            *cursor = 0;
        }
        *cursor = (*cursor as i32 + wish.moved).rem_euclid(entries.len().max(1) as i32) as usize;

        let chosen = entries.get(*cursor).zip(wish.open);
        let chosen = chosen.map(|(entry, viewing)| Fetch::new(&link, entry.id, viewing));
        let (mut opened, mut fetching, mut news) = (None, None, sent.news);
        match step!(rival(first), (chosen, replies)) {
            Some(Task::Waiting(request)) => fetching = Some(request),
            Some(Task::Done(Ok(rival))) => opened = Some(rival),
            Some(Task::Done(Err(error))) => news = Some(format!("No replay: {error}.").into()),
            None => {}
        }
        let news = step!(identity().filter_map(|news| news).hold_for(MESSAGE), news);
        let progress = fetching.as_ref().map(|_| "Fetching the replay...".into());
        let requests = sent.requests.into_iter().chain([reading, fetching]);
        Some(Standing {
            board,
            cursor: *cursor,
            message: progress.or(sent.delay).or(news),
            opened,
            requests: requests.flatten().collect(),
        })
    })
}
