//! Tasks, one after another.

use std::collections::VecDeque;

use super::{Ask, Job, Replies, Request, Task, TaskError};
use crate::prelude::*;

/// Methods for wires that wait for a task, such as [`ask`](super::ask).
pub trait TaskMethods<T>: Sized {
    /// Once this task is done, asks for the job that `next` makes of its result. An error ends the
    /// sequence, and is its result.
    ///
    /// ```
    /// # use wirework::{prelude::*, task::*};
    /// #[derive(Clone, PartialEq)]
    /// struct Double(u32);
    ///
    /// impl Job for Double {
    ///     type Output = u32;
    ///     async fn run(self) -> Result<u32, TaskError> { Ok(2 * self.0) }
    /// }
    ///
    /// let twice = ask(Double(5)).then_ask(Double).map(|task| task.result().cloned());
    /// let replies = [Replies::of(Double(5), Ok(10)), Replies::of(Double(10), Ok(20))];
    /// assert_eq!(twice.trace(1.0, replies), [None, Some(Ok(20))].map(Some));
    /// ```
    fn then_ask<J: Job, F>(self, next: F) -> Wire![Replies => Task<J::Output>]
    where
        F: Fn(T) -> J + Clone + Send + Sync + 'static;
}

impl<N, T> TaskMethods<T> for Wire<N>
where
    N: Node<In = Replies, Out = Task<T>> + Clone + Send + Sync + 'static,
    T: Clone + Send + Sync + 'static,
{
    #[cfg_attr(feature = "inspect", track_caller)]
    fn then_ask<J: Job, F>(self, next: F) -> Wire![Replies => Task<J::Output>]
    where
        F: Fn(T) -> J + Clone + Send + Sync + 'static,
    {
        wire!(|replies: Replies| {
            let second = state!(None::<Ask<J>>);
            if let Some(task) = second {
                return Ask::step(task, Time::ZERO, replies);
            }
            Some(match step!(self, replies)? {
                Task::Waiting(request) => Task::Waiting(request),
                Task::Done(Err(error)) => Task::Done(Err(error)),
                // This step's replies are to earlier jobs, even if one is equal to the next.
                Task::Done(Ok(output)) => second.insert(Ask::new(next(output))).task.clone(),
            })
        })
    }
}

/// Jobs that run one at a time, in order, such as saves to one file. None is cancelled by the next.
/// It is a plain value, for [`scan_mut`] or [`state!`].
///
/// ```
/// # use wirework::{prelude::*, task::*};
/// #[derive(Clone, PartialEq)]
/// struct Save(u32);
///
/// impl Job for Save {
///     type Output = ();
///     async fn run(self) -> Result<(), TaskError> { Ok(()) }
/// }
///
/// let saver = scan_mut(JobQueue::default(), |saves, (score, replies): (Option<u32>, Replies)| {
///     saves.finish(&replies);
///     saves.extend(score.map(Save));
///     saves.request().cloned()
/// });
/// let (none, first) = (Replies::default(), Replies::of(Save(1), Ok(())));
/// let wanted = saver.trace(1.0, [(Some(1), none.clone()), (Some(2), none), (None, first)]);
/// assert_eq!(wanted, [1, 1, 2].map(|score| Some(Some(Request::new(Save(score))))));
/// ```
#[derive(Debug)]
pub struct JobQueue<J> {
    jobs: VecDeque<(J, Request)>,
}

crate::clone_in_place!([J: Clone] JobQueue<J> { jobs });

impl<J: Job> JobQueue<J> {
    /// Takes the first job off, with its result, if these replies have that.
    pub fn finish(&mut self, replies: &Replies) -> Option<(J, Result<J::Output, TaskError>)> {
        let result = replies.to(&self.jobs.front()?.0)?;
        Some((self.jobs.pop_front()?.0, result))
    }

    /// The request for the first job, to list in the wire's output.
    pub fn request(&self) -> Option<&Request> {
        self.jobs.front().map(|(_, request)| request)
    }

    /// Whether every job is done.
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }
}

impl<J> Default for JobQueue<J> {
    fn default() -> Self {
        Self {
            jobs: VecDeque::new(),
        }
    }
}

impl<J: Job> Extend<J> for JobQueue<J> {
    fn extend<I: IntoIterator<Item = J>>(&mut self, jobs: I) {
        self.jobs
            .extend(jobs.into_iter().map(|job| (job.clone(), Request::new(job))));
    }
}

impl<J: Job, const LEN: usize> From<[J; LEN]> for JobQueue<J> {
    fn from(jobs: [J; LEN]) -> Self {
        let mut queue = Self::default();
        queue.extend(jobs);
        queue
    }
}
