//! Starting and stopping the server and the worker.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use sutda_league::Conditions;
use sutda_rules::{GameInfo, Settings};
use sutda_sandbox::{Options, fingerprint};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Semaphore, watch};

use crate::error::{Error, Result};
use crate::http::{self, Arena};
use crate::ladder::{BatchPlayer, MOST_SEATS, Queue, Scheduler, work_from_postgres};
use crate::pool::Pool;
use crate::stable::Stables;
use crate::store::{Database, Store};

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
    /// Threads for ladder games. With none, only workers play them.
    pub jobs: usize,
    /// Threads for practice and admission, which the ladder never uses.
    pub practice_jobs: usize,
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
        let store = Store::open(database).await?;
        let limits = options.sandbox.limits;
        let conditions = |(game, settings): &(&GameInfo, Settings)| Conditions {
            game: game.name.to_owned(),
            engine: fingerprint().to_owned(),
            settings: settings.clone(),
            limits,
        };
        let ladders: Vec<_> = options.ladders.iter().map(conditions).collect();
        store.set_ladders(ladders.clone()).await?;

        let player = batch_player(
            store.clone(),
            options.sandbox.clone(),
            *jobs,
            jobs + Pool::threads_for_visitors(*practice_jobs),
        )?;
        let practice = Pool::for_visitors(*practice_jobs)?;
        let arena = Arena::new(
            store.clone(),
            Arc::clone(&player.stables),
            practice,
            ladders.clone(),
            options.is_behind_proxy,
        );
        let turns = Arc::new(Semaphore::new(*jobs));
        let queue = match database.postgres_url() {
            Some(url) => Queue::postgres(url).await?,
            None => Queue::local(Arc::clone(&player), Arc::clone(&turns)),
        };
        let standings = Arc::clone(&arena.standings);
        let scheduler = Scheduler {
            store: store.clone(),
            queue,
            ladders,
            games_for_each_bot: options.ladder_games,
            standings,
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
            let _ = tokio::join!(web, turns.acquire_many(*jobs as u32));
            store.close().await;
        };
        let _ = tokio::time::timeout(GRACE, drained).await;
        tracing::info!("stopped");
        Ok(())
    })
}

/// Plays an arena's games until SIGTERM or Ctrl-C.
pub fn work(WorkerOptions { database, sandbox, jobs }: WorkerOptions) -> Result<()> {
    let url = database
        .postgres_url()
        .ok_or_else(|| Error::invalid("a worker needs --database postgres://..."))?;
    crate::block_on(async {
        let player = batch_player(Store::connect(&database).await?, sandbox, jobs, jobs)?;
        // A worker never migrates: one of a later release would lock the server out.
        while !*player.stopping.borrow() {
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
        work_from_postgres(url, &player, jobs).await?;
        tracing::info!("stopped");
        match player.check_engine().await {
            Err(error @ Error::Conflict(_)) => Err(error),
            _ => Ok(()),
        }
    })
}

/// It stops at SIGTERM or Ctrl-C. Its sandbox has seats for `all_threads`.
fn batch_player(
    store: Store,
    sandbox: Options,
    jobs: usize,
    all_threads: usize,
) -> Result<Arc<BatchPlayer>> {
    let stopping = watch::Sender::new(false);
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        let (mut signal, stopping) = (signal(kind).map_err(Error::internal)?, stopping.clone());
        tokio::spawn(async move {
            signal.recv().await;
            stopping.send_replace(true);
        });
    }
    let stables = Arc::new(Stables::new(Options { seats: all_threads * MOST_SEATS, ..sandbox }));
    Ok(Arc::new(BatchPlayer { store, pool: Pool::for_ladder(jobs)?, stables, stopping }))
}
