//! How much the server and its workers can play at once, and how much of that is taken.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::BatchPlayer;
use crate::error::Result;
use crate::store::Store;

/// A batch that runs longer than this is slow, and no longer keeps others from starting.
pub const TURN: Duration = Duration::from_secs(1);

const REPORT_EVERY: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(30);
/// Far longer than queueing and storing a batch, and not long for a new bot to wait behind.
const MIN_TARGET: Duration = Duration::from_millis(250);
/// Many threads get longer batches, which keeps the database at about 125 a second.
const TARGET_FOR_EACH_THREAD: Duration = Duration::from_millis(8);
/// Enough work for each thread to last until the scheduler looks again.
const BACKLOG: Duration = Duration::from_secs(1);
const MAX_BACKLOG_BATCHES: usize = 256;

/// Besides its `jobs`, a player has room for as many slow batches and a few of untried bots.
pub fn batches_at_once(jobs: usize) -> usize {
    if jobs == 0 { 0 } else { 2 * jobs + 4 }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capacity {
    pub threads: usize,
    /// The sum of [`batches_at_once`].
    pub batches: usize,
}

impl Capacity {
    pub fn of(jobs: impl IntoIterator<Item = usize>) -> Capacity {
        let mut all = Capacity::default();
        for jobs in jobs {
            all.threads += jobs;
            all.batches += batches_at_once(jobs);
        }
        // With no worker yet, a little is planned for the first to find.
        Capacity { threads: all.threads.max(1), batches: all.batches.max(batches_at_once(1)) }
    }

    /// How long a batch should take.
    pub fn batch_time(self) -> Duration {
        (TARGET_FOR_EACH_THREAD * self.threads as u32).clamp(MIN_TARGET, TURN)
    }
}

/// The open batches of all boards.
#[derive(Default)]
pub struct Load {
    pub slow_batches: usize,
    pub quick_batches: usize,
    pub quick_time: Duration,
}

impl Load {
    pub fn has_room_for_slow(&self, capacity: Capacity) -> bool {
        self.slow_batches < capacity.threads
    }

    /// Workers fetch ahead, so there must be more batches than they can hold or one might get none.
    pub fn wants_more(&self, capacity: Capacity) -> bool {
        self.quick_batches < capacity.batches + capacity.threads
            || self.quick_time < BACKLOG * capacity.threads as u32
                && self.quick_batches < MAX_BACKLOG_BATCHES
    }
}

/// The workers that are still reporting. Their clocks may differ from the server's, so a worker
/// counts as alive while the time in its report keeps changing.
#[derive(Default)]
pub struct LiveWorkers {
    /// By name: the time in its latest report, and when that was first read.
    heard: HashMap<String, (i64, Instant)>,
    jobs: Vec<usize>,
    read: Option<Instant>,
}

impl LiveWorkers {
    /// Each living worker's number of jobs.
    pub async fn jobs(&mut self, store: &Store) -> Result<&[usize]> {
        if self.read.is_some_and(|read| read.elapsed() < REPORT_EVERY / 4) {
            return Ok(&self.jobs);
        }
        let mut heard = HashMap::new();
        let mut jobs = Vec::new();
        for worker in store.workers().await?.into_iter().filter(|worker| worker.error.is_empty()) {
            let unchanged = self.heard.get(&worker.name).filter(|(seen, _)| *seen == worker.seen);
            let since = unchanged.map_or_else(Instant::now, |(_, since)| *since);
            if since.elapsed() > SILENCE {
                store.forget_worker(&worker.name).await?;
            } else {
                jobs.push(worker.jobs as usize);
                heard.insert(worker.name, (worker.seen, since));
            }
        }
        *self = LiveWorkers { heard, jobs, read: Some(Instant::now()) };
        Ok(&self.jobs)
    }
}

/// Reports that this worker is alive until it stops. If it failed, its last report says why.
pub async fn send_heartbeats(player: &BatchPlayer, jobs: usize) {
    let name = format!("{}:{}", player.machine, std::process::id());
    let store = &player.store;
    while !player.is_stopping() {
        // A missed report is made up for by the next, and the player logs the outage.
        let _ = tokio::time::timeout(SILENCE, store.report_worker(&name, jobs, "")).await;
        let _ = tokio::time::timeout(REPORT_EVERY, player.stopped()).await;
    }
    let _ = match player.fatal_error() {
        Some(error) => store.report_worker(&name, jobs, &error).await,
        None => store.forget_worker(&name).await,
    };
}
