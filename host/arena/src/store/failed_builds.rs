//! Submissions whose source did not build, for the organiser to see who is stuck.

use sutda_rules::text;

use super::{Store, Write, sql};
use crate::error::Result;
use crate::ids::{AccountId, LadderId};

/// For each account, over all ladders.
const KEPT: i64 = 10;
const MAX_MESSAGE_BYTES: usize = 2000;
const MAX_LISTED: i64 = 100;

#[derive(sqlx::FromRow)]
pub struct FailedBuild {
    pub account_id: AccountId,
    pub owner: String,
    pub ladder: LadderId,
    pub bot_name: String,
    pub file_name: String,
    /// In Unix time.
    pub received: i64,
    pub messages: String,
}

macro_rules! select_failed_builds {
    ($condition:literal) => {
        concat!(
            "SELECT f.account_id, a.name AS owner, f.ladder, f.bot_name, f.file_name, f.received, f.messages
            FROM failed_builds f JOIN accounts a ON a.id = f.account_id WHERE ",
            $condition,
            " ORDER BY f.id DESC LIMIT $1"
        )
    };
}

impl Write {
    pub(super) async fn add_failed_build(&mut self, build: &FailedBuild) -> Result<()> {
        let FailedBuild { account_id, ladder, bot_name, file_name, received, .. } = build;
        let messages = text::indented(&text::shortened(&build.messages, MAX_MESSAGE_BYTES), "");
        let insert = "INSERT INTO failed_builds VALUES ($1, $2, $3, $4, $5, $6, $7)";
        sql!(query, insert, self.revision, account_id, ladder, bot_name, file_name, received)
            .bind(messages)
            .execute(&mut *self.sql)
            .await?;
        let prune = "DELETE FROM failed_builds WHERE account_id = $1 AND id NOT IN
            (SELECT id FROM failed_builds WHERE account_id = $1 ORDER BY id DESC LIMIT $2)";
        sql!(query, prune, account_id, KEPT).execute(&mut *self.sql).await?;
        Ok(())
    }
}

impl Store {
    /// The latest of one contest's ladder, or else of the games' own ladders. Newest first.
    pub async fn failed_builds(&self, contest: Option<&LadderId>) -> Result<Vec<FailedBuild>> {
        let select = match contest {
            Some(ladder) => {
                sql!(query_as, select_failed_builds!("f.ladder = $2"), MAX_LISTED, ladder)
            }
            None => sql!(query_as, select_failed_builds!("f.ladder NOT LIKE '@%'"), MAX_LISTED),
        };
        Ok(select.fetch_all(&self.pool).await?)
    }
}
