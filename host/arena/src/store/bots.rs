//! Bots, their versions and their files.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{Any, Executor, FromRow, Row};
use utoipa::ToSchema;

use super::{Store, Write, sql};
use crate::error::{Error, Result};
use crate::ids::{AccountId, BatchId, BotId, VersionId, VersionNumber};

/// Where a version stands on its ladder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    pub rank: u32,
    pub elo: f64,
    #[schema(value_type = Vec<f64>)]
    pub elo_ci: [f64; 2],
    pub games: u64,
}

/// Whether a version is on its ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VersionState {
    /// It plays ladder games.
    Active,
    /// A newer version took its place. The blank for a removed version has this state too.
    #[default]
    Replaced,
    /// It was taken off the ladder for being too slow.
    Withdrawn,
}

impl TryFrom<String> for VersionState {
    type Error = Error;

    fn try_from(stored: String) -> Result<VersionState> {
        match stored.as_str() {
            "active" => Ok(VersionState::Active),
            "replaced" => Ok(VersionState::Replaced),
            "withdrawn" => Ok(VersionState::Withdrawn),
            _ => Err(Error::Internal(format!("a version has the unknown state {stored:?}"))),
        }
    }
}

/// One version of a bot, with what is known of the bot.
#[derive(Clone, Debug, Default, sqlx::FromRow)]
pub struct Version {
    pub id: VersionId,
    pub number: VersionNumber,
    pub file_name: String,
    pub sha256: String,
    pub submitted: i64,
    #[sqlx(try_from = "String")]
    pub state: VersionState,
    pub complaint: String,
    /// Batches up to this id say nothing of its CPU time.
    pub timed_after: BatchId,
    /// A [`Standing`] as JSON, or empty.
    last_standing: String,
    pub bot_id: BotId,
    pub name: String,
    pub game: String,
    pub account_id: AccountId,
    pub owner: String,
}

impl Version {
    /// Holds the place of a removed version at a table where the others' results stand.
    pub const REMOVED_ID: VersionId = VersionId(0);

    pub fn label(&self) -> String {
        match self.id {
            Version::REMOVED_ID => "a removed bot".to_owned(),
            _ => format!("{}/{}", self.owner, self.name),
        }
    }

    pub fn is_active(&self) -> bool {
        self.state == VersionState::Active
    }

    pub fn is_withdrawn(&self) -> bool {
        self.state == VersionState::Withdrawn
    }

    /// Where it stood when it was replaced, if it was rated by then.
    pub fn last_standing(&self) -> Option<Standing> {
        serde_json::from_str(&self.last_standing).ok()
    }
}

macro_rules! select_versions {
    ($(also $column:literal,)? $rest:literal) => {
        concat!(
            "SELECT ",
            $($column, ", ",)?
            "v.id, v.number, v.file_name, v.sha256, v.submitted, v.state, v.complaint,
                v.timed_after, v.last_standing, v.bot_id, b.name, b.game, b.account_id, a.name AS owner
            FROM versions v JOIN bots b ON b.id = v.bot_id JOIN accounts a ON a.id = b.account_id ",
            $rest
        )
    };
}

/// It changes whenever a version is added, removed, withdrawn or reinstated.
#[derive(Clone, Copy, PartialEq, Eq, FromRow)]
pub struct VersionsStamp {
    total: i64,
    newest: VersionId,
    timed_after: BatchId,
    active: i64,
}

impl Store {
    /// Its games go too, except where two others remain at the table.
    pub async fn remove_bot(&self, bot: BotId) -> Result<()> {
        let mut write = self.write().await?;
        write.remove_bot(bot).await?;
        write.commit().await
    }

    /// With all its bots.
    pub async fn remove_account(&self, account: AccountId) -> Result<()> {
        let mut write = self.write().await?;
        let select = "SELECT id FROM bots WHERE account_id = $1";
        let bots: Vec<BotId> =
            sql!(query_scalar, select, account).fetch_all(&mut *write.sql).await?;
        for bot in bots {
            write.remove_bot(bot).await?;
        }
        sql!(query, "DELETE FROM accounts WHERE id = $1", account).execute(&mut *write.sql).await?;
        write.commit().await
    }

    pub async fn file(&self, sha256: &str) -> Result<Vec<u8>> {
        let bytes = sql!(query_scalar, "SELECT bytes FROM files WHERE sha256 = $1", sha256)
            .fetch_optional(&self.pool)
            .await?;
        bytes.ok_or_else(|| Error::NotFound("that bot has been removed".to_owned()))
    }

