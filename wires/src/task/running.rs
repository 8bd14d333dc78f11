use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::Arc;

use futures::future::{BoxFuture, FutureExt, MaybeDone, maybe_done, ready};
use futures::task::{Spawn, SpawnExt};

use super::job::AnyResult;
use super::{Replies, Request, TaskError};

/// Runs the jobs that a wire wants, on an executor. None of its methods waits.
pub struct Tasks<S> {
    executor: S,
    /// Dropping a handle cancels its job.
    running: Vec<(Request, MaybeDone<BoxFuture<'static, AnyResult>>)>,
}

impl<S: Spawn> Tasks<S> {
    /// No jobs yet.
    pub fn new(executor: S) -> Self {
        Self {
            executor,
            running: Vec::new(),
        }
    }

    /// Starts those of `requests` that are not running, and cancels the running ones that are
    /// not among them. Call it after each step.
    pub fn want<'a>(&mut self, requests: impl IntoIterator<Item = &'a Request> + Clone) {
        self.running
            .retain(|(running, _)| requests.clone().into_iter().any(|wanted| wanted == running));
        for request in requests {
            if self.running.iter().all(|(running, _)| running != request) {
                let guarded = AssertUnwindSafe(request.start()).catch_unwind();
                let job = guarded.map(|result| {
                    result.unwrap_or_else(|_| Err(TaskError::new("the job panicked")))
                });
                let handle = match self.executor.spawn_with_handle(job) {
                    Ok(handle) => handle.boxed(),
                    Err(error) => ready(Err(TaskError::new(error))).boxed(),
                };
                self.running.push((request.clone(), maybe_done(handle)));
            }
        }
    }

    /// Takes the results of the jobs that are done, for the next step's input.
    pub fn finished(&mut self) -> Replies {
        let mut replies = Replies::default();
        self.running.retain_mut(|(request, handle)| {
            let reply = (&mut *handle)
                .now_or_never()
                .and_then(|()| Pin::new(handle).take_output())
                .map(|result| Arc::new((request.clone(), result)));
            reply.map(|reply| replies.0.push(reply)).is_none()
        });
        replies
    }

    /// Whether each job has its result ready for [`finished`](Self::finished).
    pub fn are_done(&mut self) -> bool {
        self.running
            .iter_mut()
            .all(|(_, handle)| handle.now_or_never().is_some())
    }

    /// Whether no job is running.
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }
}

impl<S> std::fmt::Debug for Tasks<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list()
            .entries(self.running.iter().map(|(request, _)| request))
            .finish()
    }
}
