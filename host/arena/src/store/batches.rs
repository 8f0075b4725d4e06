//! Batches of games, from being planned to being done. None is ever given up.

use std::time::Duration;

use sqlx::AssertSqlSafe;
use sutda_league::stats;
use sutda_rules::{Conditions, GameResult, Seed, StoredConditions, StoredGame, StoredPlayer, text};

use super::bots::by_place;
use super::{Store, Version, id_list, placeholder_rows, sql};
use crate::error::{Error, Result};
use crate::ids::{BatchId, VersionId};

const MAX_ERROR_BYTES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum BatchState {
    /// It is queued or being played.
    Waiting,
    Done,
    /// Only an early release gave a batch up.
    Failed,
}

impl TryFrom<String> for BatchState {
    type Error = Error;

    fn try_from(stored: String) -> Result<BatchState> {
        match stored.as_str() {
            "waiting" => Ok(BatchState::Waiting),
            "done" => Ok(BatchState::Done),
            "failed" => Ok(BatchState::Failed),
            _ => Err(Error::Internal(format!("a batch has the unknown state {stored:?}"))),
        }
    }
}

/// Games among the same versions, with the seats rotating.
#[derive(Clone)]
pub struct Batch {
    pub id: BatchId,
    pub conditions: StoredConditions,
    /// Never shown: each game's own seed comes from it, one way.
    seed: Seed,
    pub size: u64,
    pub members: Vec<Version>,
    pub is_open: bool,
    /// See [`Store::defer`].
    pub was_deferred: bool,
}

impl Batch {
    pub fn is_wanted(&self) -> bool {
        self.is_open && self.members.iter().all(Version::is_active)
    }

    /// The member in `seat` in game `number`.
    pub fn member_at(members: usize, number: u64, seat: usize) -> usize {
        (seat + number as usize) % members
    }

    /// Anything that is kept by member, in the seat order of game `number`.
    pub fn seated<T>(by_member: &[T], number: u64) -> impl Iterator<Item = &T> {
        (0..by_member.len())
            .map(move |seat| &by_member[Batch::member_at(by_member.len(), number, seat)])
    }

    /// All that is kept of game `number`. `conditions` are the batch's own, opened.
    pub fn stored_game(
        &self,
        conditions: &Conditions,
        number: u64,
        result: GameResult,
    ) -> StoredGame {
        let player = |version: &Version| StoredPlayer {
            name: version.label(),
            sha256: version.sha256.clone(),
            params: Default::default(),
        };
        StoredGame {
            conditions: conditions.clone(),
            seed: self.seed_of(number),
            players: Batch::seated(&self.members, number).map(player).collect(),
            result,
        }
    }

    pub fn seed_of(&self, number: u64) -> Seed {
        self.seed.for_game(number / stats::games_per_deal(self.members.len()), &number.to_string())
    }
}

pub struct NewBatch {
    pub members: Vec<VersionId>,
    pub size: u64,
}

/// A batch that is waiting or being played.
#[derive(Clone)]
pub struct OpenBatch {
    pub id: BatchId,
    pub board: String,
    pub members: Vec<VersionId>,
    pub size: u64,
    /// How often it has been begun.
    pub attempts: u32,
    /// How often a worker has reported an error in it.
    pub failures: u32,
    /// The version that got it deferred, and the time that it had taken by then.
    pub deferred_for: Option<(VersionId, Duration)>,
}

#[derive(Clone)]
pub struct DoneBatch {
    pub id: BatchId,
    pub size: u64,
    /// Each version, or [`Version::REMOVED_ID`], with the CPU time that it took.
    pub members: Vec<(VersionId, Duration)>,
}

#[derive(sqlx::FromRow)]
pub struct FailingBatch {
    pub id: BatchId,
    pub failures: i64,
    pub first_failed_on: String,
    pub last_error: String,
}

fn select_done(condition: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT b.id, b.size, b.seats, m.place_bit, m.version_id, m.micros
        FROM batches b JOIN members m ON m.batch_id = b.id
        WHERE {condition} AND b.size > 0 AND b.state NOT IN ('waiting', 'failed') ORDER BY b.id, m.place_bit"
    ))
}

#[derive(sqlx::FromRow)]
struct BatchRow {
    conditions: String,
    seed: String,
    size: i64,
    #[sqlx(try_from = "String")]
    state: BatchState,
    seats: i64,
    millis: i64,
}

