use std::sync::Arc;

use futures::executor::LocalPool;
use wirework::prelude::*;
use wirework::task::{Job, Replies, Request, TaskError, Tasks};

#[derive(Clone, PartialEq)]
enum Work {
    Fail,
    Panic,
    /// Holds its token for as long as it runs, which is for ever.
    Hang(Arc<()>),
}

impl Job for Work {
    type Output = ();

    async fn run(self) -> Result<(), TaskError> {
        match self {
            Self::Fail => Err(TaskError::new("no such song")),
            Self::Panic => panic!("on purpose"),
            Self::Hang(_token) => std::future::pending().await,
        }
    }
}

#[test]
fn errors_and_panics_come_back_as_input() {
    let mut executor = LocalPool::new();
    let mut tasks = Tasks::new(executor.spawner());
    tasks.want(&[Work::Fail, Work::Panic].map(Request::new));
    executor.run_until_stalled();
    let replies = tasks.finished();
    assert_eq!(
        replies.to(&Work::Fail),
        Some(Err(TaskError::new("no such song")))
    );
    assert_eq!(
        replies.to(&Work::Panic),
        Some(Err(TaskError::new("the job panicked")))
    );
    assert!(tasks.is_idle());
}

#[test]
fn a_job_runs_once_while_it_is_wanted_and_is_dropped_when_it_is_not() {
    let (mut executor, token) = (LocalPool::new(), Arc::new(()));
    let mut tasks = Tasks::new(executor.spawner());
    let mut loading = Runner::new(lasting_steps(3) >> ask(Work::Hang(token.clone())));
    let idle = Arc::strong_count(&token);
    let running = [(); 4].map(|()| {
        let task = loading.step(Time::ZERO, tasks.finished());
        tasks.want(task.as_ref().and_then(|task| task.request()));
        executor.run_until_stalled();
        Arc::strong_count(&token) - idle
    });
    assert_eq!(running, [1, 1, 1, 0]);
}

#[test]
fn a_wire_takes_only_its_own_reply_and_keeps_it() {
    let replies = [
        Replies::of(Work::Panic, Ok(())),
        Replies::of(Work::Fail, Ok(())),
        Replies::default(),
    ];
    let done = ask(Work::Fail)
        .map(|task| task.result().is_some())
        .trace(0.0, replies);
    assert_eq!(done, [false, true, true].map(Some));
}

#[test]
fn a_snapshot_reads_a_stream_again_and_a_long_backlog_drops_safely() {
    let mut numbers = Runner::new(from_stream(futures::stream::iter(0..200_000)));
    let mut snapshot = numbers.clone();
    assert!(std::iter::from_fn(|| numbers.step(Time::ZERO, ())).eq(0..200_000));
    assert_eq!(
        [(); 2].map(|()| snapshot.step(Time::ZERO, ())),
        [Some(0), Some(1)]
    );
}
