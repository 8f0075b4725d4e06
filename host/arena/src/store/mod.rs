//! All of the arena's SQL, written once for both SQLite and PostgreSQL.

mod accounts;
mod batches;
mod bots;
mod copy;
mod database;
mod settings;

use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;
use sqlx::{Any, AnyPool, Transaction};

pub use accounts::{Account, TokenKind};
pub use batches::{Batch, BatchState, BatchSummary, GameResult, NewBatch, StoredGame};
pub use bots::{Submission, Version};
pub use database::Database;
pub use settings::Policy;

use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
    is_postgres: bool,
}

/// A transaction that no other writer overlaps.
struct Write {
    sql: Transaction<'static, Any>,
    /// Never given out before, so it serves as an id.
    revision: i64,
}

impl Store {
    /// Connects, and brings the tables up to this release.
    pub async fn open(database: &Database) -> Result<Store> {
        database.create()?;
        let store = Store::connect(database).await?;
        sqlx::migrate!().run(&store.pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(format) => Error::Internal(format!(
                "{database} has arena format {format}, which is later than this sutda-host; upgrade to open it"
            )),
            other => Error::Internal(format!("cannot prepare {database}: {other}")),
        })?;
        Ok(store)
    }

    /// Connects and changes nothing.
    pub async fn connect(database: &Database) -> Result<Store> {
        sqlx::any::install_default_drivers();
        let is_postgres = database.postgres_url().is_some();
        let options =
            AnyPoolOptions::new().max_connections(8).acquire_timeout(Duration::from_secs(10));
        let options = options.after_connect(move |connection, _| {
            Box::pin(async move {
                if !is_postgres {
                    let pragmas = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; \
                                   PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216";
                    sqlx::raw_sql(pragmas).execute(connection).await?;
                }
                Ok(())
            })
        });
        let pool = options.connect(&database.url()?).await.map_err(|error| {
            let why = match error {
                sqlx::Error::PoolTimedOut => "nothing answers there".to_owned(),
                other => other.to_string(),
            };
            Error::Internal(format!("cannot open {database}: {why}"))
        })?;
        Ok(Store { pool, is_postgres })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// It changes with every write.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT value FROM revision").fetch_one(&self.pool).await?)
    }

    async fn write(&self) -> Result<Write> {
        let mut sql = self.pool.begin().await?;
        sqlx::query("UPDATE revision SET value = value + 1").execute(&mut *sql).await?;
        let revision =
            sqlx::query_scalar("SELECT value FROM revision").fetch_one(&mut *sql).await?;
        Ok(Write { sql, revision })
    }
}

impl Write {
    async fn commit(self) -> Result<()> {
        Ok(self.sql.commit().await?)
    }
}

/// A query with its values bound.
macro_rules! sql {
    ($kind:ident, $text:expr $(, $value:expr)* $(,)?) => { sqlx::$kind($text)$(.bind($value))* };
}
use sql;
