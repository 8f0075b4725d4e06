//! Plays one batch and stores its results.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sutda_league::{VOIDS_TO_WITHDRAW, stats};
use sutda_rules::{GameInfo, Outcome, Void, VoidCause, text};
use sutda_sandbox::{Bot, Sandbox, Table, fingerprint};
use tokio::sync::watch;

use crate::error::{Error, Result};
use crate::pool::{Cancel, Claim, Pool};
use crate::stable::Stables;
use crate::store::{Batch, GameResult, Store, Version};

/// A batch of bots that have turned slow ends early. The scheduler plans the rest anew.
const LONGEST_BATCH: Duration = Duration::from_secs(30);
/// The whole message is there when the game is watched.
const LONGEST_STORED_MESSAGE: usize = 300;

pub struct BatchPlayer {
    pub store: Store,
    pub pool: Pool,
    pub stables: Arc<Stables>,
    /// Turns true when the process is to end.
    pub stopping: watch::Sender<bool>,
}

impl std::fmt::Debug for BatchPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("BatchPlayer")
    }
}

impl BatchPlayer {
    pub fn stopped(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { drop(stopping.wait_for(|&is_stopping| is_stopping).await) }
    }

    /// Fuel differs between engines, so only the server's own may play its games.
    pub async fn check_engine(&self) -> Result<()> {
        match self.store.ladders().await?.first() {
            Some(ladder) if ladder.engine == fingerprint() => Ok(()),
            Some(ladder) => Err(Error::Conflict(format!(
                "this worker has the engine {}, but the arena has {}; run the server's release of sutda-host",
                fingerprint(),
                ladder.engine
            ))),
            None => Err(Error::NotFound("no server has used this database yet".to_owned())),
        }
    }

    /// Does nothing if the batch is already done. After an error it is still waiting.
    pub async fn play(&self, id: i64) -> Result<()> {
        if let Err(error) = self.patiently(|| self.check_engine()).await {
            self.stopping.send_replace(true);
            return Err(error);
        }
        if !self.patiently(|| self.store.begin_batch(id)).await? {
            return Ok(());
        }
        let batch = self.patiently(|| self.store.batch(id)).await?;
        if !batch.members.iter().all(Version::is_active) {
            return self.patiently(|| self.store.finish_batch(&batch, &[], 0)).await;
        }
        let game = GameInfo::named(&batch.conditions.game).map_err(Error::internal)?;
        let stable = self.stables.with(batch.conditions.limits);
        let bots = self
            .patiently(|| stable.bots(&self.store, &self.pool, Claim::Ladder, game, &batch.members))
            .await?;

        let (began, copy) = (Instant::now(), batch.clone());
        let games = move |cancel: &Cancel| play_games(&stable.sandbox, game, &copy, &bots, cancel);
        let results = self.pool.run_until(Claim::Ladder, self.stopped(), games).await?;
        let millis = began.elapsed().as_millis() as u64;
        self.patiently(|| self.store.finish_batch(&batch, &results, millis)).await?;
        tracing::debug!(batch = id, games = results.len(), millis, "played a batch");
        Ok(())
    }

    /// Rides out a database that is restarting.
    async fn patiently<T, F: Future<Output = Result<T>>>(&self, step: impl Fn() -> F) -> Result<T> {
        loop {
            match step().await {
                Err(error @ Error::Database(_))
                    if is_outage(&error) && !*self.stopping.borrow() =>
                {
                    tracing::warn!(%error, "waiting for the database");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
                other => return other,
            }
        }
    }
}

/// PostgreSQL's classes 08 and 57 are a lost connection and a shutdown.
fn is_outage(error: &Error) -> bool {
    match error {
        Error::Database(sqlx::Error::Database(error)) => error.code().is_some_and(|code| {
            code.len() == 5 && (code.starts_with("08") || code.starts_with("57"))
        }),
        Error::Database(error) => {
            matches!(error, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::Tls(_))
        }
        _ => false,
    }
}

/// If it is cancelled, it returns the whole deals so far.
fn play_games(
    sandbox: &Sandbox,
    game: &'static GameInfo,
    batch: &Batch,
    bots: &[Bot],
    cancel: &Cancel,
) -> Result<Vec<GameResult>> {
    let settings = batch.conditions.settings.checked(game).map_err(Error::internal)?;
    let (began, per_deal) = (Instant::now(), stats::games_per_deal(bots.len()));
    let (mut results, mut voids) = (Vec::new(), 0);
    for number in 0..batch.size {
        let is_enough =
            began.elapsed() > LONGEST_BATCH || cancel.load(std::sync::atomic::Ordering::Relaxed);
        if voids >= VOIDS_TO_WITHDRAW || is_enough && number.is_multiple_of(per_deal) {
            break;
        }
        let seats: Vec<_> = Batch::seated(bots, number).map(|bot| ("", bot)).collect();
        let table = Table {
            game,
            settings: &settings,
            seed: &batch.seed_of(number),
            seats: &seats,
            cancel: Some(cancel),
        };
        match sandbox.outcome(&table) {
            Ok(outcomes) => results.push(result_of(outcomes)),
            Err(Void { cause: VoidCause::Cancelled, .. }) => {
                results.truncate((number - number % per_deal) as usize);
                break;
            }
            Err(void @ Void { cause: VoidCause::Host(_), .. }) => {
                return Err(Error::internal(void));
            }
            Err(void) => {
                voids += 1;
                results.push(GameResult { void: Some(void), ..GameResult::default() });
            }
        }
    }
    Ok(results)
}

fn result_of(outcomes: Vec<Outcome>) -> GameResult {
    let scores = outcomes.iter().map(|outcome| outcome.score).collect();
    let faults = outcomes.into_iter().enumerate().filter_map(|(seat, outcome)| {
        let mut fault = outcome.fault?;
        fault.message = text::shortened(&fault.message, LONGEST_STORED_MESSAGE).into_owned();
        Some((seat, fault))
    });
    GameResult { scores, faults: faults.collect(), void: None }
}
