//! Takes batches through from their ids to their stored results, and copes with what goes wrong.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use sutda_rules::{Catalogue, Conditions};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::{sleep, sleep_until, timeout};

use super::capacity::{TURN, batches_at_once};
use super::games;
use super::health::{FAILURES_WHEN_BROKEN, Health};
use crate::error::{Error, Mismatch, Result};
use crate::ids::BatchId;
use crate::locked;
use crate::outages::through_outages;
use crate::pool::{Cancel, Claim, Pool};
use crate::store::{Batch, BatchResults, Store};
use crate::stored_bots::StoredBots;

/// A trial that runs longer is deferred, so that untried bots cannot fill all the threads.
const MAX_TRIAL_TIME: Duration = Duration::from_secs(2);
/// SQLite shares its cores with the games, so there a batch that is over this soon is not marked as
/// begun, which would double its writes.
const MOMENT: Duration = Duration::from_millis(50);
/// A database that has not answered in this time may never do so on that connection.
const MAX_QUERY_TIME: Duration = Duration::from_secs(120);

/// What a broken player does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnFailure {
    /// A worker leaves the games to others.
    Stop,
    /// The server has pages to serve.
    KeepTrying,
}

pub struct BatchPlayer {
    pub store: Store,
    pub bots: StoredBots,
    /// This machine's name.
    pub machine: String,
    pool: Pool,
    /// One for each job. A batch is fetched before it has one, and stored after.
    turns: Semaphore,
    in_hand: watch::Sender<HashSet<BatchId>>,
    /// Turns true when the process is to end.
    stopping: watch::Sender<bool>,
    on_failure: OnFailure,
    health: Mutex<Health>,
    fatal_error: OnceLock<String>,
}

impl std::fmt::Debug for BatchPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("BatchPlayer")
    }
}

impl BatchPlayer {
    pub fn new(
        store: Store,
        bots: StoredBots,
        jobs: usize,
        on_failure: OnFailure,
    ) -> Result<BatchPlayer> {
        Ok(BatchPlayer {
            store,
            bots,
            machine: whoami::hostname().unwrap_or_else(|_| "a machine with no name".to_owned()),
            pool: Pool::for_ladder(batches_at_once(jobs))?,
            turns: Semaphore::new(jobs),
            in_hand: watch::Sender::default(),
            stopping: watch::Sender::new(false),
            on_failure,
            health: Mutex::default(),
            fatal_error: OnceLock::new(),
        })
    }

    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub fn stopping(&self) -> watch::Receiver<bool> {
        self.stopping.subscribe()
    }

    pub fn stopped(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut stopping = self.stopping();
        async move { drop(stopping.wait_for(|&is_stopping| is_stopping).await) }
    }

    /// Any batch may need any part that a ladder names, so a worker must have them all. It may have
    /// more, as a later release does.
    pub async fn check_engine(&self) -> Result<()> {
        let ladders = self.store.ladders().await?;
        if ladders.is_empty() {
            return Err(Error::NotFound("no server has used this database yet".to_owned()));
        }
        self.store.check_format().await?;
        for ladder in ladders {
            let Conditions { game, engine, .. } =
                ladder.open(Catalogue::built_in()).map_err(Mismatch::Conditions)?;
            let parts = self.bots.sandbox.parts().check_all(&game, &engine);
            parts.map_err(|missing| Mismatch::Engine { game: ladder.game, missing })?;
        }
        Ok(())
    }

    /// Why it stopped itself, if it did.
    pub fn fatal_error(&self) -> Option<String> {
        self.fatal_error.get().cloned()
    }

    /// Plays the batch in a task of its own, unless it is in hand already. The queue's library drops
    /// its handlers when it loses the database, and that must not drop any results.
    pub fn start(self: &Arc<Self>, batch: BatchId, is_trial: bool) {
        if self.in_hand.send_if_modified(|in_hand| in_hand.insert(batch)) {
            let player = Arc::clone(self);
            tokio::spawn(async move {
                match player.play(batch, is_trial).await {
                    Ok(()) => {}
                    Err(_) if player.is_stopping() => {}
                    Err(error) => player.note_failure(batch, &error).await,
                }
                player.in_hand.send_modify(|in_hand| _ = in_hand.remove(&batch));
            });
        }
    }

    pub async fn finished_with(&self, batch: BatchId) {
        let _ = self.in_hand.subscribe().wait_for(|in_hand| !in_hand.contains(&batch)).await;
    }

    pub async fn idle(&self) {
        let _ = self.in_hand.subscribe().wait_for(HashSet::is_empty).await;
    }

