use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::Arc;

use futures::channel::oneshot;
use futures::future::{BoxFuture, FutureExt, MaybeDone, OptionFuture, maybe_done, ready};
use futures::task::{Spawn, SpawnExt};

use super::job::AnyResult;
use super::{Replies, Request, TaskError};

/// Runs the jobs that a wire wants, on an executor. None of its methods waits.
pub struct Tasks<S> {
    executor: S,
    running: Vec<Running>,
    /// Ends with the last of the jobs that always finish.
    last_in_line: Option<oneshot::Receiver<()>>,
}

struct Running {
    request: Request,
    /// Dropping it cancels the job.
    handle: MaybeDone<BoxFuture<'static, AnyResult>>,
    /// Once it is not, an equal request is a new job: of saves of A, B and A, the last must count.
    is_wanted: bool,
}

impl<S: Spawn> Tasks<S> {
    /// No jobs yet.
    pub fn new(executor: S) -> Self {
        Self {
            executor,
            running: Vec::new(),
            last_in_line: None,
        }
    }

    /// Starts those of `requests` that are not running, and cancels the running ones that are
    /// not among them, unless they [always finish](super::Job::ALWAYS_FINISHES). Call it after each step.
    pub fn want<'a>(&mut self, requests: impl IntoIterator<Item = &'a Request> + Clone) {
        self.running.retain_mut(|job| {
            job.is_wanted &= requests
                .clone()
                .into_iter()
                .any(|wanted| *wanted == job.request);
            job.is_wanted || job.request.always_finishes()
        });
        for request in requests {
            if !self
                .running
                .iter()
                .any(|job| job.is_wanted && job.request == *request)
            {
                self.start(request);
            }
        }
    }

    /// Takes the results of the jobs that are done, for the next step's input.
    pub fn finished(&mut self) -> Replies {
        let (mut replies, mut line_is_clear) = (Replies::default(), true);
        self.running.retain_mut(
            |Running {
                 request, handle, ..
             }| {
                let may_reply = line_is_clear || !request.always_finishes();
                let is_done = may_reply && (&mut *handle).now_or_never().is_some();
                line_is_clear &= is_done || !request.always_finishes();
                if is_done && let Some(result) = Pin::new(handle).take_output() {
                    replies.0.push(Arc::new((request.clone(), result)));
                }
                !is_done
            },
        );
        replies
    }

    /// Whether each job has its result ready for [`finished`](Self::finished).
    #[doc(hidden)]
    pub fn are_done(&mut self) -> bool {
        self.running.iter_mut().all(Running::is_done)
    }

    /// Whether a job that [always finishes](super::Job::ALWAYS_FINISHES) has yet to, so that the
    /// program should not end.
    #[doc(hidden)]
    pub fn must_go_on(&mut self) -> bool {
        self.running
            .iter_mut()
            .any(|job| job.request.always_finishes() && !job.is_done())
    }

    /// Whether no job is running.
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    fn start(&mut self, request: &Request) {
        let (mut before, mut turn) = (None, None);
        if request.always_finishes() {
            let (held, ended) = oneshot::channel();
            (before, turn) = (self.last_in_line.replace(ended), Some(held));
        }
        let work = AssertUnwindSafe(request.start()).catch_unwind();
        let job = async move {
            OptionFuture::from(before).await;
            let result = work.await;
            drop(turn);
            result.unwrap_or_else(|_| Err(TaskError::new("the job panicked")))
        };
        let handle = match self.executor.spawn_with_handle(job) {
            Ok(handle) => handle.boxed(),
            Err(error) => ready(Err(TaskError::new(error))).boxed(),
        };
        self.running.push(Running {
            request: request.clone(),
            handle: maybe_done(handle),
            is_wanted: true,
        });
    }
}

impl Running {
    fn is_done(&mut self) -> bool {
        (&mut self.handle).now_or_never().is_some()
    }
}

impl<S> std::fmt::Debug for Tasks<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list()
            .entries(self.running.iter().map(|job| &job.request))
            .finish()
    }
}
