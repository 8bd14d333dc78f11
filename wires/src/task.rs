//! Slow work, done outside the wire.
//!
//! A wire stays pure by only *listing* the [`Job`]s it wants done. [`Tasks`] starts each job that
//! appears in the list, cancels each that disappears, and hands results back as input. A job such as
//! a save can say that it [always finishes](Job::ALWAYS_FINISHES).
//!
//! ```
//! # use wirework::{prelude::*, task::*};
//! #[derive(Clone, PartialEq)]
//! struct Square(u32);
//!
//! impl Job for Square {
//!     type Output = u32;
//!     async fn run(self) -> Result<u32, TaskError> {
//!         self.0.checked_mul(self.0).ok_or(TaskError::new("too large"))
//!     }
//! }
//!
//! let mut executor = futures::executor::LocalPool::new();
//! let mut tasks = Tasks::new(executor.spawner());
//! let mut wire = Runner::new(ask(Square(12)));
//!
//! let waiting = wire.step(Time::ZERO, tasks.finished()).unwrap();
//! tasks.want(waiting.request());
//! executor.run_until_stalled();
//!
//! let done = wire.step(Time::ZERO, tasks.finished()).unwrap();
//! assert_eq!(done.result(), Some(&Ok(144)));
//! ```

mod cache;
mod job;
mod running;
mod sequence;
mod stream;

pub use cache::{cached, checkpoint};
pub use job::{Job, Replies, Request, TaskError};
pub use running::Tasks;
pub use sequence::{JobQueue, TaskMethods};
pub use stream::from_stream;

use crate::{Description, Node, Time, Wire};

/// How a job stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Task<T> {
    /// It is not done. List this request in the wire's output for as long as it is wanted.
    Waiting(Request),
    /// Its result.
    Done(Result<T, TaskError>),
}

impl<T> Task<T> {
    /// The request, until the job is done.
    pub fn request(&self) -> Option<&Request> {
        if let Self::Waiting(request) = self {
            Some(request)
        } else {
            None
        }
    }

    /// The result, once the job is done.
    pub fn result(&self) -> Option<&Result<T, TaskError>> {
        if let Self::Done(result) = self {
            Some(result)
        } else {
            None
        }
    }
}

/// Asks for `job` until its reply comes, and gives its result from then on. Switching away from
/// this wire cancels the job. The [module](self) has an example.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn ask<J: Job>(job: J) -> Wire![Replies => Task<J::Output>] {
    Wire::new(Ask::new(job))
}

#[derive(Clone)]
struct Ask<J: Job> {
    job: J,
    task: Task<J::Output>,
}

impl<J: Job> Ask<J> {
    fn new(job: J) -> Self {
        Self {
            task: Task::Waiting(Request::new(job.clone())),
            job,
        }
    }
}

impl<J: Job> Node for Ask<J> {
    type In = Replies;
    type Out = Task<J::Output>;

    fn step(&mut self, _: Time, replies: Replies) -> Option<Self::Out> {
        if let (Task::Waiting(_), Some(result)) = (&self.task, replies.to(&self.job)) {
            self.task = Task::Done(result);
        }
        Some(self.task.clone())
    }

    fn describe(&self) -> Description {
        Description::new("ask")
            .value("job", &self.job)
            .parameter("done", self.task.result().is_some())
    }
}
