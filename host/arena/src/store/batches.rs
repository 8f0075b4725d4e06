//! Batches of games, and their results.

use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use sutda_league::{Conditions, VOIDS_TO_WITHDRAW, stats};
use sutda_rules::{Fault, Seed, Void};

use super::{Store, Version, sql};
use crate::error::{Error, Result};

/// A batch that has been begun this often without an end is given up.
const MOST_ATTEMPTS: i64 = 3;

/// Games among the same versions, with the seats rotating.
#[derive(Clone)]
pub struct Batch {
    pub id: i64,
    pub conditions: Conditions,
    /// Never shown: each game's own seed comes from it, one way.
    seed: Seed,
    pub size: u64,
    pub members: Vec<Version>,
}

impl Batch {
    /// The member in `seat` in game `number`.
    pub fn member_at(members: usize, number: u64, seat: usize) -> usize {
        (seat + number as usize) % members
    }

    /// Anything that is kept by member, in the seat order of game `number`.
    pub fn seated<T>(by_member: &[T], number: u64) -> impl Iterator<Item = &T> {
        (0..by_member.len())
            .map(move |seat| &by_member[Batch::member_at(by_member.len(), number, seat)])
    }

    pub fn seed_of(&self, number: u64) -> Seed {
        self.seed.for_game(number / stats::games_per_deal(self.members.len()), &number.to_string())
    }
}

pub struct NewBatch {
    pub members: Vec<i64>,
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchState {
    Waiting,
    Begun,
    Done,
    Failed,
}

/// What scheduling needs to know of a batch.
#[derive(Clone, Debug)]
pub struct BatchSummary {
    pub id: i64,
    pub state: BatchState,
    pub size: u64,
    pub millis: u64,
    pub members: Vec<i64>,
}

/// By seat. A void game has no scores.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameResult {
    pub scores: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<(usize, Fault)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub void: Option<Void>,
}

pub struct StoredGame {
    pub batch: i64,
    pub number: u64,
    pub result: GameResult,
}

fn stored(rows: Vec<(i64, i64, String)>) -> Result<Vec<StoredGame>> {
    let game = |(batch, number, json): (i64, i64, String)| {
        Ok(StoredGame { batch, number: number as u64, result: serde_json::from_str(&json)? })
    };
    rows.into_iter().map(game).collect()
}

impl Store {
    pub async fn add_batch(
        &self,
        board: &str,
        conditions: &Conditions,
        new: &NewBatch,
    ) -> Result<i64> {
        let mut write = self.write().await?;
        let (id, seed) = (write.revision, sutda_league::random_seed());
        let insert = "INSERT INTO batches VALUES ($1, $2, $3, $4, $5, 0, 'waiting', 0)";
        sql!(
            query,
            insert,
            id,
            board,
            serde_json::to_string(conditions)?,
            seed.as_str(),
            new.size as i64
        )
        .execute(&mut *write.sql)
        .await?;
        for (place, version) in new.members.iter().enumerate() {
            sql!(query, "INSERT INTO members VALUES ($1, $2, $3)", id, 1i64 << place, version)
                .execute(&mut *write.sql)
                .await?;
        }
        write.commit().await.map(|()| id)
    }

    pub async fn batch(&self, id: i64) -> Result<Batch> {
        let members = self.members_of(id).await?;
        let select = "SELECT conditions, seed, size FROM batches WHERE id = $1";
        let row: Option<(String, String, i64)> =
            sql!(query_as, select, id).fetch_optional(&self.pool).await?;
        let row = row.filter(|_| !members.is_empty());
        let (conditions, seed, size) =
            row.ok_or_else(|| Error::NotFound("there is no such game".to_owned()))?;
        Ok(Batch {
            id,
            conditions: serde_json::from_str(&conditions)?,
            seed: Seed::new(seed),
            size: size as u64,
            members,
        })
    }

    /// Counts an attempt. False if the batch needs none, or has had too many and is now given up.
    pub async fn begin_batch(&self, id: i64) -> Result<bool> {
        let mut write = self.write().await?;
        let give_up = "UPDATE batches SET state = 'failed' WHERE id = $1 AND state = 'waiting' AND attempts >= $2";
        if sql!(query, give_up, id, MOST_ATTEMPTS).execute(&mut *write.sql).await?.rows_affected()
            > 0
        {
            tracing::error!(batch = id, "gave up a batch after {MOST_ATTEMPTS} attempts");
        }
        let count =
            "UPDATE batches SET attempts = attempts + 1 WHERE id = $1 AND state = 'waiting'";
        let begun = sql!(query, count, id).execute(&mut *write.sql).await?.rows_affected() > 0;
        write.commit().await.map(|()| begun)
    }

