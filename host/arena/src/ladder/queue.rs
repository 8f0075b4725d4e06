//! How a batch's id reaches a worker. The batches table is the truth, so either queue may lose or
//! repeat an id at no cost.

use std::sync::Arc;
use std::time::Duration;

use graphile_worker::{
    IntoTaskHandlerResult, JobKeyMode, JobSpec, TaskHandler, WorkerContext, WorkerOptions,
    WorkerUtils,
};
use serde::{Deserialize, Serialize};
use sqlx::Executor;
use sqlx::postgres::{PgPool, PgPoolOptions};

use super::{BatchPlayer, batches_at_once};
use crate::error::{Error, Result};
use crate::ids::BatchId;
use crate::store::{POSTGRES_TIMEOUTS, lacks_grants};

const SCHEMA: &str = "sutda_queue";
/// Each of a worker's places asks for one job when it is woken, so this must be shorter than a batch.
const POLL: Duration = Duration::from_millis(50);
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A worker that is silent for this long is taken for dead. If it is not, a batch is played twice
/// and stored once.
const SILENCE: Duration = Duration::from_secs(10);

pub enum Queue {
    /// Tasks of this process, for SQLite. With no threads of its own it plays nothing.
    Local(Option<Arc<BatchPlayer>>),
    Postgres(WorkerUtils),
}

#[derive(Serialize, Deserialize)]
struct PlayBatch {
    batch: BatchId,
    #[serde(default)]
    is_trial: bool,
}

impl TaskHandler for PlayBatch {
    const IDENTIFIER: &'static str = "play_batch";

    /// It never fails, because the scheduler decides when a batch is tried again.
    async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
        let player = context.get_ext::<Arc<BatchPlayer>>().expect("every worker is given one");
        player.start(self.batch, self.is_trial);
        player.finished_with(self.batch).await;
    }
}

fn pool(url: &str, connections: usize) -> Result<PgPool> {
    let options = PgPoolOptions::new().max_connections(connections as u32);
    let options = options.after_connect(|connection, _| {
        Box::pin(async move { connection.execute(POSTGRES_TIMEOUTS).await.map(drop) })
    });
    Ok(options.acquire_timeout(Duration::from_secs(5)).connect_lazy(url)?)
}

impl Queue {
    pub async fn postgres(url: &str) -> Result<Queue> {
        let queue = WorkerUtils::new(pool(url, 2)?, SCHEMA);
        queue.migrate().await.map_err(|error| match error.to_string() {
            why if why.contains("permission denied") => lacks_grants("the queue"),
            why => Error::Internal(why),
        })?;
        Ok(Queue::Postgres(queue))
    }

    /// Does nothing if the batch is already queued or being played.
    pub async fn offer(&self, batch: BatchId, is_trial: bool) -> Result<()> {
        match self {
            Queue::Local(player) => player.iter().for_each(|player| player.start(batch, is_trial)),
            Queue::Postgres(queue) => {
                let spec = JobSpec {
                    job_key: Some(batch.to_string()),
                    job_key_mode: Some(JobKeyMode::UnsafeDedupe),
                    priority: Some(-i16::from(is_trial)),
                    // A job that ran out of attempts would stay, and keep its batch out of the queue.
                    max_attempts: Some(i16::MAX),
                    ..JobSpec::default()
                };
                let job = PlayBatch { batch, is_trial };
                if let Err(error) = queue.add_raw_job(PlayBatch::IDENTIFIER, job, spec).await {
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
    while !player.is_stopping() {
        let options = WorkerOptions::default()
            .pg_pool(pool.clone())
            .schema(SCHEMA)
            .concurrency(batches_at_once(jobs))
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
