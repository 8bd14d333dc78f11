//! A chart's plays, to watch, export or delete.

use std::io;
use std::path::PathBuf;

use wirework::prelude::*;
use wirework::task::{Job, JobQueue, TaskError};
use wirework_host::{Key, Pad, files};
use wirework_rhythm::Recording;

use super::menu::{selection, show};
use super::view::{Screen, View};
use crate::look::{self, Item};
use crate::model::{Context, Hint, Pick, Style, pressed};
use crate::places::IN_BROWSER;
use crate::store::{Played, Score};

const EXPORT: Hint = Hint::new(Key::F2, Pad::West, "export");
const DELETE: Hint = Hint::new(Key::Delete, Pad::North, "delete");
pub const NONE_YET: &str = "There is no replay of this chart yet. Each play is saved as one.";

pub fn replays(pick: Pick) -> Wire![Context => View] {
    let shown = wire!(|context: Context| {
        let of = |digest: &_| {
            context
                .scores
                .of(*digest)
                .iter()
                .map(|score| (*digest, score))
                .collect::<Vec<_>>()
        };
        let plays: Vec<_> = pick.chart.digests.iter().flat_map(of).rev().collect();
        let (rows, mut view) = step!(selection(), (context.clone(), plays.len()))?;
        let is_tapped_again = std::mem::replace(state!(0), rows.focus) == rows.focus
            && rows.focused().is_some_and(|row| row.chosen);
        let exports = state!(JobQueue::<Export>::default());
        if let Some((_, reply)) = exports.finish(context.keys.replies()) {
            view.wishes.remark = Some(reply.unwrap_or_else(|error| error.to_string()));
        }
        // Deleting takes a second press, on the same play.
        let asked = state!(None);
        asked.take_if(|row| *row != rows.focus);

        let title = format!("Plays of {}", pick.title());
        show(&mut view, &context, &title, &rows, |row| {
            item(plays.len() - row, plays[row].1)
        });
        let Some(&(chart, score)) = plays.get(rows.focus) else {
            look::message(&mut view.frame, context.display, NONE_YET);
            view.offer(&context, &[Hint::BACK], Vec::new());
            return Some(view);
        };
        let replay = score.replay_path(&context.places.scores);
        if is_tapped_again {
            view.wishes.next = Some(Screen::Play(pick.clone(), Style::Stored(replay)));
        } else if context.keys.pressed(EXPORT.key) {
            let to = context
                .places
                .scores
                .with_file_name("exported")
                .join(file_name(score));
            exports.extend([Export { replay, to }]);
        } else if context.keys.pressed(DELETE.key) {
            match asked.take() {
                Some(_) => {
                    view.wishes.score = Some(Played::deleted(chart, score.clone()));
                    view.wishes.remark = Some("The play is deleted.".into());
                }
                None => *asked = Some(rows.focus),
            }
        }
        view.frame.request(exports.request());
        let question = asked.map(|row| {
            format!(
                "Delete again to remove play {} and its score for good.",
                plays.len() - row
            )
        });
        view.offer(
            &context,
            &[Hint::enter("watch"), EXPORT, DELETE, Hint::BACK],
            Vec::from_iter(question),
        );
        Some(view)
    });
    until(pressed(Key::Escape)) >> shown
}

fn item(number: usize, Score { result, .. }: &Score) -> Item {
    let outcome = if result.failed {
        "failed".into()
    } else {
        result.grade.to_string()
    };
    Item::showing(
        format!("Play {number}"),
        format!("{:07} {outcome}", result.score),
    )
}

/// A name that any system takes, and that no other play has.
fn file_name(score: &Score) -> String {
    let words = score.name.split(|letter: char| !letter.is_alphanumeric());
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let own: String = score
        .replay
        .chars()
        .filter(char::is_ascii_hexdigit)
        .take(6)
        .collect();
    format!("{name:.60}-{}-{own}.json", score.result.score)
}

/// It gives what to tell the player.
#[derive(Clone, PartialEq)]
struct Export {
    replay: PathBuf,
    to: PathBuf,
}

impl Export {
    fn copy(&self) -> io::Result<()> {
        files::export(
            &self.to,
            &wirework::disk::read(&self.replay, Recording::MAX_FILE_SIZE)?,
        )
    }
}

impl Job for Export {
    type Output = String;
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<String, TaskError> {
        Ok(match self.copy() {
            Err(error) => format!("The replay cannot be exported: {error}."),
            Ok(()) if IN_BROWSER => "The replay is in your downloads.".into(),
            Ok(()) => format!("The replay is now also {}", self.to.display()),
        })
    }

    fn record(&self, remark: &String) -> Option<Vec<u8>> {
        Some(remark.clone().into())
    }

    fn recall(&self, bytes: &[u8]) -> Option<String> {
        String::from_utf8(bytes.into()).ok()
    }
}
