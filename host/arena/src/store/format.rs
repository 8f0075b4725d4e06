//! Which version of the tables a database has, and moving it to a later one.

use std::time::Duration;

use sqlx::error::DatabaseError;
use sqlx::migrate::MigrateError;
use sqlx::{AnyConnection, Connection};

use super::{Database, Store, lacks_grants};
use crate::error::{Error, Mismatch, Result};

/// A connection of ours that has just been closed takes a moment to go.
const IDLE_CHECKS: u32 = 10;
const IDLE_CHECK_PAUSE: Duration = Duration::from_millis(100);

/// The arena format of this release, which is the number of its last migration.
pub fn latest_format() -> i64 {
    sqlx::migrate!().iter().map(|migration| migration.version).max().unwrap_or(0)
}

impl Store {
    /// Connects, and brings the tables up to `format`.
    pub async fn open_at(database: &Database, format: i64) -> Result<Store> {
        database.create()?;
        let store = Store::connect(database).await?;
        sqlx::migrate!().run_to(format, &store.pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(format) => Error::Internal(format!(
                "{database} has arena format {format}, which is later than this sutda-host; upgrade to open it"
            )),
            other if other.to_string().contains("permission denied") => lacks_grants(database),
            other => Error::Internal(format!("cannot prepare {database}: {other}")),
        })?;
        Ok(store)
    }

    /// It fails if the database holds no arena.
    pub async fn format(&self) -> Result<i64> {
        let select = "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations";
        Ok(sqlx::query_scalar(select).fetch_one(&self.pool).await?)
    }

    /// Fails unless the tables are exactly this release's. A worker asks, since it never migrates.
    pub async fn check_format(&self) -> Result<()> {
        let found = self.format().await?;
        let ours = latest_format();
        if found == ours { Ok(()) } else { Err(Mismatch::Format { found, ours }.into()) }
    }
}

impl Database {
    /// `None` if it holds no arena. It changes nothing.
    pub(crate) async fn format(&self) -> Result<Option<i64>> {
        if self.is_missing_file() {
            return Ok(None);
        }
        let store = Store::connect(self).await?;
        let format = store.format().await;
        store.close().await;
        match format {
            Err(Error::Database(sqlx::Error::Database(error))) if is_missing_table(&*error) => {
                Ok(None)
            }
            other => Ok(Some(other?).filter(|&format| format > 0)),
        }
    }

    /// Call it before migrating from `format`, with every [`Store`] of this process closed.
    pub(crate) async fn check_unused(&self, format: i64) -> Result<()> {
        if !self.is_in_use().await? {
            return Ok(());
        }
        Err(Error::Conflict(format!(
            "{self} has arena format {format} and is in use, so nothing was changed. Migrating it \
             would break an earlier release's server: restart that with this release first"
        )))
    }

    async fn is_in_use(&self) -> Result<bool> {
        for _ in 0..IDLE_CHECKS {
            let mut connection = AnyConnection::connect(&self.url()?).await?;
            let is_alone = self.is_alone(&mut connection).await;
            connection.close().await?;
            if is_alone? {
                return Ok(false);
            }
            tokio::time::sleep(IDLE_CHECK_PAUSE).await;
        }
        Ok(true)
    }

    async fn is_alone(&self, connection: &mut AnyConnection) -> Result<bool> {
        if self.sqlite_file().is_none() {
            // The type of another role's session is hidden.
            let others = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()
                AND usesysid IS NOT NULL AND pid <> pg_backend_pid()
                AND COALESCE(backend_type, 'client backend') = 'client backend'";
            return Ok(sqlx::query_scalar::<_, i64>(others).fetch_one(connection).await? == 0);
        }
        // Every open connection to a file with a log holds a shared lock, which this cannot pass.
        let lock =
            "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT";
        match sqlx::raw_sql(lock).execute(connection).await.map_err(Error::from) {
            Err(error) if error.is_outage() => Ok(false),
            other => other.map(|_| true),
        }
    }
}

/// SQLite has no code of its own for this.
fn is_missing_table(error: &dyn DatabaseError) -> bool {
    const UNDEFINED_TABLE: &str = "42P01";
    error.code().as_deref() == Some(UNDEFINED_TABLE) || error.message().starts_with("no such table")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_sqlite_file_is_in_use_for_as_long_as_a_store_has_it_open() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(folder.path());
        let store = Store::open_at(&database, 1).await.unwrap();
        assert!(database.is_in_use().await.unwrap());
        store.close().await;
        assert!(!database.is_in_use().await.unwrap());
    }
}
