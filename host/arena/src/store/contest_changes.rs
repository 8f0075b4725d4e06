//! Making, changing, freezing and removing a contest.

use sutda_contest::ContestFile;
use sutda_rules::{Catalogue, StoredConditions, quantity};
use sutda_sandbox::{EngineParts, built_in, sha256};

use super::bots::{active_versions, latest_versions};
use super::{Contest, Phase, Placing, Policy, Store, Version, Write, contests, sql};
use crate::error::{Error, Result};
use crate::ids::{AccountId, BotId, LadderId, VersionId};
use crate::{credentials, names, unix_now};

const MAX_CONTESTS: i64 = 1000;

impl Store {
    pub async fn add_contest(
        &self,
        name: &str,
        file: &ContestFile,
        parts: &EngineParts,
    ) -> Result<Contest> {
        let name = names::for_new_contest(name)?;
        let mut write = self.write().await?;
        let count: i64 =
            sql!(query_scalar, "SELECT COUNT(*) FROM contests").fetch_one(&mut *write.sql).await?;
        if count >= MAX_CONTESTS {
            return Err(Error::Full("this arena has all the contests that it can hold"));
        }
        let insert = "INSERT INTO contests VALUES ($1, $2, '', '', '', '', 0, 0, 0, 0, 0, '', 0) ON CONFLICT DO NOTHING";
        let added = sql!(query, insert, &name, write.revision).execute(&mut *write.sql).await?;
        if added.rows_affected() == 0 {
            return Err(Error::Conflict(format!("there is already a contest called {name}")));
        }
        self.add_plugin_in(&mut write, &file.game).await?;
        write.set_conditions(&name, &file.conditions(parts.latest(&file.game)).stored()).await?;
        // No name's key has a capital letter, so nobody can find this account or clash with it.
        let marks = "INSERT INTO accounts VALUES ($1, 'built in', 'MARKS', '', 'MARKS', 'entrant') ON CONFLICT DO NOTHING";
        sql!(query, marks, AccountId::MARKS).execute(&mut *write.sql).await?;
        let blank = contests::named(&mut *write.sql, &name).await?;
        let contest = write.arrange(&blank, file).await?;
        write.commit().await.map(|()| contest)
    }

    /// Puts another file in place of the contest's. Its conditions can change only while it has no
    /// entry, but for another version of its plug-in game, with which the ladder starts afresh.
    pub async fn change_contest(
        &self,
        name: &str,
        file: &ContestFile,
        parts: &EngineParts,
    ) -> Result<Contest> {
        let mut write = self.write().await?;
        let contest = write.changeable(name).await?;
        let wanted = file.conditions(parts.latest(&file.game)).stored();
        let earlier = contest.conditions.clone();
        // A game of the release may have gained a setting since.
        let earlier = earlier.open(Catalogue::built_in()).map_or(earlier, |it| it.stored());
        let on_its_engine = StoredConditions { engine: earlier.engine.clone(), ..wanted.clone() };
        let mended =
            StoredConditions { game_sha256: wanted.game_sha256.clone(), ..earlier.clone() };
        let ladder = contest.ladder();
        if on_its_engine != mended {
            if write.count_entries(&ladder).await? > 0 {
                return Err(Error::Conflict(format!(
                    "{} has entries, so its game, terms, settings and limits cannot change; make another contest",
                    contest.name
                )));
            }
            let marks = write.bots_on(&ladder, AccountId::MARKS).await?;
            write.remove_bots(&marks).await?;
            self.add_plugin_in(&mut write, &file.game).await?;
            let forget = "DELETE FROM contest_games WHERE contest = $1";
            sql!(query, forget, &contest.name).execute(&mut *write.sql).await?;
            write.set_conditions(&contest.name, &wanted).await?;
            write.remove_unused_files().await?;
        } else if mended != earlier {
            self.add_plugin_in(&mut write, &file.game).await?;
            write.set_conditions(&contest.name, &mended).await?;
            write.end_waiting_batches(&ladder).await?;
        }
        let contest = write.arrange(&contest, file).await?;
        write.commit().await.map(|()| contest)
    }

