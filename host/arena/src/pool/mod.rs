//! Threads on which bots may run, with a bounded and fair line of waiting work.

mod line;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use tokio::sync::oneshot;

pub use line::{Claim, PoolLoad};

use self::line::Line;
use crate::error::{Error, Result};
use crate::locked;

pub type Cancel = Arc<AtomicBool>;
type Job = Box<dyn FnOnce() + Send>;

pub struct Pool {
    state: Arc<PoolState>,
}

/// What a pool shares with its threads.
struct PoolState {
    line: Mutex<Line<Job>>,
    has_work: Condvar,
}

/// Dropping it takes the job out of the line, or tells it to stop.
struct Ticket<'a> {
    pool: &'a PoolState,
    number: u64,
    cancel: Cancel,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
        locked(&self.pool.line).leave(self.number);
        self.pool.has_work.notify_one();
    }
}

impl Pool {
    pub fn for_ladder(threads: usize) -> Result<Pool> {
        Pool::new("game", threads, Line::new(threads))
    }

    /// One visitor can fill at most `jobs` of its threads.
    pub fn for_visitors(jobs: usize) -> Result<Pool> {
        Pool::new("practice", Pool::threads_for_visitors(jobs), Line::new(jobs))
    }

    /// Every job must be claimed as a submission, so that an account has one thread at most.
    pub fn for_builds(threads: usize) -> Result<Pool> {
        Pool::new("build", threads, Line::new(threads))
    }

    pub fn load(&self) -> PoolLoad {
        locked(&self.state.line).load()
    }

    pub fn threads_for_visitors(jobs: usize) -> usize {
        Line::<Job>::threads_for(jobs)
    }

    fn new(name: &str, threads: usize, line: Line<Job>) -> Result<Pool> {
        let state = Arc::new(PoolState { line: line.into(), has_work: Condvar::new() });
        for _ in 0..threads {
            let state = Arc::clone(&state);
            let thread = sutda_sandbox::game_thread().name(name.to_owned());
            thread.spawn(move || state.work()).map_err(Error::internal)?;
        }
        Ok(Pool { state })
    }

    /// The job's flag is set when nobody waits for it any more. One that loses its place in a full
    /// line ends as [`Error::Busy`].
    pub async fn run<T: Send + 'static>(
        &self,
        claim: Claim,
        job: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_until(claim, std::future::pending(), job).await
    }

    /// Like [`Pool::run`], but `stop` sets the flag too. The answer of a job that has started is
    /// still awaited, and one that has not ends as [`Error::Busy`].
    pub async fn run_until<T: Send + 'static>(
        &self,
        claim: Claim,
        stop: impl Future<Output = ()>,
        job: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let cancel = Cancel::default();
        let (answer, mut answered) = oneshot::channel();
        let flag = Arc::clone(&cancel);
        let job = move || drop(answer.send(catch_unwind(AssertUnwindSafe(|| job(&flag)))));
        let number = locked(&self.state.line).join(claim, Box::new(job));
        let ticket = Ticket { pool: &self.state, number, cancel };
        self.state.has_work.notify_one();
        let answer = tokio::select! {
            answer = &mut answered => answer,
            () = stop => {
                drop(ticket);
                answered.await
            }
        };
        answer.map_err(|_| Error::Busy)?.map_err(|_| Error::internal("a game thread panicked"))?
    }
}

impl PoolState {
    fn work(&self) {
        let mut line = locked(&self.line);
        loop {
            let Some((claim, job)) = line.start_next() else {
                line = self.has_work.wait(line).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(line);
            // The end of one job can let more than one start.
            self.has_work.notify_one();
            job();
            line = locked(&self.line);
            line.finish(claim);
        }
    }
}
