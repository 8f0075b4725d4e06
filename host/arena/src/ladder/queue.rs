//! How a batch's id reaches a worker. The batches table is the truth, so either queue may lose or
//! repeat an id at no cost.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use graphile_worker::{
    IntoTaskHandlerResult, JobKeyMode, JobSpec, TaskHandler, WorkerContext, WorkerOptions,
    WorkerUtils,
};
use serde::{Deserialize, Serialize};
use sqlx::postgres::{PgPool, PgPoolOptions};
use tokio::sync::Semaphore;

use super::BatchPlayer;
use crate::error::{Error, Result};
use crate::locked;

const SCHEMA: &str = "sutda_queue";
/// A worker asks for one job each time that it is woken, so this must be shorter than a batch.
const POLL: Duration = Duration::from_millis(50);
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A worker that is silent for this long is taken for dead. If it is not, a batch is played twice
/// and stored once.
const SILENCE: Duration = Duration::from_secs(10);

pub enum Queue {
    /// Tasks of this process, for SQLite.
    Local {
        player: Arc<BatchPlayer>,
        turns: Arc<Semaphore>,
        offered: Arc<Mutex<HashSet<i64>>>,
    },
    Postgres(WorkerUtils),
}

#[derive(Serialize, Deserialize)]
struct PlayBatch {
    batch: i64,
}

impl TaskHandler for PlayBatch {
    const IDENTIFIER: &'static str = "play_batch";

    async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
        let player = context.get_ext::<Arc<BatchPlayer>>().expect("every worker is given one");
        player.play(self.batch).await.map_err(|error| error.to_string())
    }
}

fn pool(url: &str, connections: usize) -> Result<PgPool> {
    let options = PgPoolOptions::new().max_connections(connections as u32);
    Ok(options.acquire_timeout(Duration::from_secs(5)).connect_lazy(url)?)
}

impl Queue {
    pub fn local(player: Arc<BatchPlayer>, turns: Arc<Semaphore>) -> Queue {
        Queue::Local { player, turns, offered: Arc::default() }
    }

    pub async fn postgres(url: &str) -> Result<Queue> {
        let queue = WorkerUtils::new(pool(url, 2)?, SCHEMA);
        queue.migrate().await.map_err(Error::internal)?;
        Ok(Queue::Postgres(queue))
    }

    /// Does nothing if the batch is already queued or being played.
    pub async fn offer(&self, batch: i64) -> Result<()> {
        match self {
            Queue::Local { player, turns, offered } if locked(offered).insert(batch) => {
                let (player, turns, offered) =
                    (Arc::clone(player), Arc::clone(turns), Arc::clone(offered));
                tokio::spawn(async move {
                    if let Ok(_turn) = turns.acquire().await
                        && !*player.stopping.borrow()
                        && let Err(error) = player.play(batch).await
                    {
                        tracing::warn!(batch, %error, "cannot play a batch");
                    }
                    locked(&offered).remove(&batch);
                });
            }
            Queue::Local { .. } => {}
            Queue::Postgres(queue) => {
                let (job_key, job_key_mode) =
                    (Some(batch.to_string()), Some(JobKeyMode::UnsafeDedupe));
                let spec = JobSpec { job_key, job_key_mode, ..JobSpec::default() };
                if let Err(error) =
                    queue.add_raw_job(PlayBatch::IDENTIFIER, PlayBatch { batch }, spec).await
                {
                    // Perhaps the whole queue was dropped.
                    queue.migrate().await.map_err(Error::internal)?;
                    return Err(Error::internal(error));
                }
            }
        }
        Ok(())
    }
}

/// Plays batches until the player is stopped.
pub async fn work_from_postgres(url: &str, player: &Arc<BatchPlayer>, jobs: usize) -> Result<()> {
    let pool = pool(url, jobs.min(8) + 2)?;
    while !*player.stopping.borrow() {
        let options = WorkerOptions::default()
            .pg_pool(pool.clone())
            .schema(SCHEMA)
            .concurrency(jobs)
            .poll_interval(POLL)
            .heartbeat_interval(HEARTBEAT)
            .sweep_interval(HEARTBEAT)
            .sweep_threshold(SILENCE)
            .recovery_delay(Duration::ZERO)
            .listen_os_shutdown_signals(false)
            .shutdown_signal(player.stopped())
            .add_extension(Arc::clone(player))
            .define_job::<PlayBatch>();
        // The library ends a worker at any database error, so a new one takes its place.
        let ended = match options.init().await {
            Ok(worker) => worker.run().await.map_err(Error::internal),
            Err(error) => Err(Error::internal(error)),
        };
        if let Err(error) = ended {
            tracing::warn!(%error, "lost the queue; connecting again");
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
    Ok(())
}