/// One member of an open batch.
#[derive(sqlx::FromRow)]
struct OpenRow {
    id: BatchId,
    board: String,
    size: i64,
    attempts: i64,
    failures: i64,
    version_id: VersionId,
    micros: i64,
}

/// One member of a finished batch.
#[derive(sqlx::FromRow)]
struct DoneRow {
    id: BatchId,
    size: i64,
    seats: i64,
    place_bit: i64,
    version_id: VersionId,
    micros: i64,
}

fn done_batches(rows: &[DoneRow]) -> Vec<DoneBatch> {
    let member =
        |row: &DoneRow| (row.place_bit, (row.version_id, Duration::from_micros(row.micros as u64)));
    let batch = |rows: &[DoneRow]| DoneBatch {
        id: rows[0].id,
        size: rows[0].size as u64,
        members: by_place(rows.iter().map(member), rows[0].seats as usize),
    };
    rows.chunk_by(|a, b| a.id == b.id).map(batch).collect()
}

impl Store {
    /// All in one write. `new` must not be empty.
    pub async fn add_batches(
        &self,
        board: &str,
        conditions: &StoredConditions,
        new: &[NewBatch],
    ) -> Result<Vec<OpenBatch>> {
        let conditions = serde_json::to_string(conditions)?;
        let insert = |into: &str, rows, width| {
            let text = format!("INSERT INTO {into} VALUES {}", placeholder_rows(rows, width));
            sqlx::query(AssertSqlSafe(text)).persistent(false)
        };
        let columns = "batches (id, board, conditions, seed, size, attempts, state, millis, seats)";
        let mut batches = insert(columns, new.len(), 9);
        let seats = new.iter().map(|batch| batch.members.len()).sum();
        let mut members = insert("members (batch_id, place_bit, version_id)", seats, 3);

        let mut write = self.write().await?;
        let mut added = Vec::new();
        let ids = write.new_ids(new.len()).await?.map(BatchId);
        for (id, NewBatch { members: versions, size }) in ids.zip(new) {
            let seed = sutda_league::random_seed().to_string();
            batches = batches.bind(id).bind(board).bind(&conditions).bind(seed);
            batches = batches.bind(*size as i64).bind(0i64).bind("waiting").bind(0i64);
            batches = batches.bind(versions.len() as i64);
            for (place, version) in versions.iter().enumerate() {
                members = members.bind(id).bind(1i64 << place).bind(version);
            }
            added.push(OpenBatch {
                id,
                board: board.to_owned(),
                members: versions.clone(),
                size: *size,
                attempts: 0,
                failures: 0,
                deferred_for: None,
            });
        }
        batches.execute(&mut *write.sql).await?;
        members.execute(&mut *write.sql).await?;
        write.commit().await.map(|()| added)
    }

    pub async fn batch(&self, id: BatchId) -> Result<Batch> {
        let no_such_game = || Error::NotFound("there is no such game".to_owned());
        let select =
            "SELECT conditions, seed, size, state, seats, millis FROM batches WHERE id = $1";
        let row = sql!(query_as, select, id).fetch_optional(&self.pool).await?;
        let row: BatchRow = row.ok_or_else(no_such_game)?;
        let members = self.members_of(id, row.seats as usize).await?;
        if members.is_empty() {
            return Err(no_such_game());
        }
        Ok(Batch {
            id,
            conditions: serde_json::from_str(&row.conditions)?,
            seed: Seed::new(row.seed),
            size: row.size as u64,
            members,
            is_open: row.state == BatchState::Waiting,
            was_deferred: row.millis > 0,
        })
    }

    /// Ends, with no games, each waiting batch that was planned for another engine than its game's own
    /// ladder has now. It is planned anew, so that an upgrade cannot split a final between two engines.
    /// A contest's is planned anew on the contest's engine, or on what this release still has of that.
    pub async fn end_batches_of_other_engines(&self, ladders: &[StoredConditions]) -> Result<()> {
        let mut write = self.write().await?;
        let select = "SELECT DISTINCT conditions FROM batches WHERE state = 'waiting'";
        let planned: Vec<String> = sql!(query_scalar, select).fetch_all(&mut *write.sql).await?;
        for json in planned {
            let is_outdated = serde_json::from_str(&json).is_ok_and(|old: StoredConditions| {
                ladders.iter().any(|now| now.game == old.game && now.engine != old.engine)
            });
            if is_outdated {
                let end = "UPDATE batches SET state = 'done', size = 0 WHERE state = 'waiting' AND conditions = $1";
                sql!(query, end, json).execute(&mut *write.sql).await?;
            }
        }
        write.commit().await
    }

