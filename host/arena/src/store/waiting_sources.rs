//! Submissions that have yet to be built.

use std::sync::Arc;
use std::time::Duration;

use super::{Account, FailedBuild, Policy, Store, Write, settings, sql};
use crate::builds::SentFile;
use crate::error::{Error, Result};
use crate::ids::{AccountId, LadderId, VersionNumber, WaitingId};

/// For each account. A final waits for them, so this bounds how long one entrant can hold it up.
const MAX_WAITING: i64 = 3;
const ANY_VERSION: VersionNumber = VersionNumber(-1);

pub struct WaitingSource {
    pub account: Account,
    pub ladder: LadderId,
    pub bot_name: String,
    pub replaces: Option<VersionNumber>,
    /// In Unix time.
    pub received: i64,
    pub file: SentFile,
}

#[derive(sqlx::FromRow)]
struct WaitingRow {
    waiting_id: WaitingId,
    #[sqlx(flatten)]
    account: Account,
    ladder: LadderId,
    bot_name: String,
    replaces: VersionNumber,
    received: i64,
    file_name: String,
    bytes: Vec<u8>,
}

impl Store {
    pub async fn add_waiting(&self, source: &WaitingSource) -> Result<WaitingId> {
        let WaitingSource { account, ladder, bot_name, replaces, received, file } = source;
        let mut write = self.write().await?;
        let policy: Policy = settings::read(&mut *write.sql, "policy").await?;
        write.check_taken(&policy, ladder, account, *received).await?;
        if write.count_waiting(account.id).await? >= MAX_WAITING {
            let wait = Duration::from_secs(9);
            return Err(Error::TooMany {
                what: "submissions of yours are waiting to be built",
                wait,
            });
        }
        self.allow_for_file(&mut write, file.bytes.len()).await?;
        let id = WaitingId(write.revision);
        let insert = "INSERT INTO waiting_sources VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        sql!(
            query,
            insert,
            id,
            account.id,
            ladder,
            bot_name,
            replaces.unwrap_or(ANY_VERSION),
            received
        )
        .bind(&file.name)
        .bind(file.bytes.as_slice())
        .execute(&mut *write.sql)
        .await?;
        write.commit().await.map(|()| id)
    }

    /// Oldest first.
    pub async fn waiting_sources(&self) -> Result<Vec<(WaitingId, WaitingSource)>> {
        let select = "SELECT w.id AS waiting_id, a.id, a.name, a.password_hash, a.role,
                w.ladder, w.bot_name, w.replaces, w.received, w.file_name, w.bytes
            FROM waiting_sources w JOIN accounts a ON a.id = w.account_id ORDER BY w.received, w.id";
        let source = |row: WaitingRow| {
            let WaitingRow { waiting_id, account, ladder, bot_name, received, .. } = row;
            let file = SentFile { name: row.file_name, bytes: Arc::new(row.bytes) };
            let replaces = Some(row.replaces).filter(|&version| version != ANY_VERSION);
            (waiting_id, WaitingSource { account, ladder, bot_name, replaces, received, file })
        };
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?.into_iter().map(source).collect())
    }

    /// Ends the wait of a source that was not entered, with a `failure` for the organiser if it has one.
    pub async fn end_waiting(&self, id: WaitingId, failure: Option<&FailedBuild>) -> Result<()> {
        let mut write = self.write().await?;
        if write.forget_waiting(id).await?
            && let Some(failure) = failure
        {
            write.add_failed_build(failure).await?;
        }
        write.commit().await
    }
}

impl Write {
    /// False if it has gone, as it does with its entrant, its account or its contest.
    pub(super) async fn forget_waiting(&mut self, id: WaitingId) -> Result<bool> {
        let delete = sql!(query, "DELETE FROM waiting_sources WHERE id = $1", id);
        Ok(delete.execute(&mut *self.sql).await?.rows_affected() > 0)
    }

    async fn count_waiting(&mut self, account: AccountId) -> Result<i64> {
        let count = "SELECT COUNT(*) FROM waiting_sources WHERE account_id = $1";
        Ok(sql!(query_scalar, count, account).fetch_one(&mut *self.sql).await?)
    }
}
