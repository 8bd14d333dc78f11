use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;

use super::{Job, Replies, Request, Task};
use crate::prelude::*;

/// Asks for whichever job is its input, and remembers results up to a total of `limit`, by what
/// `weigh` says of each. Those that have gone longest unwanted are forgotten first. The one in use
/// is kept whatever it weighs, and a failure only while it is in use.
///
/// ```
/// # use wirework::{prelude::*, task::*};
/// #[derive(Clone, PartialEq)]
/// struct Zeros(usize);
///
/// impl Job for Zeros {
///     type Output = Vec<u8>;
///     async fn run(self) -> Result<Vec<u8>, TaskError> { Ok(vec![0; self.0]) }
/// }
///
/// let done = |len| (Zeros(len), Replies::of(Zeros(len), Ok(vec![0; len])));
/// let again = |len| (Zeros(len), Replies::default());
/// let known = cached(10, Vec::len).map(|task| task.result().is_some());
/// let steps = [done(4), done(5), again(4), done(6), again(4), again(5)];
/// assert_eq!(known.trace(1.0, steps), [true, true, true, true, true, false].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn cached<J: Job>(
    limit: usize,
    weigh: fn(&J::Output) -> usize,
) -> Wire![(J, Replies) => Task<J::Output>] {
    wire!(|(job, replies): (J, Replies)| {
        // The one in use is last.
        let known = state!(Arc::new(Vec::<(J, Task<J::Output>)>::new()));
        let reply = replies.to(&job);
        if reply.is_some() || known.last().is_none_or(|(last, _)| *last != job) {
            let known = Arc::make_mut(known);
            let old = known
                .iter()
                .position(|(other, _)| *other == job)
                .map(|place| known.remove(place).1);
            let task = reply
                .map(Task::Done)
                .or(old)
                .unwrap_or_else(|| Task::Waiting(Request::new(job.clone())));
            known.retain(|(_, task)| matches!(task, Task::Done(Ok(_))));
            known.push((job, task));

            let weight = |task: &Task<J::Output>| {
                if let Task::Done(Ok(output)) = task {
                    weigh(output)
                } else {
                    0
                }
            };
            let mut total: usize = known.iter().map(|(_, task)| weight(task)).sum();
            while total > limit && known.len() > 1 {
                total -= weight(&known.remove(0).1);
            }
        }
        known.last().map(|(_, task)| task.clone())
    })
}

/// A place at which a job stops, if it has been cancelled. Await it between pieces of slow work.
pub async fn checkpoint() {
    let mut passed = false;
    poll_fn(|context| {
        if std::mem::replace(&mut passed, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