    /// After an error the batch is still waiting.
    async fn play(&self, id: BatchId, is_trial: bool) -> Result<()> {
        if self.store.is_postgres()
            && let Err(error) = self.patiently(|| self.check_engine()).await
        {
            if matches!(error, Error::OtherRelease(_)) {
                self.give_up(error.to_string());
            }
            return Err(error);
        }
        let batch = match self.patiently(|| self.store.batch(id)).await {
            Ok(batch) if batch.is_open => batch,
            // It is done, or has gone with one of its bots.
            Ok(_) | Err(Error::NotFound(_)) => return Ok(()),
            Err(error) => return Err(error),
        };
        let mut played = BatchResults::default();
        if batch.is_wanted() {
            let is_trial = is_trial && !batch.was_deferred;
            let Some(games) = self.play_in_turn(&batch, is_trial).await? else { return Ok(()) };
            let is_cut_short = is_trial && (games.results.len() as u64) < batch.size;
            let has_void = games.results.iter().any(Result::is_err);
            let slowest = batch.members.iter().zip(&games.cpu_times).max_by_key(|(_, time)| **time);
            if let Some((bot, &time)) =
                slowest.filter(|_| is_cut_short && !has_void && !self.is_stopping())
            {
                return self.patiently(|| self.store.defer(id, bot.id, time)).await;
            }
            played = games;
        }
        self.patiently(|| self.store.finish_batch(&batch, &played)).await?;
        if !played.results.is_empty() {
            *locked(&self.health) = Health::default();
        }
        let millis = played.total_time.as_millis() as u64;
        tracing::debug!(batch = id.0, games = played.results.len(), millis, "played a batch");
        Ok(())
    }

    /// A trial waits for no turn, and a slow batch gives its turn up. Either way the
    /// system shares the cores out, which is no bot's loss since the watchdog counts CPU time.
    /// `None` if the process was stopped first.
    async fn play_in_turn(&self, batch: &Batch, is_trial: bool) -> Result<Option<BatchResults>> {
        let wait = async {
            let turn = if is_trial { None } else { self.turns.acquire().await.ok() };
            let rest_ends = locked(&self.health).rest_ends();
            if let Some(end) = rest_ends {
                sleep_until(end).await;
            }
            turn
        };
        let turn = tokio::select! {
            biased;
            () = self.stopped() => return Ok(None),
            turn = wait => turn,
        };
        let play = async {
            let mut games = std::pin::pin!(self.play_games(batch, is_trial));
            let within_turn = timeout(TURN, &mut games).await;
            drop(turn);
            match within_turn {
                Ok(played) => played,
                Err(_) => games.await,
            }
        };
        let mut play = std::pin::pin!(play);
        if !self.store.is_postgres()
            && let Ok(played) = timeout(MOMENT, &mut play).await
        {
            return played.map(Some);
        }
        // The count only slows the retries of a batch that crashes its player, so no game waits for it.
        let count = timeout(MAX_QUERY_TIME, self.store.count_attempt(batch.id));
        tokio::join!(play, count).0.map(Some)
    }

    async fn play_games(&self, batch: &Batch, is_trial: bool) -> Result<BatchResults> {
        let conditions = self.patiently(|| self.store.conditions(&batch.conditions)).await?;
        let sandbox = Arc::clone(&self.bots.sandbox);
        let load =
            || self.bots.load(&self.store, &self.pool, Claim::Ladder, &conditions, &batch.members);
        let bots = tokio::select! {
            bots = through_outages(load, || self.is_stopping()) => bots?,
            () = self.unwanted(batch.id) => return Ok(BatchResults::default()),
        };
        let (start, started) = oneshot::channel();
        let overdue = async {
            if started.await.is_err() || !is_trial {
                return std::future::pending().await;
            }
            sleep(MAX_TRIAL_TIME).await;
        };
        let stop = async {
            tokio::select! {
                () = overdue => {}
                () = self.unwanted(batch.id) => {}
            }
        };
        let batch = batch.clone();
        let play = move |cancel: &Cancel| {
            let _ = start.send(());
            games::play(&sandbox, &conditions, &batch, &bots, cancel)
        };
        match self.pool.run_until(Claim::Ladder, stop, play).await {
            // It was stopped before it had a thread.
            Err(Error::Busy) => Ok(BatchResults::default()),
            played => played,
        }
    }

    /// Ends when the process is stopping, or the batch's results would no longer be stored or count.
    async fn unwanted(&self, batch: BatchId) {
        let outdated = async {
            loop {
                sleep(TURN).await;
                match self.store.batch(batch).await {
                    Ok(batch) if !batch.is_wanted() => return,
                    Err(Error::NotFound(_)) => return,
                    _ => {}
                }
            }
        };
        tokio::select! {
            () = outdated => {}
            () = self.stopped() => {}
        }
    }

    async fn note_failure(&self, batch: BatchId, error: &Error) {
        tracing::error!(batch = batch.0, %error, "cannot play a batch; it will be tried again");
        let text = error.to_string();
        let is_first =
            self.patiently(|| self.store.note_failure(batch, &self.machine, &text)).await;
        // A batch that fails on every machine must not stop all workers.
        if matches!(is_first, Ok(false)) {
            return;
        }
        let mut health = locked(&self.health);
        health.note_failure(error);
        if health.is_broken() && self.on_failure == OnFailure::Stop {
            self.give_up(format!(
                "this worker failed {FAILURES_WHEN_BROKEN} times in a row: {text}"
            ));
        }
    }

    fn give_up(&self, why: String) {
        self.fatal_error.get_or_init(|| why);
        self.stop();
    }

    async fn patiently<T, F: Future<Output = Result<T>>>(
        &self,
        query: impl Fn() -> F,
    ) -> Result<T> {
        let silence = |_| Error::Database(sqlx::Error::PoolTimedOut);
        let timed = || async { timeout(MAX_QUERY_TIME, query()).await.map_err(silence)? };
        through_outages(timed, || self.is_stopping()).await
    }
}
