//! Entering an admitted file as a new bot, or as a new version of one.

use std::time::Duration;

use sutda_rules::{Conditions, quantity};
use sutda_sandbox::sha256;

use super::bots::latest_versions;
use super::{
    Account, Contest, Policy, Standing, Store, Version, Write, allow_pauses, contests, entrants,
    settings, sql,
};
use crate::error::{Error, ExistingBot, Result};
use crate::ids::{AccountId, BotId, LadderId, VersionNumber, WaitingId};
use crate::{names, rfc3339};

/// An older version goes, with its games. That is what bounds the games table.
const KEPT_VERSIONS: i64 = 10;
const MAX_NAMED_BOTS: usize = 3;
/// To PostgreSQL, the time that a file takes to reach it looks like silence.
const SLOWEST_BYTES_A_SECOND: u64 = 500_000;

/// A file that has been admitted.
pub struct Submission<'a> {
    pub account: &'a Account,
    pub ladder: &'a LadderId,
    /// What it was admitted under.
    pub conditions: &'a Conditions,
    pub name: &'a str,
    pub file_name: &'a str,
    pub sha256: &'a str,
    pub bytes: &'a [u8],
    /// What the arena built `bytes` from, if it did.
    pub source: Option<&'a [u8]>,
    /// That source's row, which goes as the version is stored.
    pub waiting: Option<WaitingId>,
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
        let contest = write.check_taken(&policy, new.ladder, new.account, new.received).await?;
        if contest
            .as_ref()
            .is_some_and(|contest| contest.conditions.game != new.conditions.game.name)
        {
            return Err(Error::Conflict("the contest has just changed its game".to_owned()));
        }
        let max_bots = contest.and_then(|contest| contest.max_bots);
        if let Some(id) = new.waiting
            && !write.forget_waiting(id).await?
        {
            return Err(Error::Conflict("it was removed while it was being built".to_owned()));
        }
        let longest_file = new.bytes.len().max(new.source.map_or(0, <[u8]>::len));
        self.allow_for_file(&mut write, longest_file).await?;
        let mut bots = latest_versions(&mut *write.sql, new.account.id).await?;
        bots.retain(|bot| bot.ladder == *new.ladder);
        let outcome = match called(&bots, new.name) {
            Some(latest) => latest.followed_by(&new)?,
            None => write.add_bot(&new, &bots, max_bots.unwrap_or(policy.max_bots)).await?,
        };
        if outcome.is_new {
            write.add_version(&new, &outcome).await?;
            write.check_storage(&policy).await?;
        }
        write.commit().await.map(|()| outcome)
    }

    pub(super) async fn allow_for_file(&self, write: &mut Write, bytes: usize) -> Result<()> {
        if self.is_postgres() {
            let seconds = 5 + bytes as u64 / SLOWEST_BYTES_A_SECOND;
            allow_pauses(&mut write.sql, Duration::from_secs(seconds)).await?;
        }
        Ok(())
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
        if new.waiting.is_some() && new.received < self.submitted {
            return Err(Error::Conflict(
                "a later version was stored while it waited to be built".to_owned(),
            ));
        }
        let sent = new.source.map_or_else(|| new.sha256.to_owned(), sha256);
        let is_same_file = self.sent_sha256() == sent && self.file_name == new.file_name;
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
    /// Fails unless the ladder takes what this account sent at that time, which joins the account to an
    /// open contest. Returns the ladder's contest, if it has one.
    pub(super) async fn check_taken(
        &mut self,
        policy: &Policy,
        ladder: &LadderId,
        sender: &Account,
        received: i64,
    ) -> Result<Option<Contest>> {
        let Some(name) = ladder.contest() else {
            return policy.check_deadline(received).map(|()| None);
        };
        let contest = contests::named(&mut *self.sql, name).await?;
        let entrant = entrants::entrant(&mut *self.sql, &contest, sender.id).await?;
        if entrant.is_none() && contest.join_code.is_some() && !sender.is_organiser() {
            return Err(Contest::not_joined());
        }
        contest.check_open(entrant.as_ref(), received)?;
        self.join(&contest, sender.id).await.map(|()| Some(contest))
    }

    async fn add_bot(
        &mut self,
        new: &Submission<'_>,
        others: &[Version],
        max_bots: u32,
    ) -> Result<SubmitOutcome> {
        let name = names::for_new("a bot's name", new.name)?;
        if others.len() >= max_bots as usize {
            let most = quantity::counted(max_bots.into(), "bot");
            let place = new.ladder.contest().unwrap_or("each game");
            let own = Vec::from_iter(others.iter().take(MAX_NAMED_BOTS).map(|bot| &*bot.name));
            let more = if others.len() > own.len() { " or another" } else { "" };
            return Err(Error::Forbidden(format!(
                "an account may have {most} in {place}; submit a new version of {}{more}, or remove one on its page",
                own.join(" or ")
            )));
        }
        let bot = BotId(self.revision);
        self.insert_bot(bot, new.account.id, new.ladder, &new.conditions.game.name, &name).await?;
        Ok(SubmitOutcome { bot, name, version: VersionNumber::FIRST, is_new: true })
    }

    pub(super) async fn insert_bot(
        &mut self,
        bot: BotId,
        owner: AccountId,
        ladder: &LadderId,
        game: &str,
        name: &str,
    ) -> Result<()> {
        let insert =
            "INSERT INTO bots (id, account_id, ladder, game, name) VALUES ($1, $2, $3, $4, $5)";
        sql!(query, insert, bot, owner, ladder, game, name).execute(&mut *self.sql).await?;
        Ok(())
    }

    pub(super) async fn add_file(&mut self, sha256: &str, bytes: &[u8]) -> Result<()> {
        let insert = "INSERT INTO files VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(query, insert, sha256, bytes.len() as i64, bytes).execute(&mut *self.sql).await?;
        Ok(())
    }

    async fn add_version(&mut self, new: &Submission<'_>, outcome: &SubmitOutcome) -> Result<()> {
        let SubmitOutcome { bot, version: number, .. } = *outcome;
        self.add_file(new.sha256, new.bytes).await?;
        let source_sha256 = new.source.map(sha256).unwrap_or_default();
        if let Some(source) = new.source {
            self.add_file(&source_sha256, source).await?;
        }
        let standing = (new.standing_of)(bot, number.back(1));
        let standing = standing.as_ref().map(serde_json::to_string).transpose()?;
        let replace = "UPDATE versions SET state = 'replaced', last_standing = $1
            WHERE bot_id = $2 AND state = 'active'";
        sql!(query, replace, standing.unwrap_or_default(), bot).execute(&mut *self.sql).await?;
        let insert = "INSERT INTO versions (id, bot_id, number, file_name, sha256, source_sha256, submitted, state, voids)
            VALUES ($1, $2, $3, $4, $5, $6, $7, 'active', 0)";
        sql!(query, insert, self.revision, bot, number, new.file_name, new.sha256, source_sha256)
            .bind(new.received)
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
