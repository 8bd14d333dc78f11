use std::any::{Any, type_name};
use std::fmt;
use std::sync::Arc;

use futures::future::{BoxFuture, FutureExt};

/// Slow work, described by plain data. Jobs that are equal are the same job.
pub trait Job: Clone + PartialEq + Send + Sync + 'static {
    /// Its result. A wire copies it on each step, so put a large one in an `Arc`.
    type Output: Clone + Send + Sync + 'static;

    /// Whether it goes on when it is no longer asked for, as a save must. Such jobs run one after
    /// another, in the order in which they were asked for.
    const ALWAYS_FINISHES: bool = false;

    /// Does the work. Cancelling drops the future at its next `await`.
    fn run(self) -> impl Future<Output = Result<Self::Output, TaskError>> + Send;

    /// A result as bytes, for a recording. Without them, playing the recording runs the job again,
    /// which suits one that only reads assets. One that always finishes is never run again, and fails.
    fn record(&self, _output: &Self::Output) -> Option<Vec<u8>> {
        None
    }

    /// The result that [`record`](Self::record) made these bytes of, if that could be this job's.
    fn recall(&self, _bytes: &[u8]) -> Option<Self::Output> {
        None
    }
}

/// Why a job failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TaskError(Arc<str>);

impl TaskError {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

pub(crate) type AnyResult = Result<Box<dyn Any + Send + Sync>, TaskError>;

/// A [`Job`] of any type.
#[derive(Clone)]
pub struct Request(Arc<dyn AnyJob>);

trait AnyJob: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn start(&self) -> BoxFuture<'static, AnyResult>;
    fn name(&self) -> &'static str;
    fn always_finishes(&self) -> bool;
    #[cfg(feature = "recording")]
    fn record_any(&self, output: &dyn Any) -> Option<Vec<u8>>;
    #[cfg(feature = "recording")]
    fn recall_any(&self, bytes: &[u8]) -> Option<AnyResult>;
}

impl<J: Job> AnyJob for J {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn start(&self) -> BoxFuture<'static, AnyResult> {
        let job = self.clone();
        async { Ok(Box::new(job.run().await?) as Box<_>) }.boxed()
    }

    fn name(&self) -> &'static str {
        type_name::<J>()
    }

    fn always_finishes(&self) -> bool {
        J::ALWAYS_FINISHES
    }

    #[cfg(feature = "recording")]
    fn record_any(&self, output: &dyn Any) -> Option<Vec<u8>> {
        self.record(output.downcast_ref()?)
    }

    #[cfg(feature = "recording")]
    fn recall_any(&self, bytes: &[u8]) -> Option<AnyResult> {
        Some(Ok(Box::new(self.recall(bytes)?)))
    }
}

impl Request {
    /// The request for a job.
    pub fn new(job: impl Job) -> Self {
        Self(Arc::new(job))
    }

    pub(crate) fn start(&self) -> BoxFuture<'static, AnyResult> {
        self.0.start()
    }

    pub(crate) fn always_finishes(&self) -> bool {
        self.0.always_finishes()
    }
}

#[cfg(feature = "recording")]
impl Request {
    /// Its type's name without the modules, which would change whenever code is moved.
    pub(crate) fn name(&self) -> String {
        let mut name = String::new();
        for piece in self.0.name().split("::") {
            name.truncate(
                name.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_')
                    .len(),
            );
            name += piece;
        }
        name
    }

    pub(crate) fn type_id(&self) -> std::any::TypeId {
        (&*self.0 as &dyn Any).type_id()
    }

    pub(crate) fn record(&self, output: &dyn Any) -> Option<Vec<u8>> {
        self.0.record_any(output)
    }

    pub(crate) fn recall(&self, bytes: &[u8]) -> Option<AnyResult> {
        self.0.recall_any(bytes)
    }
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.equals(&*other.0)
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Request({})", self.0.name())
    }
}

/// The results of the jobs that finished just before a step.
#[derive(Clone, Debug, Default)]
pub struct Replies(pub(super) Vec<Arc<(Request, AnyResult)>>);

impl Replies {
    /// The reply to one job, for a test that does not run it.
    pub fn of<J: Job>(job: J, result: Result<J::Output, TaskError>) -> Self {
        Self(vec![Arc::new((
            Request::new(job),
            result.map(|output| Box::new(output) as Box<_>),
        ))])
    }

    /// The result of `job`, if it is here.
    pub fn to<J: Job>(&self, job: &J) -> Option<Result<J::Output, TaskError>> {
        self.all::<J>()
            .find(|(done, _)| *done == job)
            .map(|(_, result)| result)
    }

    /// Each job of one type that is here, with its result, whoever asked for it.
    pub fn all<J: Job>(&self) -> impl Iterator<Item = (&J, Result<J::Output, TaskError>)> {
        self.0.iter().filter_map(|reply| {
            let job = (&*reply.0.0 as &dyn Any).downcast_ref()?;
            let result = match &reply.1 {
                Ok(output) => Ok(output.downcast_ref().cloned()?),
                Err(error) => Err(error.clone()),
            };
            Some((job, result))
        })
    }
}

#[cfg(feature = "recording")]
impl Replies {
    pub(crate) fn add(&mut self, request: Request, result: AnyResult) {
        self.0.push(Arc::new((request, result)));
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Request, AnyResult)> {
        self.0.iter().map(|reply| &**reply)
    }
}

impl PartialEq for Replies {
    fn eq(&self, other: &Self) -> bool {
        self.0
            .iter()
            .map(Arc::as_ptr)
            .eq(other.0.iter().map(Arc::as_ptr))
    }
}
