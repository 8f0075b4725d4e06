//! Starting and stopping the server and the worker.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use sutda_league::CpuBudget;
use sutda_rules::{Catalogue, Conditions, StoredConditions, quantity};
use sutda_sandbox::{Options, Sandbox, WASMTIME_VERSION};

use crate::builds::{BuildOptions, Builder};
use crate::error::{Error, Result};
use crate::http::{self, Arena};
use crate::keep_moves::keep_moves;
use crate::ladder::{
    self, BatchPlayer, Board, MAX_SEATS, OnFailure, Queue, Scheduler, work_from_postgres,
};
use crate::pool::Pool;
use crate::store::{Database, SqliteFile, Store};
use crate::stored_bots::StoredBots;

const GRACE: Duration = Duration::from_secs(5);
const PAUSE_AFTER_OUTAGE: Duration = Duration::from_secs(10);

/// How to serve an arena.
pub struct ServeOptions {
    /// The address, as `HOST:PORT`.
    pub listen: String,
    /// Where the arena is kept.
    pub database: Database,
    /// Its seats are worked out from the jobs.
    pub sandbox: Options,
    /// What each game's own ladder is played under. Practice has the same engine, limits and terms.
    pub ladders: Vec<Conditions>,
    /// How many ladder games each version gets, at least.
    pub ladder_games: u64,
    /// The CPU time that each version may use on one ladder, or in one final.
    pub budget: CpuBudget,
    /// Threads for ladder games. With none, only workers play them.
    pub jobs: usize,
    /// Threads for practice and admission, which the ladder never uses.
    pub practice_jobs: usize,
    /// With these, it also takes source in the compiled languages.
    pub builds: Option<BuildOptions>,
    /// Whether it may start without `builds` although submissions are waiting to be built.
    pub may_drop_waiting_builds: bool,
    /// Whether other conditions may put a new final in place of one that has results.
    pub may_replace_final: bool,
    /// Whether to believe `X-Forwarded-For`.
    pub is_behind_proxy: bool,
}

/// How to run a worker.
pub struct WorkerOptions {
    /// It must be PostgreSQL.
    pub database: Database,
    /// Its seats are worked out from the jobs.
    pub sandbox: Options,
    /// How many games at once.
    pub jobs: usize,
}

/// Serves until SIGTERM or Ctrl-C. `on_ready` hears the address once requests can be made.
pub fn serve(mut options: ServeOptions, on_ready: impl FnOnce(SocketAddr)) -> Result<()> {
    let builder = options.builds.take().map(Builder::new).transpose()?;
    crate::block_on(async {
        let ServeOptions { listen, database, jobs, practice_jobs, .. } = &options;
        let listener = tokio::net::TcpListener::bind(listen).await;
        let listener = listener
            .map_err(|error| Error::Internal(format!("cannot listen on {listen}: {error}")))?;
        let _lock = database.sqlite_file().map(SqliteFile::lock_for_serving).transpose()?;
        let store = Store::open(database).await?;
        let waiting = store.waiting_sources().await?;
        if builder.is_none() && !waiting.is_empty() && !options.may_drop_waiting_builds {
            return Err(Error::Conflict(format!(
                "the arena has {} that it has yet to build. Serve it with --build-source, or add \
                 --drop-waiting-builds to refuse them",
                quantity::counted(waiting.len() as u64, "submission")
            )));
        }
        let ladders = ladders_to_serve(&store, &options).await?;
        let stored_ladders: Vec<_> = ladders.iter().map(Conditions::stored).collect();
        store.set_ladders(stored_ladders.clone()).await?;
        store.end_batches_of_other_engines(&stored_ladders).await?;
        let engine = ladders[0].engine.to_string();

        let sandbox = options.sandbox.clone();
        // The one more is for `add_missing_moves`.
        let other_threads = Pool::threads_for_visitors(*practice_jobs) + 1;
        let player =
            batch_player(store.clone(), sandbox, *jobs, other_threads, OnFailure::KeepTrying)?;
        let arena = Arc::new(Arena::new(
            store.clone(),
            player.bots.clone(),
            Pool::for_visitors(*practice_jobs)?,
            builder,
            ladders.clone(),
            options.is_behind_proxy,
            player.stopping(),
        ));
        arena.resume(waiting).await?;
        let queue = match database.postgres_url() {
            Some(url) => Queue::postgres(url).await?,
            None => Queue::Local((*jobs > 0).then(|| Arc::clone(&player))),
        };
        let scheduler = Scheduler {
            store: store.clone(),
            queue,
            ladders,
            parts: options.sandbox.parts.clone(),
            games_for_each_bot: options.ladder_games,
            budget: options.budget,
            jobs: *jobs,
            pending_submissions: arena.pending_submissions.clone(),
            published: arena.published.clone(),
        };
        let scheduler = tokio::spawn(scheduler.run());
        let adding_moves = (*jobs > 0)
            .then(|| tokio::spawn(add_missing_moves(store.clone(), player.bots.clone())));

        let address = listener.local_addr().map_err(Error::internal)?;
        tracing::info!(%address, %database, jobs, engine, wasmtime = WASMTIME_VERSION, "serving");
        on_ready(address);
        let web = tokio::spawn(http::serve(listener, arena, player.stopped()));
        match database.postgres_url().filter(|_| *jobs > 0) {
            Some(url) => work_from_postgres(url, &player, *jobs).await?,
            None => player.stopped().await,
        }

        scheduler.abort();
        adding_moves.inspect(|task| task.abort());
        let drained = async {
            let _ = tokio::join!(web, player.idle());
            store.close().await;
        };
        let _ = tokio::time::timeout(GRACE, drained).await;
        tracing::info!("stopped");
        player.fatal_error().map_or(Ok(()), |error| Err(Error::Internal(error)))
    })
}