    /// Newest first, and never none.
    pub async fn versions_of(&self, bot: BotId) -> Result<Vec<Version>> {
        let select = select_versions!("WHERE b.id = $1 ORDER BY v.number DESC");
        let versions = sql!(query_as, select, bot).fetch_all(&self.pool).await?;
        if versions.is_empty() {
            Err(Error::NotFound(format!("there is no bot {bot}")))
        } else {
            Ok(versions)
        }
    }

    /// Those who are on a game's ladder, oldest first.
    pub async fn active_versions(&self, game: &str) -> Result<Vec<Version>> {
        let select = select_versions!("WHERE b.game = $1 AND v.state = 'active' ORDER BY v.id");
        Ok(sql!(query_as, select, game).fetch_all(&self.pool).await?)
    }

    /// The latest versions that have been withdrawn, in any game.
    pub async fn withdrawn_versions(&self) -> Result<Vec<Version>> {
        let select = select_versions!(
            "WHERE v.state = 'withdrawn' AND v.number = (SELECT MAX(number) FROM versions WHERE bot_id = b.id) ORDER BY b.id"
        );
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?)
    }

    pub async fn versions_stamp(&self) -> Result<VersionsStamp> {
        let select = "SELECT COUNT(*) AS total, COALESCE(MAX(id), 0) AS newest,
            COALESCE(MAX(timed_after), 0) AS timed_after,
            COUNT(CASE WHEN state = 'active' THEN 1 END) AS active FROM versions";
        Ok(sql!(query_as, select).fetch_one(&self.pool).await?)
    }

    /// The latest version of each of an account's bots.
    pub async fn bots_of(&self, account: AccountId) -> Result<Vec<Version>> {
        latest_versions(&self.pool, account).await
    }

    /// By batch: the members of each batch that `version` has played in.
    pub async fn tables_of(&self, version: VersionId) -> Result<HashMap<BatchId, Vec<Version>>> {
        let select = select_versions!(
            also "m.place_bit, m.batch_id, t.seats",
            "JOIN members m ON m.version_id = v.id JOIN batches t ON t.id = m.batch_id
            WHERE t.id IN (SELECT batch_id FROM members WHERE version_id = $1)"
        );
        let mut tables = HashMap::<BatchId, (i64, Vec<_>)>::new();
        for row in sql!(query, select, version).fetch_all(&self.pool).await? {
            let (seats, members) = tables.entry(row.try_get("batch_id")?).or_default();
            *seats = row.try_get("seats")?;
            members.push((row.try_get("place_bit")?, Version::from_row(&row)?));
        }
        let placed = |(batch, (seats, members))| (batch, by_place(members, seats as usize));
        Ok(tables.into_iter().map(placed).collect())
    }

    /// In the order of the batch's first game, with a blank for each that has been removed.
    pub(super) async fn members_of(&self, batch: BatchId, seats: usize) -> Result<Vec<Version>> {
        let select = select_versions!(
            also "m.place_bit",
            "JOIN members m ON m.version_id = v.id WHERE m.batch_id = $1"
        );
        let rows = sql!(query, select, batch).fetch_all(&self.pool).await?;
        let member = |row: &AnyRow| Ok((row.try_get("place_bit")?, Version::from_row(row)?));
        Ok(by_place(rows.iter().map(member).collect::<Result<Vec<_>>>()?, seats))
    }
}

/// The latest version of each of an account's bots, oldest bot first.
pub(super) async fn latest_versions(
    from: impl Executor<'_, Database = Any>,
    account: AccountId,
) -> Result<Vec<Version>> {
    let select = select_versions!(
        "WHERE a.id = $1 AND v.number = (SELECT MAX(number) FROM versions WHERE bot_id = b.id) ORDER BY b.id"
    );
    Ok(sql!(query_as, select, account).fetch_all(from).await?)
}

/// Puts each member at the place that its bit names, and leaves the default in any other.
pub(super) fn by_place<Member: Default>(
    members: impl IntoIterator<Item = (i64, Member)>,
    seats: usize,
) -> Vec<Member> {
    let mut table = Vec::new();
    for (place_bit, member) in members {
        let place = place_bit.trailing_zeros() as usize;
        table.resize_with(table.len().max(seats).max(place + 1), Member::default);
        table[place] = member;
    }
    table
}

impl Write {
    async fn remove_bot(&mut self, bot: BotId) -> Result<()> {
        self.forget(bot, VersionNumber::MAX).await?;
        sql!(query, "DELETE FROM bots WHERE id = $1", bot).execute(&mut *self.sql).await?;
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
        sql!(query, "DELETE FROM files WHERE sha256 NOT IN (SELECT sha256 FROM versions)")
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
