//! Makes a recording's replies again, for the jobs that the game asks for in its second run.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::executor::block_on;

use super::entry::Outcome;
use crate::task::{Replies, Request, TaskError};

#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// By the type of job.
    pub results: BTreeMap<Arc<str>, Arc<[u8]>>,
    /// What the last step asked for, and has not been answered.
    asked: Vec<Request>,
    /// Jobs that always finish, and have not yet, oldest first.
    in_line: Vec<Request>,
    /// The latest of each type of those that has.
    finished: BTreeMap<String, Request>,
}

impl Answers {
    /// Takes in what a step asked for.
    pub fn note(&mut self, requests: &[Request]) {
        let is_new = |job: &&Request| job.always_finishes() && !self.asked.contains(job);
        self.in_line.extend(requests.iter().filter(is_new).cloned());
        requests.clone_into(&mut self.asked);
    }

    /// Adds a recorded reply, unless the game has not asked for such a job.
    pub fn answer(&mut self, replies: &mut Replies, name: &str, place: u32, outcome: &Outcome) {
        let Some(request) = self.request(name, place) else {
            return;
        };
        let result = match outcome {
            Outcome::Stored => self
                .results
                .get(name)
                .and_then(|bytes| request.recall(bytes)),
            Outcome::NotStored => None,
            Outcome::Failed(message) => Some(Err(TaskError::new(message))),
        };
        let result = result.unwrap_or_else(|| match request.always_finishes() {
            // It would save again, over what is newer.
            true => Err(TaskError::new("its result is not in the recording")),
            false => block_on(request.start()),
        });
        replies.add(request, result);
    }

    /// Forgets the jobs that these replies have ended, so that asking again is a new job.
    pub fn end(&mut self, replies: &Replies) {
        for (request, _) in replies.iter() {
            self.asked.retain(|asked| asked != request);
        }
    }

    /// A reply to all that is asked for, as a game needs before it can go to a checkpoint.
    pub fn answer_all(&mut self) -> Replies {
        let mut replies = Replies::default();
        for request in std::mem::take(&mut self.asked) {
            let stored = self.results.get(&*request.name());
            let stored = stored.and_then(|bytes| request.recall(bytes));
            let result = stored.unwrap_or_else(|| block_on(request.start()));
            replies.add(request, result);
        }
        let finished = self.in_line.drain(..).map(|job| (job.name(), job));
        self.finished.extend(finished);
        replies
    }

    fn request(&mut self, name: &str, place: u32) -> Option<Request> {
        if let Some(first) = self.in_line.iter().position(|job| job.name() == name) {
            self.finished
                .insert(name.into(), self.in_line.remove(first));
        }
        // If none was in line, the save was asked for before the checkpoint that this run began at.
        let finished = self.finished.get(name);
        let mut asked = self.asked.iter().filter(|job| job.name() == name);
        finished.or_else(|| asked.nth(place as usize)).cloned()
    }
}
