use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::{Result, say};

/// Does the jobs on every core. One that fails is reported, and does not stop the rest.
pub fn run<J: Sync>(jobs: &[J], work: impl Fn(&J) -> Result<()> + Sync) -> Result<()> {
    let (next, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let worker = || {
        while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
            if let Err(error) = work(job) {
                say(format_args!("error: {error}"));
                failed.fetch_add(1, Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism()
            .map_or(1, usize::from)
            .min(jobs.len())
        {
            scope.spawn(worker);
        }
    });
    match failed.into_inner() {
        0 => Ok(()),
        failed => Err(format!("{failed} of {} sounds failed", jobs.len()).into()),
    }
}
