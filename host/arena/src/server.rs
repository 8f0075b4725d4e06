//! Starting and stopping the server and the worker.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use sutda_league::{Conditions, CpuBudget};
use sutda_rules::{GameInfo, Settings};
use sutda_sandbox::{Options, fingerprint};
use tokio::signal::unix::{SignalKind, signal};

use crate::error::{Error, Result};
use crate::http::{self, Arena};
use crate::ladder::{
    self, BatchPlayer, Board, MOST_SEATS, OnFailure, Queue, Scheduler, work_from_postgres,
};
use crate::pool::Pool;
use crate::stable::Stables;
use crate::store::{Database, SqliteFile, Store};

const GRACE: Duration = Duration::from_secs(5);

/// How to serve an arena.
pub struct ServeOptions {
    /// The address, as `HOST:PORT`.
    pub listen: String,
    /// Where the arena is kept.
    pub database: Database,
    /// Its limits are those of practice and of every ladder.
    pub sandbox: Options,
    /// Each game with its ladder's settings.
    pub ladders: Vec<(&'static GameInfo, Settings)>,
    /// How many ladder games each version gets, at least.
    pub ladder_games: u64,
    /// The CPU time that each version may use on one ladder, or in one final.
    pub budget: CpuBudget,
    /// Threads for ladder games. With none, only workers play them.
    pub jobs: usize,
    /// Threads for practice and admission, which the ladder never uses.
    pub practice_jobs: usize,
    /// Whether other settings or limits may put a new final in place of one that has results.
    pub may_replace_final: bool,
    /// Whether to believe `X-Forwarded-For`.
    pub is_behind_proxy: bool,
}

/// How to run a worker.
pub struct WorkerOptions {
    /// It must be PostgreSQL.
    pub database: Database,
    /// Its limits are ignored: each batch has its own.
    pub sandbox: Options,
    /// How many games at once.
    pub jobs: usize,
}

/// Serves until SIGTERM or Ctrl-C. `on_ready` hears the address once requests can be made.
pub fn serve(options: ServeOptions, on_ready: impl FnOnce(SocketAddr)) -> Result<()> {
    crate::block_on(async {
        let ServeOptions { listen, database, jobs, practice_jobs, .. } = &options;
        let listener = tokio::net::TcpListener::bind(listen).await;
        let listener = listener
            .map_err(|error| Error::Internal(format!("cannot listen on {listen}: {error}")))?;
        let _lock = database.sqlite_file().map(SqliteFile::lock_for_serving).transpose()?;
        let store = Store::open(database).await?;
        let limits = options.sandbox.limits;
        let conditions = |(game, settings): &(&GameInfo, Settings)| Conditions {
            game: game.name.to_owned(),
            engine: fingerprint().to_owned(),
            settings: settings.clone(),
            limits,
        };
        let ladders: Vec<_> = options.ladders.iter().map(conditions).collect();
        if !options.may_replace_final {
            check_final_stands(&store, &ladders).await?;
        }
        store.set_ladders(ladders.clone()).await?;

        let sandbox = options.sandbox.clone();
        let other_threads = Pool::threads_for_visitors(*practice_jobs);
        let player =
            batch_player(store.clone(), sandbox, *jobs, other_threads, OnFailure::KeepTrying)?;
        let arena = Arena::new(
            store.clone(),
            Arc::clone(&player.stables),
            Pool::for_visitors(*practice_jobs)?,
            ladders.clone(),
            options.is_behind_proxy,
        );
        let queue = match database.postgres_url() {
            Some(url) => Queue::postgres(url).await?,
            None => Queue::Local((*jobs > 0).then(|| Arc::clone(&player))),
        };
        let scheduler = Scheduler {
            store: store.clone(),
            queue,
            ladders,
            games_for_each_bot: options.ladder_games,
            budget: options.budget,
            jobs: *jobs,
            pending_submissions: arena.pending_submissions.clone(),
            published: arena.published.clone(),
        };
        let scheduler = tokio::spawn(scheduler.run());

        let address = listener.local_addr().map_err(Error::internal)?;
        tracing::info!(%address, %database, jobs, engine = fingerprint(), "serving");
        on_ready(address);
        let web = tokio::spawn(http::serve(listener, arena, player.stopped()));
        match database.postgres_url().filter(|_| *jobs > 0) {
            Some(url) => work_from_postgres(url, &player, *jobs).await?,
            None => player.stopped().await,
        }

        scheduler.abort();
        let drained = async {
            let _ = tokio::join!(web, player.idle());
            store.close().await;
        };
        let _ = tokio::time::timeout(GRACE, drained).await;
        tracing::info!("stopped");
        player.fatal_error().map_or(Ok(()), |error| Err(Error::Internal(error)))
    })
}

/// A forgotten flag after a restart would otherwise play another final, and could change the winner.
async fn check_final_stands(store: &Store, ladders: &[Conditions]) -> Result<()> {
    let policy = store.policy().await?;
    for earlier in store.ladders().await? {
        let board = Board::current(&earlier, &policy);
        let is_kept = ladders.iter().any(|now| Board::current(now, &policy).key == board.key);
        if !is_kept && board.is_final_with_games(store).await? {
            return Err(Error::Conflict(format!(
                "the final of {} has results under {} and {}. Serve it with those again, or add \
                 --replace-final to play another",
                earlier.game,
                earlier.settings,
                crate::flags_for(earlier.limits)
            )));
        }
    }
    Ok(())
}

/// Plays an arena's games until SIGTERM or Ctrl-C.
pub fn work(WorkerOptions { database, sandbox, jobs }: WorkerOptions) -> Result<()> {
    let url = database
        .postgres_url()
        .ok_or_else(|| Error::invalid("a worker needs --database postgres://..."))?;
    crate::block_on(async {
        let store = Store::connect(&database).await?;
        let player = batch_player(store, sandbox, jobs, 0, OnFailure::Stop)?;
        // A worker never migrates: one of a later release would lock the server out.
        while !player.is_stopping() {
            match player.check_engine().await {
                Ok(()) => break,
                Err(error @ Error::Conflict(_)) => return Err(error),
                Err(error) => {
                    tracing::info!(%error, "waiting for a server to prepare the database")
                }
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        tracing::info!(%database, jobs, engine = fingerprint(), "working");
        let work = work_from_postgres(url, &player, jobs);
        tokio::join!(work, ladder::send_heartbeats(&player, jobs)).0?;
        let _ = tokio::time::timeout(GRACE, player.idle()).await;
        tracing::info!("stopped");
        player.fatal_error().map_or(Ok(()), |error| Err(Error::Internal(error)))
    })
}

/// It stops at SIGTERM or Ctrl-C. Its sandbox has seats for `other_threads` too.
fn batch_player(
    store: Store,
    sandbox: Options,
    jobs: usize,
    other_threads: usize,
    on_failure: OnFailure,
) -> Result<Arc<BatchPlayer>> {
    let seats = (ladder::batches_at_once(jobs) + other_threads) * MOST_SEATS;
    let stables = Stables::new(Options { seats, ..sandbox });
    let player = Arc::new(BatchPlayer::new(store, stables, jobs, on_failure)?);
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        let mut signal = signal(kind).map_err(Error::internal)?;
        let player = Arc::clone(&player);
        tokio::spawn(async move {
            signal.recv().await;
            player.stop();
        });
    }
    Ok(player)
}
