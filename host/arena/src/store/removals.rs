//! Removing versions, bots and accounts. What a frozen final needs of them stays.

use super::{Store, Version, Write, sql};
use crate::error::{Error, Result};
use crate::ids::{AccountId, BotId, LadderId, VersionNumber};

impl Store {
    /// Its games go too, except where two others remain at the table.
    pub async fn remove_bot(&self, bot: &Version) -> Result<()> {
        let mut write = self.write().await?;
        write.check_not_ended(&bot.ladder, ", with all its bots").await?;
        if bot.is_mark() {
            return Err(Error::Conflict(format!(
                "{} is a mark; take it out of `marks` in its contest's file",
                bot.name
            )));
        }
        write.remove_bots(&[bot.bot_id]).await?;
        write.commit().await
    }

    /// With all its bots but those in frozen finals, which stay without its name. Returns how many
    /// those are.
    pub async fn remove_account(&self, account: AccountId) -> Result<i64> {
        let mut write = self.write().await?;
        let select = "SELECT id FROM bots WHERE account_id = $1
            AND ladder NOT IN (SELECT '@' || name FROM contests WHERE ended <> 0)";
        let bots = sql!(query_scalar, select, account).fetch_all(&mut *write.sql).await?;
        write.remove_bots(&bots).await?;
        let count = "SELECT COUNT(*) FROM bots WHERE account_id = $1";
        let kept = sql!(query_scalar, count, account).fetch_one(&mut *write.sql).await?;
        // No name's key has a capital letter, so nobody can find the emptied account or clash with it.
        let statements: &[&'static str] = match kept {
            0 => &["DELETE FROM accounts WHERE id = $1"],
            _ => &[
                "UPDATE accounts SET name = 'a removed account', lower_name = 'REMOVED ' || id,
                    name_key = 'REMOVED', password_hash = '', role = 'entrant' WHERE id = $1",
                "DELETE FROM waiting_sources WHERE account_id = $1",
                "DELETE FROM tokens WHERE account_id = $1",
                "DELETE FROM failed_builds WHERE account_id = $1",
                "DELETE FROM entrants WHERE account_id = $1
                    AND contest IN (SELECT name FROM contests WHERE ended = 0)",
            ],
        };
        for statement in statements {
            sql!(query, *statement, account).execute(&mut *write.sql).await?;
        }
        write.commit().await.map(|()| kept)
    }
}

impl Write {
    pub(super) async fn bots_on(
        &mut self,
        ladder: &LadderId,
        owner: AccountId,
    ) -> Result<Vec<BotId>> {
        let select = "SELECT id FROM bots WHERE ladder = $1 AND account_id = $2";
        Ok(sql!(query_scalar, select, ladder, owner).fetch_all(&mut *self.sql).await?)
    }

    pub(super) async fn remove_bots(&mut self, bots: &[BotId]) -> Result<()> {
        for &bot in bots {
            self.forget(bot, VersionNumber::MAX).await?;
            sql!(query, "DELETE FROM bots WHERE id = $1", bot).execute(&mut *self.sql).await?;
        }
        Ok(())
    }

    /// Removes a bot's versions up to a number, and the batches and files that nobody else needs.
    pub(super) async fn forget(&mut self, bot: BotId, up_to: VersionNumber) -> Result<()> {
        let batches = "DELETE FROM batches WHERE id IN (SELECT m.batch_id FROM members m
                JOIN versions v ON v.id = m.version_id WHERE v.bot_id = $1 AND v.number <= $2)
            AND (state <> 'done' OR (SELECT COUNT(*) FROM members WHERE batch_id = batches.id) <= 2)";
        for statement in [batches, "DELETE FROM versions WHERE bot_id = $1 AND number <= $2"] {
            sql!(query, statement, bot, up_to).execute(&mut *self.sql).await?;
        }
        self.remove_unused_files().await
    }

    pub(super) async fn remove_unused_files(&mut self) -> Result<()> {
        let files = "DELETE FROM files WHERE sha256 NOT IN (SELECT sha256 FROM versions)
            AND sha256 NOT IN (SELECT source_sha256 FROM versions)
            AND sha256 NOT IN (SELECT sha256 FROM contest_games)";
        sql!(query, files).execute(&mut *self.sql).await?;
        Ok(())
    }
}
