//! Entering an admitted file as a new bot, or as a new version of one.

use std::time::Duration;

use sutda_rules::quantity;

use super::bots::latest_versions;
use super::{Policy, Standing, Store, Version, Write, allow_pauses, settings, sql};
use crate::error::{Error, ExistingBot, Result};
use crate::ids::{AccountId, BotId, VersionNumber};
use crate::{names, rfc3339};

/// An older version goes, with its games. That is what bounds the games table.
const KEPT_VERSIONS: i64 = 10;
/// To PostgreSQL, the time that a file takes to reach it looks like silence.
const SLOWEST_BYTES_A_SECOND: u64 = 500_000;

/// A file that has been admitted.
pub struct Submission<'a> {
    pub account: AccountId,
    pub game: &'a str,
    pub name: &'a str,
    pub file_name: &'a str,
    pub sha256: &'a str,
    pub bytes: &'a [u8],
    /// When its last byte arrived, in Unix time. The deadline goes by this.
    pub received: i64,
    /// The only version that it may replace, if its sender cares.
    pub replaces: Option<VersionNumber>,
    /// Where a bot's version stands now, by the bot's id and the version's number.
    pub standing_of: &'a (dyn Fn(BotId, VersionNumber) -> Option<Standing> + Sync),
}

/// The bot and version that a submission was stored as.
pub struct SubmitOutcome {
    pub bot: BotId,
    /// The bot's stored name, which the submission may have spelt differently.
    pub name: String,
    pub version: VersionNumber,
    /// False if that version was there already.
    pub is_new: bool,
}

impl Policy {
    pub fn check_deadline(&self, time: i64) -> Result<()> {
        match self.deadline.filter(|&deadline| deadline <= time) {
            Some(deadline) => {
                Err(Error::Forbidden(format!("the deadline passed at {}", rfc3339(deadline))))
            }
            None => Ok(()),
        }
    }
}

impl Store {
    pub async fn submit(&self, new: Submission<'_>) -> Result<SubmitOutcome> {
        let mut write = self.write().await?;
        let policy: Policy = settings::read(&mut *write.sql, "policy").await?;
        policy.check_deadline(new.received)?;
        if self.is_postgres() {
            let seconds = 5 + new.bytes.len() as u64 / SLOWEST_BYTES_A_SECOND;
            allow_pauses(&mut write.sql, Duration::from_secs(seconds)).await?;
        }
        let mut bots = latest_versions(&mut *write.sql, new.account).await?;
        bots.retain(|bot| bot.game == new.game);
        let outcome = match called(&bots, new.name) {
            Some(latest) => latest.followed_by(&new)?,
            None => write.add_bot(&new, bots.len(), &policy).await?,
        };
        if outcome.is_new {
            write.add_version(&new, &outcome).await?;
            write.check_storage(&policy).await?;
        }
        write.commit().await.map(|()| outcome)
    }
}

/// The exact spelling goes first, because an early release let in names that look alike.
fn called<'a>(bots: &'a [Version], name: &str) -> Option<&'a Version> {
    let key = names::key(name);
    let exact = bots.iter().find(|bot| bot.name == name);
    exact.or_else(|| bots.iter().find(|bot| names::key(&bot.name) == key))
}

impl Version {
    fn followed_by(&self, new: &Submission) -> Result<SubmitOutcome> {
        let is_same_file = self.sha256 == new.sha256 && self.file_name == new.file_name;
        let is_repeat = new.replaces.is_some() && is_same_file && self.is_active();
        let name = self.name.clone();
        if !is_repeat && new.replaces.is_some_and(|expected| expected != self.number) {
            return Err(Error::WouldReplace(ExistingBot {
                id: self.bot_id,
                name,
                version: self.number,
            }));
        }
        let version = if is_repeat { self.number } else { self.number.next() };
        Ok(SubmitOutcome { bot: self.bot_id, name, version, is_new: !is_repeat })
    }
}

impl Write {
    async fn add_bot(
        &mut self,
        new: &Submission<'_>,
        bots: usize,
        policy: &Policy,
    ) -> Result<SubmitOutcome> {
        let name = names::for_new("a bot's name", new.name)?;
        if bots >= policy.max_bots as usize {
            let most = quantity::counted(policy.max_bots.into(), "bot");
            return Err(Error::Forbidden(format!(
                "an account may have {most} in each game; submit a new version of one, or remove one"
            )));
        }
        let bot = BotId(self.revision);
        let insert = "INSERT INTO bots VALUES ($1, $2, $3, $4)";
        sql!(query, insert, bot, new.account, new.game, &name).execute(&mut *self.sql).await?;
        Ok(SubmitOutcome { bot, name, version: VersionNumber::FIRST, is_new: true })
    }

    async fn add_version(&mut self, new: &Submission<'_>, outcome: &SubmitOutcome) -> Result<()> {
        let SubmitOutcome { bot, version: number, .. } = *outcome;
        let insert = "INSERT INTO files VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(query, insert, new.sha256, new.bytes.len() as i64, new.bytes)
            .execute(&mut *self.sql)
            .await?;
        let standing = (new.standing_of)(bot, number.back(1));
        let standing = standing.as_ref().map(serde_json::to_string).transpose()?;
        let replace = "UPDATE versions SET state = 'replaced', last_standing = $1
            WHERE bot_id = $2 AND state = 'active'";
        sql!(query, replace, standing.unwrap_or_default(), bot).execute(&mut *self.sql).await?;
        let insert = "INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, 'active', 0, '', 0, '')";
        sql!(query, insert, self.revision, bot, number, new.file_name, new.sha256, new.received)
            .execute(&mut *self.sql)
            .await?;
        self.forget(bot, number.back(KEPT_VERSIONS)).await
    }

    async fn check_storage(&mut self, policy: &Policy) -> Result<()> {
        let total = "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM files";
        let stored: i64 = sql!(query_scalar, total).fetch_one(&mut *self.sql).await?;
        if stored as u64 > policy.max_bytes {
            return Err(Error::Full(
                "this arena has no room for more bots; remove one, or tell its operator",
            ));
        }
        Ok(())
    }
}