    /// Stores the batch's first games, and ends it there. Only the first to finish a batch is heard.
    pub async fn finish_batch(
        &self,
        batch: &Batch,
        results: &[GameResult],
        millis: u64,
    ) -> Result<()> {
        let mut write = self.write().await?;
        let end = "UPDATE batches SET state = 'done', size = $1, millis = $2 WHERE id = $3 AND state = 'waiting'";
        let ended = sql!(query, end, results.len() as i64, millis as i64, batch.id)
            .execute(&mut *write.sql)
            .await?;
        if ended.rows_affected() == 0 || results.is_empty() {
            return write.commit().await;
        }
        let member = |number, seat| Batch::member_at(batch.members.len(), number, seat);
        let row = |(number, result): (u64, &GameResult)| {
            let seats = result
                .faults
                .iter()
                .map(|(seat, _)| *seat)
                .chain(result.void.iter().map(|void| void.seat));
            let faulted: u64 = seats.map(|seat| 1 << member(number, seat)).sum();
            format!("({}, {number}, ${}, {faulted})", batch.id, number + 1)
        };
        // Only numbers are written into the text, which saves a round trip for each game.
        let rows: Vec<_> = (0..).zip(results).map(row).collect();
        let mut insert =
            sqlx::query(AssertSqlSafe(format!("INSERT INTO games VALUES {}", rows.join(", "))))
                .persistent(false);
        for result in results {
            insert = insert.bind(serde_json::to_string(result)?);
        }
        insert.execute(&mut *write.sql).await?;

        for (number, void) in
            (0..).zip(results).filter_map(|(number, result)| Some((number, result.void.as_ref()?)))
        {
            let blame = "UPDATE versions SET voids = voids + 1,
                state = CASE WHEN voids + 1 >= $1 AND state = 'active' THEN 'withdrawn' ELSE state END WHERE id = $2";
            let culprit = batch.members[member(number, void.seat)].id;
            sql!(query, blame, VOIDS_TO_WITHDRAW as i64, culprit).execute(&mut *write.sql).await?;
        }
        write.commit().await
    }

    /// Of any board, oldest first.
    pub async fn waiting_batches(&self) -> Result<Vec<i64>> {
        Ok(sql!(query_scalar, "SELECT id FROM batches WHERE state = 'waiting' ORDER BY id")
            .fetch_all(&self.pool)
            .await?)
    }

    pub async fn all_batches(&self) -> Result<Vec<(i64, String)>> {
        Ok(sql!(query_as, "SELECT id, board FROM batches WHERE state = 'done' ORDER BY id")
            .fetch_all(&self.pool)
            .await?)
    }

    /// Those in which every member is still active.
    pub async fn batches_of(&self, board: &str) -> Result<Vec<BatchSummary>> {
        let select = "SELECT b.id, b.state, b.attempts, b.size, b.millis, m.version_id
            FROM batches b JOIN members m ON m.batch_id = b.id
            WHERE b.board = $1 AND NOT EXISTS (SELECT 1 FROM members o JOIN versions v ON v.id = o.version_id
                WHERE o.batch_id = b.id AND v.state <> 'active')
            ORDER BY b.id, m.place_bit";
        let rows: Vec<(i64, String, i64, i64, i64, i64)> =
            sql!(query_as, select, board).fetch_all(&self.pool).await?;
        let summary = |rows: &[(i64, String, i64, i64, i64, i64)]| {
            let (id, ref state, attempts, size, millis, _) = rows[0];
            let state = match (state.as_str(), attempts) {
                ("waiting", 0) => BatchState::Waiting,
                ("waiting", _) => BatchState::Begun,
                ("done", _) => BatchState::Done,
                _ => BatchState::Failed,
            };
            BatchSummary {
                id,
                state,
                size: size as u64,
                millis: millis as u64,
                members: rows.iter().map(|row| row.5).collect(),
            }
        };
        Ok(rows.chunk_by(|a, b| a.0 == b.0).map(summary).collect())
    }

    pub async fn games_in(&self, batch: i64) -> Result<Vec<StoredGame>> {
        let select =
            "SELECT batch_id, number, result FROM games WHERE batch_id = $1 ORDER BY number";
        stored(sql!(query_as, select, batch).fetch_all(&self.pool).await?)
    }

    /// A version's latest games, or only those that it faulted in or made void.
    pub async fn games_of(
        &self,
        version: i64,
        only_faults: bool,
        most: i64,
    ) -> Result<Vec<StoredGame>> {
        let select = "SELECT g.batch_id, g.number, g.result FROM games g JOIN members m ON m.batch_id = g.batch_id
            WHERE m.version_id = $1 AND (g.faulted & m.place_bit) >= $2 ORDER BY g.batch_id DESC, g.number DESC LIMIT $3";
        stored(
            sql!(query_as, select, version, i64::from(only_faults), most)
                .fetch_all(&self.pool)
                .await?,
        )
    }
}
