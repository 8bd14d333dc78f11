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

/// Adds its letter to a log, after giving way so many times.
#[derive(Clone)]
struct Save(char, usize, Arc<std::sync::Mutex<String>>);

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Job for Save {
    type Output = ();
    const ALWAYS_FINISHES: bool = true;

    async fn run(mut self) -> Result<(), TaskError> {
        let give_way = std::future::poll_fn(|context| {
            context.waker().wake_by_ref();
            self.1 -= 1;
            if self.1 == 0 {
                std::task::Poll::Ready(())
            } else {
                std::task::Poll::Pending
            }
        });
        give_way.await;
        self.2.lock().unwrap().push(self.0);
        Ok(())
    }
}

#[test]
fn saves_that_are_no_longer_asked_for_finish_in_order() {
    let (mut executor, log) = (LocalPool::new(), Arc::default());
    let mut tasks = Tasks::new(executor.spawner());
    for (letter, delay) in [('a', 9), ('a', 9), ('b', 5), ('a', 1)] {
        tasks.want([&Request::new(Save(letter, delay, Arc::clone(&log)))]);
    }
    tasks.want([]);
    assert!(tasks.must_go_on());
    executor.run_until_stalled();
    assert!(!tasks.must_go_on());
    assert_eq!(*log.lock().unwrap(), "aba");
    assert_eq!(
        tasks
            .finished()
            .all::<Save>()
            .map(|(save, _)| save.0)
            .collect::<String>(),
        "aba"
    );
}