/// Until an earlier release's game has its moves, removing one of its bots would lose it.
async fn add_missing_moves(store: Store, bots: StoredBots) {
    loop {
        match keep_moves(&store, &bots, |_, _| {}).await {
            Ok(0) => return,
            Ok(games) => {
                return tracing::info!(games, "added the moves of an earlier release's games");
            }
            Err(error) if error.is_outage() => tokio::time::sleep(PAUSE_AFTER_OUTAGE).await,
            Err(error) => return tracing::warn!("{error}"),
        }
    }
}

/// A final that has results goes on under its own conditions. A forgotten flag or an upgrade would
/// otherwise change them, and could change the winner.
async fn ladders_to_serve(store: &Store, options: &ServeOptions) -> Result<Vec<Conditions>> {
    let policy = store.policy().await?;
    let mut ladders = options.ladders.clone();
    for earlier in Board::finals_with_games(store, &policy).await? {
        let is_same_board =
            |now: &&mut Conditions| Board::current(&now.stored(), &policy).key == earlier.key;
        let StoredConditions { game, engine, settings, limits, terms, .. } =
            earlier.conditions.clone();
        match ladders.iter_mut().find(is_same_board) {
            Some(ladder) => {
                ladder.engine = options.sandbox.parts.nearest(&ladder.game, &engine);
                if ladder.engine != engine {
                    let now = &ladder.engine;
                    tracing::warn!(game, "the final began on {engine}, and goes on with {now}");
                }
            }
            None if options.may_replace_final => {}
            None => {
                return Err(Error::Conflict(format!(
                    "the final of {game} has results under {settings} and {}. Serve it with those \
                     again, or add --replace-final to play another",
                    crate::flags_for(limits, terms)
                )));
            }
        }
    }
    let board_key = |conditions: &StoredConditions| Board::current(conditions, &policy).key;
    for earlier in store.ladders().await? {
        if ladders.iter().all(|now| board_key(&now.stored()) != board_key(&earlier)) {
            let StoredConditions { game, settings, limits, terms, .. } = earlier;
            let flags = crate::flags_for(limits, terms);
            tracing::warn!(
                game,
                "last served with {settings} and {flags}; those ratings are set aside"
            );
        }
    }
    Ok(ladders)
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
                Err(error @ Error::OtherRelease(_)) => return Err(error),
                Err(error) => {
                    tracing::info!(%error, "waiting for a server to prepare the database")
                }
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        let engine = player.bots.sandbox.parts().latest(Catalogue::built_in().default_game());
        tracing::info!(%database, jobs, %engine, wasmtime = WASMTIME_VERSION, "working");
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
    let seats = (ladder::batches_at_once(jobs) + other_threads) * MAX_SEATS;
    let bots = StoredBots::new(Sandbox::new(Options { seats, ..sandbox }));
    let player = Arc::new(BatchPlayer::new(store, bots, jobs, on_failure)?);
    let stop_request = sutda_system::process::stop_request().map_err(Error::internal)?;
    let to_stop = Arc::clone(&player);
    tokio::spawn(async move {
        stop_request.await;
        to_stop.stop();
    });
    Ok(player)
}
