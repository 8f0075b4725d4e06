//! All of the arena's SQL, written once for both SQLite and PostgreSQL.

mod accounts;
mod batches;
mod bots;
mod contest_changes;
mod contests;
mod copy;
mod database;
mod entrants;
mod failed_builds;
mod format;
mod games;
mod moves;
mod plugins;
mod removals;
mod settings;
mod sqlite_file;
mod submissions;
mod tokens;
mod waiting_sources;
mod withdrawals;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyConnection, AnyPool, Connection, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use accounts::{Account, Role};
pub use batches::{Batch, DoneBatch, NewBatch, OpenBatch};
pub use bots::{Placing, Standing, Version, VersionState, VersionsStamp};
pub use contests::{Contest, Phase};
pub use database::Database;
pub use entrants::{Entrant, Extension};
pub use failed_builds::FailedBuild;
pub use format::latest_format;
pub use games::{BatchGame, BatchResults, GameFilter};
pub use settings::Policy;
pub use sqlite_file::SqliteFile;
pub use submissions::{Submission, SubmitOutcome};
pub use tokens::TokenKind;
pub use waiting_sources::WaitingSource;

use self::plugins::KeptPlugins;
use self::sqlite_file::OpenFile;
use crate::error::{Error, Result};
use crate::ids::BatchId;

/// Every writer holds the `revision` row, so PostgreSQL must soon end one that has gone silent.
pub const POSTGRES_TIMEOUTS: &str = "SET idle_in_transaction_session_timeout = '5s';
    SET lock_timeout = '30s'; SET statement_timeout = '300s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 25000";
const SQLITE_PRAGMAS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216";

#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
    /// `None` for PostgreSQL.
    file: Option<Arc<OpenFile>>,
    /// This process's writers wait here in order, so that they leave connections free for readers.
    writers: Arc<Mutex<()>>,
    plugins: KeptPlugins,
}

/// A transaction that no other writer overlaps.
struct Write {
    sql: Transaction<'static, Any>,
    /// Never given out before, so it serves as an id.
    revision: i64,
    _turn: OwnedMutexGuard<()>,
}

impl Store {
    /// Connects, and brings the tables up to this release.
    pub async fn open(database: &Database) -> Result<Store> {
        let store = Store::open_at(database, latest_format()).await?;
        store.fill_name_keys().await?;
        Ok(store)
    }

    /// Connects and changes nothing.
    pub async fn connect(database: &Database) -> Result<Store> {
        sqlx::any::install_default_drivers();
        database.check_authority()?;
        let file = database.sqlite_file().map(SqliteFile::before_opening).transpose()?;
        let setup = if file.is_some() { SQLITE_PRAGMAS } else { POSTGRES_TIMEOUTS };
        if file.is_some() {
            // The pool would hide why a file is no database, and try again until it timed out.
            let open = async {
                let mut connection = AnyConnection::connect(&database.url()?).await?;
                let ready = sqlx::raw_sql(setup).execute(&mut connection).await;
                connection.close().await?;
                Ok::<_, Error>(ready?)
            };
            open.await.map_err(|why| Error::Internal(format!("cannot open {database}: {why}")))?;
        }
        let options =
            AnyPoolOptions::new().max_connections(8).acquire_timeout(Duration::from_secs(10));
        // Only a connection over a network can have gone bad while it was idle.
        let options =
            options.test_before_acquire(file.is_none()).after_connect(move |connection, _| {
                Box::pin(async move { sqlx::raw_sql(setup).execute(connection).await.map(drop) })
            });
        let pool = options.connect(&database.url()?).await.map_err(|error| {
            let why = match error {
                sqlx::Error::PoolTimedOut => "nothing answers there".to_owned(),
                // Its own text ends with a line of PostgreSQL's source, as if of pg_hba.conf.
                sqlx::Error::Database(refusal) => refusal.message().to_owned(),
                other if other.to_string().contains("UnknownIssuer") => {
                    "an unknown authority signed its certificate; give that authority's own \
                     certificate with `sslrootcert=FILE`"
                        .to_owned()
                }
                other => other.to_string(),
            };
            Error::Internal(format!("cannot open {database}: {why}"))
        })?;
        Ok(Store {
            pool,
            file: file.map(Arc::new),
            writers: Arc::default(),
            plugins: KeptPlugins::default(),
        })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// It changes with every write.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT value FROM revision").fetch_one(&self.pool).await?)
    }

    /// Fails if an SQLite file is gone.
    pub fn check_present(&self) -> Result<()> {
        self.file.as_deref().map_or(Ok(()), OpenFile::check_present)
    }

    /// Fails if an SQLite file's disk is full.
    pub fn check_room(&self) -> Result<()> {
        self.file.as_deref().map_or(Ok(()), OpenFile::check_room)
    }

    pub async fn try_a_write(&self) -> Result<()> {
        self.write().await?.commit().await
    }

    /// Has SQLite read every page. The error says what is wrong.
    pub async fn check_whole(&self) -> Result<()> {
        self.revision().await?;
        let verdict: String =
            sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&self.pool).await?;
        if verdict == "ok" { Ok(()) } else { Err(Error::Internal(verdict)) }
    }

    pub fn is_postgres(&self) -> bool {
        self.file.is_none()
    }

    async fn write(&self) -> Result<Write> {
        self.check_present()?;
        let turn = Arc::clone(&self.writers).lock_owned().await;
        let mut sql = self.pool.begin().await?;
        let raise = "UPDATE revision SET value = value + 1 RETURNING value";
        let revision = sqlx::query_scalar(raise).fetch_one(&mut *sql).await?;
        Ok(Write { sql, revision, _turn: turn })
    }
}

impl Write {
    async fn commit(self) -> Result<()> {
        Ok(self.sql.commit().await?)
    }

    /// That many ids, starting with the revision.
    async fn new_ids(&mut self, count: usize) -> Result<std::ops::Range<i64>> {
        let ids = self.revision..self.revision + count as i64;
        sql!(query, "UPDATE revision SET value = $1", ids.end).execute(&mut *self.sql).await?;
        Ok(ids)
    }
}

pub fn lacks_grants(database: impl std::fmt::Display) -> Error {
    Error::Internal(format!(
        "cannot prepare {database}: permission denied. Its user needs `GRANT CREATE ON DATABASE name \
         TO user` and `GRANT CREATE ON SCHEMA public TO user`"
    ))
}

/// Lets one PostgreSQL transaction pause this long between statements, or for ever with zero.
async fn allow_pauses(sql: &mut Transaction<'static, Any>, longest: Duration) -> Result<()> {
    let set = "SELECT set_config('idle_in_transaction_session_timeout', $1, true)";
    sql!(query, set, longest.as_millis().to_string()).execute(&mut **sql).await?;
    Ok(())
}

/// A column in which 0 stands for none.
fn unless_zero(value: i64) -> Option<i64> {
    (value != 0).then_some(value)
}

/// Numbers are safe to write into a query's text.
fn id_list(ids: &[BatchId]) -> String {
    ids.iter().map(BatchId::to_string).collect::<Vec<_>>().join(", ")
}

/// `($1, $2), ($3, $4)` for two rows of two values.
fn placeholder_rows(rows: usize, width: usize) -> String {
    let row = |row: usize| format!("({})", placeholders(row * width, width));
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}

fn placeholders(before: usize, count: usize) -> String {
    (before + 1..=before + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// A query with its values bound.
macro_rules! sql {
    ($kind:ident, $text:expr $(, $value:expr)* $(,)?) => { sqlx::$kind($text)$(.bind($value))* };
}
use sql;