    /// Those who have joined stay.
    pub async fn renew_join_code(&self, name: &str) -> Result<Contest> {
        let mut write = self.write().await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        if contest.join_code.is_none() {
            return Err(Error::Conflict(format!(
                "{} is open to all, and so has no code",
                contest.name
            )));
        }
        let code = credentials::new_join_code();
        let update = "UPDATE contests SET join_code = $1 WHERE name = $2";
        sql!(query, update, &code, &contest.name).execute(&mut *write.sql).await?;
        write.commit().await.map(|()| Contest { join_code: Some(code), ..contest })
    }

    /// With its marks and games, and only if `may_have_entries` with entrants' bots.
    pub async fn remove_contest(&self, name: &str, may_have_entries: bool) -> Result<()> {
        let mut write = self.write().await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        let (name, ladder) = (&contest.name, contest.ladder());
        let entries = write.count_entries(&ladder).await?;
        if entries > 0 && !may_have_entries {
            return Err(Error::Conflict(format!(
                "{name} has {}, which would be lost. Only `admin contest remove {name} --with-entries` removes it",
                quantity::counted(entries as u64, "bot")
            )));
        }
        let select = "SELECT id FROM bots WHERE ladder = $1";
        let bots: Vec<BotId> =
            sql!(query_scalar, select, &ladder).fetch_all(&mut *write.sql).await?;
        write.remove_bots(&bots).await?;
        for delete in [
            "DELETE FROM failed_builds WHERE ladder = $1",
            "DELETE FROM waiting_sources WHERE ladder = $1",
        ] {
            sql!(query, delete, &ladder).execute(&mut *write.sql).await?;
        }
        sql!(query, "DELETE FROM contests WHERE name = $1", name).execute(&mut *write.sql).await?;
        write.remove_unused_files().await?;
        write.commit().await
    }

    /// Puts a bot that was withdrawn back into its contest's frozen final, which then plays the bot's
    /// missing games and is frozen anew.
    pub async fn reopen_final_for(&self, bot: &Version) -> Result<()> {
        let mut write = self.write().await?;
        let thaw = "UPDATE contests SET ended = 0 WHERE name = $1";
        sql!(query, thaw, bot.ladder.contest().unwrap_or_default())
            .execute(&mut *write.sql)
            .await?;
        let unplace = "UPDATE versions SET final_placing = '' WHERE bot_id IN (SELECT id FROM bots WHERE ladder = $1)";
        sql!(query, unplace, &bot.ladder).execute(&mut *write.sql).await?;
        write.reinstate(bot).await?;
        write.commit().await
    }

    /// Ends the contest with these placings of its active versions, oldest first. It does nothing, and
    /// returns false, if the field or the time has changed since they were worked out.
    pub async fn freeze(&self, name: &str, placings: &[(VersionId, Placing)]) -> Result<bool> {
        let mut write = self.write().await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        let ladder = contest.ladder();
        let field = active_versions(&mut *write.sql, &ladder).await?;
        let is_same_field = field.iter().map(|it| it.id).eq(placings.iter().map(|(id, _)| *id));
        if contest.phase() != Phase::Final || !is_same_field {
            return Ok(false);
        }
        for (version, placing) in placings {
            let update = "UPDATE versions SET final_placing = $1 WHERE id = $2";
            sql!(query, update, serde_json::to_string(placing)?, version)
                .execute(&mut *write.sql)
                .await?;
        }
        write.end_waiting_batches(&ladder).await?;
        let update = "UPDATE contests SET ended = $1 WHERE name = $2";
        sql!(query, update, unix_now(), &contest.name).execute(&mut *write.sql).await?;
        write.commit().await.map(|()| true)
    }
}

impl Write {
    /// The contest, unless its final has begun.
    pub(super) async fn changeable(&mut self, name: &str) -> Result<Contest> {
        let contest = contests::named(&mut *self.sql, name).await?;
        if contest.phase() >= Phase::Final {
            return Err(Error::Conflict(format!(
                "the final of {} has begun, so its entries and its times can no longer change",
                contest.name
            )));
        }
        Ok(contest)
    }

    pub(super) async fn check_not_ended(&mut self, ladder: &LadderId, cure: &str) -> Result<()> {
        let Some(name) = ladder.contest() else { return Ok(()) };
        match contests::named(&mut *self.sql, name).await?.phase() {
            Phase::Ended => {
                Err(Error::Conflict(format!("{name} has ended, and its final is frozen{cure}")))
            }
            _ => Ok(()),
        }
    }

