//! The high scores. The wire only asks for them to be read and written.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, Task, TaskError};
use wirework_host::files;

use crate::rules::{Scene, Screen, Tally};

const VERSION: u32 = 1;
const PLACES: usize = 5;
const LARGEST_FILE: u64 = 1 << 20;

/// One game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Its score.
    pub score: u32,
    /// The wave that it reached.
    pub wave: u32,
}

impl From<Tally> for Entry {
    fn from(Tally { score, wave, .. }: Tally) -> Self {
        Self { score, wave }
    }
}

/// The high scores, as far as they are known.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Highest first.
    pub best: Arc<[Entry]>,
    /// What went wrong with the file, if anything did.
    pub notice: Option<Arc<str>>,
    /// The work on the file that is not done yet.
    pub request: Option<Request>,
}

/// Reads the scores at the start, and adds one at the end of each game.
pub fn board(file: Option<PathBuf>) -> Wire![(Scene, Replies) => Board] {
    let update = move |entry| {
        let job = Update {
            file: file.clone(),
            entry,
        };
        on(|(_, replies): &(Scene, Replies)| replies.clone()) >> ask(job)
    };
    let ended = becomes(|(scene, _): &(Scene, Replies)| scene.screen == Screen::GameOver);
    let task =
        update(None).switch(ended.map(move |(scene, _)| update(Some(scene.world.tally.into()))));
    task >> scan(Board::default(), |known, task: Task<Board>| match task {
        Task::Waiting(request) => Board {
            request: Some(request),
            ..known
        },
        Task::Done(Ok(board)) => board,
        Task::Done(Err(error)) => Board {
            notice: Some(error.to_string().into()),
            request: None,
            ..known
        },
    })
}

/// Reads the file, and adds the entry if there is one.
#[derive(Clone, PartialEq)]
struct Update {
    file: Option<PathBuf>,
    entry: Option<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    scores: Vec<Entry>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Job for Update {
    type Output = Board;

    async fn run(self) -> Result<Board, TaskError> {
        let file = self
            .file
            .map_or_else(|| files::data_path("asteroids-scores.json"), Ok);
        let updated = file.and_then(|file| update(&file, self.entry));
        updated.map_err(|error| TaskError::new(format!("High scores cannot be kept: {error}")))
    }
}

fn update(file: &Path, entry: Option<Entry>) -> io::Result<Board> {
    let (mut scores, mut notice) = (Vec::new(), None);
    match read(file) {
        Ok(stored) => scores = stored,
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidData | ErrorKind::UnexpectedEof | ErrorKind::FileTooLarge
            ) =>
        {
            let aside = files::set_aside(file)?;
            let name = aside.file_name().unwrap_or_default().display();
            notice = Some(format!("The score file was damaged, and is kept as {name}").into());
        }
        Err(error) => return Err(error),
    }
    let entry = entry.filter(|entry| entry.score > 0);
    scores.extend(entry);
    scores.sort_by_key(|entry| Reverse(entry.score));
    scores.truncate(PLACES);
    let best = scores.as_slice().into();
    if entry.is_some() {
        files::write(
            file,
            &serde_json::to_vec_pretty(&Stored {
                version: VERSION,
                scores,
            })?,
        )?;
    }
    Ok(Board {
        best,
        notice,
        request: None,
    })
}

fn read(file: &Path) -> io::Result<Vec<Entry>> {
    let bytes = files::read(file, LARGEST_FILE)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if serde_json::from_str::<Versioned>(&text)?.version > VERSION {
        return Err(io::Error::other(
            "the file is from a newer version of the game",
        ));
    }
    Ok(serde_json::from_str::<Stored>(&text)?.scores)
}
