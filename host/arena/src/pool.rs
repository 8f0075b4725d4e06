//! Threads on which bots may run, with a bounded line of waiting work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

use crate::error::{Error, Result};
use crate::locked;

pub type Cancel = Arc<AtomicBool>;

pub struct Pool(SyncSender<Box<dyn FnOnce() + Send>>);

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Pool {
    pub fn new(threads: usize, most_waiting: usize) -> Result<Pool> {
        let (sender, receiver) = mpsc::sync_channel::<Box<dyn FnOnce() + Send>>(most_waiting);
        let receiver = Arc::new(Mutex::new(receiver));
        for _ in 0..threads {
            let receiver = Arc::clone(&receiver);
            let next = move || locked(&receiver).recv().ok();
            let work = move || {
                std::iter::from_fn(next).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))))
            };
            sutda_sandbox::game_thread().spawn(work).map_err(Error::internal)?;
        }
        Ok(Pool(sender))
    }

    /// Refuses at once if the line is full. The job's flag is set when nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_until(std::future::pending(), job).await
    }

    /// Like [`Pool::run`], but `stop` sets the flag too, and the job's answer is still awaited.
    pub async fn run_until<T: Send + 'static>(
        &self,
        stop: impl Future<Output = ()>,
        job: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let guard = CancelOnDrop(Cancel::default());
        let (cancel, (answer, mut answered)) = (Arc::clone(&guard.0), oneshot::channel());
        let job = move || {
            if !answer.is_closed() {
                let _ = answer.send(job(&cancel));
            }
        };
        self.0.try_send(Box::new(job)).map_err(|_| Error::Busy)?;
        let answer = tokio::select! {
            answer = &mut answered => answer,
            () = stop => {
                drop(guard);
                answered.await
            }
        };
        answer.map_err(|_| Error::internal("a game thread panicked"))?
    }
}
