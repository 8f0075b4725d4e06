//! Bots, their versions and their files.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{Any, Executor, FromRow, Row};
use utoipa::ToSchema;

use super::{Store, sql};
use crate::error::{Error, Result};
use crate::ids::{AccountId, BatchId, BotId, LadderId, VersionId, VersionNumber};

/// Where a version stands on its ladder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    pub rank: u32,
    pub elo: f64,
    #[schema(value_type = Vec<f64>)]
    pub elo_ci: [f64; 2],
    pub games: u64,
}

/// A version's line of a leaderboard. A mark has no rank, and an unrated bot no interval either.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Placing {
    pub rank: Option<u32>,
    pub elo: f64,
    pub elo_ci: Option<[f64; 2]>,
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
    /// Of the file that plays.
    pub sha256: String,
    /// Empty unless the arena built that file.
    source_sha256: String,
    pub submitted: i64,
    #[sqlx(try_from = "String")]
    pub state: VersionState,
    pub complaint: String,
    /// Batches up to this id say nothing of its CPU time.
    pub timed_after: BatchId,
    /// A [`Standing`] as JSON, or empty.
    last_standing: String,
    /// A [`Placing`] as JSON, or empty.
    final_placing: String,
    pub bot_id: BotId,
    pub name: String,
    pub game: String,
    pub ladder: LadderId,
    pub account_id: AccountId,
    pub owner: String,
}

impl Version {
    /// Holds the place of a removed version at a table where the others' results stand.
    pub const REMOVED_ID: VersionId = VersionId(0);

    pub fn label(&self) -> String {
        match self.id {
            Version::REMOVED_ID => "a removed bot".to_owned(),
            _ if self.is_mark() => self.name.clone(),
            _ => format!("{}/{}", self.owner, self.name),
        }
    }

    /// Whether it is a built-in that plays in a contest.
    pub fn is_mark(&self) -> bool {
        self.account_id == AccountId::MARKS
    }

    /// Of the file that its owner sent.
    pub fn sent_sha256(&self) -> &str {
        if self.source_sha256.is_empty() { &self.sha256 } else { &self.source_sha256 }
    }

    /// Where it stands for good, once its contest has ended.
    pub fn final_placing(&self) -> Option<Placing> {
        serde_json::from_str(&self.final_placing).ok()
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
            "v.id, v.number, v.file_name, v.sha256, v.source_sha256, v.submitted, v.state, v.complaint,
                v.timed_after, v.last_standing, v.final_placing, v.bot_id,
                b.name, b.game, b.ladder, b.account_id, a.name AS owner
            FROM versions v JOIN bots b ON b.id = v.bot_id JOIN accounts a ON a.id = b.account_id ",
            $rest
        )
    };
}

/// It changes whenever a version of one ladder is added, removed, withdrawn or reinstated.
#[derive(Clone, Copy, PartialEq, Eq, FromRow)]
pub struct VersionsStamp {
    total: i64,
    newest: VersionId,
    timed_after: BatchId,
    active: i64,
}

impl Store {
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

    /// Those who are on a ladder, oldest first.
    pub async fn active_versions(&self, ladder: &LadderId) -> Result<Vec<Version>> {
        active_versions(&self.pool, ladder).await
    }

    /// The latest versions that have been withdrawn, from any ladder.
    pub async fn withdrawn_versions(&self) -> Result<Vec<Version>> {
        let select = select_versions!(
            "WHERE v.state = 'withdrawn' AND v.number = (SELECT MAX(number) FROM versions WHERE bot_id = b.id) ORDER BY b.id"
        );
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?)
    }

    pub async fn versions_stamp(&self, ladder: &LadderId) -> Result<VersionsStamp> {
        let select = "SELECT COUNT(*) AS total, COALESCE(MAX(v.id), 0) AS newest,
            COALESCE(MAX(timed_after), 0) AS timed_after,
            COUNT(CASE WHEN state = 'active' THEN 1 END) AS active
            FROM versions v JOIN bots b ON b.id = v.bot_id WHERE b.ladder = $1";
        Ok(sql!(query_as, select, ladder).fetch_one(&self.pool).await?)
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

pub(super) async fn active_versions(
    from: impl Executor<'_, Database = Any>,
    ladder: &LadderId,
) -> Result<Vec<Version>> {
    let select = select_versions!("WHERE b.ladder = $1 AND v.state = 'active' ORDER BY v.id");
    Ok(sql!(query_as, select, ladder).fetch_all(from).await?)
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