    /// A batch that is left over from an earlier board could still withdraw a bot.
    async fn end_waiting_batches(&mut self, ladder: &LadderId) -> Result<()> {
        let end = "UPDATE batches SET state = 'done', size = 0 WHERE state = 'waiting' AND id IN
            (SELECT m.batch_id FROM members m JOIN versions v ON v.id = m.version_id
                JOIN bots b ON b.id = v.bot_id WHERE b.ladder = $1)";
        sql!(query, end, ladder).execute(&mut *self.sql).await?;
        Ok(())
    }

    async fn count_entries(&mut self, ladder: &LadderId) -> Result<i64> {
        let count = "SELECT (SELECT COUNT(*) FROM bots WHERE ladder = $1 AND account_id <> $2)
            + (SELECT COUNT(*) FROM waiting_sources WHERE ladder = $1)";
        Ok(sql!(query_scalar, count, ladder, AccountId::MARKS).fetch_one(&mut *self.sql).await?)
    }

    /// Stores all that the file says but its conditions.
    async fn arrange(&mut self, contest: &Contest, file: &ContestFile) -> Result<Contest> {
        let arranged = &file.arrangements;
        let code = || contest.join_code.clone().unwrap_or_else(credentials::new_join_code);
        let update = "UPDATE contests SET file = $1, title = $2, description = $3, opens = $4, deadline = $5,
            final_games = $6, max_bots = $7, budget_millis = $8, join_code = $9 WHERE name = $10";
        sql!(query, update, file.portable_text(), arranged.title.as_ref().unwrap_or(&contest.name))
            .bind(&arranged.description)
            .bind(arranged.opens.unwrap_or(0))
            .bind(arranged.deadline.unwrap_or(0))
            .bind(i64::from(arranged.final_games.unwrap_or(Policy::default().final_games)))
            .bind(i64::from(arranged.max_bots.unwrap_or(0)))
            .bind(file.limits.cpu_budget.map_or(0, |budget| budget.as_millis() as i64))
            .bind(if arranged.needs_code == Some(true) { code() } else { String::new() })
            .bind(&contest.name)
            .execute(&mut *self.sql)
            .await?;
        self.set_marks(&contest.ladder(), file).await?;
        contests::named(&mut *self.sql, &contest.name).await
    }

    /// A mark's file is stored like an entrant's, so that no upgrade changes how it plays.
    async fn set_marks(&mut self, ladder: &LadderId, file: &ContestFile) -> Result<()> {
        let wanted = &file.arrangements.marks;
        let mut present = latest_versions(&mut *self.sql, AccountId::MARKS).await?;
        present.retain(|mark| mark.ladder == *ladder);
        let is_outdated = |mark: &Version| {
            file.game.plugin.is_some()
                && built_in(&file.game, &mark.name)
                    .is_none_or(|now| sha256(now.bytes) != mark.sha256)
        };
        let (present, unwanted): (Vec<_>, Vec<_>) =
            present.into_iter().partition(|mark| wanted.contains(&mark.name) && !is_outdated(mark));
        self.remove_bots(&Vec::from_iter(unwanted.iter().map(|mark| mark.bot_id))).await?;

        let is_new = |name: &&String| present.iter().all(|mark| mark.name != **name);
        let new: Vec<_> = wanted.iter().filter(is_new).collect();
        for (id, name) in self.new_ids(new.len()).await?.zip(new) {
            let mark = built_in(&file.game, name).expect("the file has been checked");
            let hash = sha256(mark.bytes);
            self.add_file(&hash, mark.bytes).await?;
            self.insert_bot(BotId(id), AccountId::MARKS, ladder, &file.game.name, name).await?;
            let insert = "INSERT INTO versions (id, bot_id, number, file_name, sha256, submitted, state, voids)
                VALUES ($1, $1, 1, $2, $3, $4, 'active', 0)";
            sql!(query, insert, id, mark.file_name, hash, unix_now())
                .execute(&mut *self.sql)
                .await?;
        }
        Ok(())
    }
}