    /// It takes no revision, since it changes no plan and no rating.
    pub async fn count_attempt(&self, batch: BatchId) -> Result<()> {
        let _turn = self.writers.lock().await;
        let count =
            "UPDATE batches SET attempts = attempts + 1 WHERE id = $1 AND state = 'waiting'";
        sql!(query, count, batch).execute(&self.pool).await?;
        Ok(())
    }

    /// Notes that `version` made a batch too slow to be a trial. It is played again from its start,
    /// on the same deals, when a thread for slow batches is free.
    pub async fn defer(&self, batch: BatchId, version: VersionId, time: Duration) -> Result<()> {
        let millis = time.as_millis().max(1) as i64;
        let mut write = self.write().await?;
        let defer =
            "UPDATE batches SET millis = $1, attempts = 0 WHERE id = $2 AND state = 'waiting'";
        if sql!(query, defer, millis, batch).execute(&mut *write.sql).await?.rows_affected() > 0 {
            let book = "UPDATE members SET micros = $1 WHERE batch_id = $2 AND version_id = $3";
            sql!(query, book, millis * 1000, batch, version).execute(&mut *write.sql).await?;
        }
        write.commit().await
    }

    /// Notes that `machine` could not play the batch. True if it was the first machine to fail there.
    pub async fn note_failure(&self, batch: BatchId, machine: &str, error: &str) -> Result<bool> {
        let mut write = self.write().await?;
        let update = "UPDATE batches SET failures = failures + 1, last_error = $1,
            first_failed_on = CASE WHEN failures = 0 THEN $2 ELSE first_failed_on END WHERE id = $3";
        let error = text::one_line(text::cut(error, MAX_ERROR_BYTES));
        sql!(query, update, &*error, machine, batch).execute(&mut *write.sql).await?;
        let select = "SELECT id FROM batches WHERE id = $1 AND first_failed_on = $2";
        let first = sql!(query, select, batch, machine).fetch_optional(&mut *write.sql).await?;
        write.commit().await.map(|()| first.is_some())
    }

    /// Of any board, oldest first.
    pub async fn open_batches(&self) -> Result<Vec<OpenBatch>> {
        let select = "SELECT b.id, b.board, b.size, b.attempts, b.failures, m.version_id, m.micros
            FROM batches b JOIN members m ON m.batch_id = b.id
            WHERE b.state = 'waiting' ORDER BY b.id, m.place_bit";
        let rows: Vec<OpenRow> = sql!(query_as, select).fetch_all(&self.pool).await?;
        let batch = |rows: &[OpenRow]| {
            let OpenRow { id, ref board, size, attempts, failures, .. } = rows[0];
            let culprit = rows.iter().find(|row| row.micros > 0);
            OpenBatch {
                id,
                board: board.clone(),
                members: rows.iter().map(|row| row.version_id).collect(),
                size: size as u64,
                attempts: attempts as u32,
                failures: failures as u32,
                deferred_for: culprit
                    .map(|row| (row.version_id, Duration::from_micros(row.micros as u64))),
            }
        };
        Ok(rows.chunk_by(|a, b| a.id == b.id).map(batch).collect())
    }

    pub async fn failing_batches(&self) -> Result<Vec<FailingBatch>> {
        let select = "SELECT id, failures, first_failed_on, last_error FROM batches
            WHERE state = 'waiting' AND failures > 0 ORDER BY id";
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?)
    }

    pub async fn all_batches(&self) -> Result<Vec<(BatchId, String)>> {
        Ok(sql!(query_as, "SELECT id, board FROM batches WHERE state = 'done' ORDER BY id")
            .fetch_all(&self.pool)
            .await?)
    }

    /// Those that have games, and a member that is still active.
    pub async fn done_batches_of(&self, board: &str) -> Result<Vec<DoneBatch>> {
        let select = select_done(
            "b.board = $1 AND EXISTS (SELECT 1 FROM members o JOIN versions v ON v.id = o.version_id
                WHERE o.batch_id = b.id AND v.state = 'active')"
        );
        Ok(done_batches(&sql!(query_as, select, board).fetch_all(&self.pool).await?))
    }

    /// Those of `ids` that have ended with games. `ids` must not be empty.
    pub async fn done_batches_among(&self, ids: &[BatchId]) -> Result<Vec<DoneBatch>> {
        let select = sqlx::query_as(select_done(&format!("b.id IN ({})", id_list(ids))));
        Ok(done_batches(&select.persistent(false).fetch_all(&self.pool).await?))
    }
}
