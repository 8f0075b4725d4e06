//! The results of games.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use sutda_rules::{GameResult, Void};

use super::{Batch, Store, id_list, sql};
use crate::error::Result;
use crate::ids::{BatchId, BotId, GameId, VersionId};

/// The `result` column. A void game has no scores.
#[derive(Serialize, Deserialize)]
struct ResultJson {
    #[serde(flatten)]
    result: GameResult,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    void: Option<Void>,
}

impl ResultJson {
    fn of(played: &Result<GameResult, Void>) -> ResultJson {
        let GameResult { scores, faults, .. } = played.clone().unwrap_or_default();
        let result = GameResult { scores, faults, ..GameResult::default() };
        ResultJson { result, void: played.as_ref().err().cloned() }
    }

    fn blamed_void(&self) -> Option<&Void> {
        self.void.as_ref().filter(|void| void.cause.blames_the_seat())
    }

    /// Those that had a fault, or made the game void.
    fn seats_at_fault(&self) -> impl Iterator<Item = usize> {
        let faults = self.result.faults.iter().map(|(seat, _)| *seat);
        faults.chain(self.blamed_void().map(|void| void.seat))
    }
}

/// One game of a batch.
pub struct BatchGame {
    pub batch: BatchId,
    pub number: u64,
    /// Empty if the game was void. Its moves are read apart, by [`Store::moves_of`].
    pub result: GameResult,
    pub void: Option<Void>,
}

impl BatchGame {
    pub fn id(&self) -> GameId {
        GameId { batch: self.batch, number: self.number }
    }
}

/// Some of one version's games.
#[derive(Clone, Copy)]
pub struct GameFilter {
    pub version: VersionId,
    /// Only those that it faulted in or made void.
    pub only_faults: bool,
    /// Only those with a version of this bot in another seat.
    pub opponent: Option<BotId>,
}

impl GameFilter {
    pub fn all_of(version: VersionId) -> GameFilter {
        GameFilter { version, only_faults: false, opponent: None }
    }

    /// `$1` to `$3` of `filtered_games!`.
    fn values(self) -> (VersionId, i64, BotId) {
        (self.version, self.only_faults.into(), self.opponent.unwrap_or(BotId(-1)))
    }
}

macro_rules! filtered_games {
    ($columns:literal, $rest:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM games g JOIN members m ON m.batch_id = g.batch_id
            WHERE m.version_id = $1 AND (g.faulted & m.place_bit) >= $2
                AND ($3 = -1 OR EXISTS (SELECT 1 FROM members o JOIN versions v ON v.id = o.version_id
                    WHERE o.batch_id = m.batch_id AND v.id <> $1 AND v.bot_id = $3)) ",
            $rest
        )
    };
}

/// The games of a batch that were played, which are fewer than planned if it ended early.
#[derive(Default)]
pub struct BatchResults {
    pub results: Vec<Result<GameResult, Void>>,
    /// The CPU time that each member took.
    pub cpu_times: Vec<Duration>,
    /// With a plug-in's referee, it is more than their sum.
    pub total_time: Duration,
}

#[derive(sqlx::FromRow)]
struct GameRow {
    batch_id: BatchId,
    number: i64,
    /// A [`ResultJson`].
    result: String,
}

fn stored(rows: Vec<GameRow>) -> Result<Vec<BatchGame>> {
    let game = |row: GameRow| {
        let ResultJson { result, void } = serde_json::from_str(&row.result)?;
        Ok(BatchGame { batch: row.batch_id, number: row.number as u64, result, void })
    };
    rows.into_iter().map(game).collect()
}

impl Store {
    /// Stores the games that were played and marks the batch done. Does nothing if it is done already.
    pub async fn finish_batch(&self, batch: &Batch, played: &BatchResults) -> Result<()> {
        let BatchResults { results, cpu_times, total_time } = played;
        let mut write = self.write().await?;
        let millis = total_time.as_millis();
        let end = "UPDATE batches SET state = 'done', size = $1, millis = $2 WHERE id = $3 AND state = 'waiting'";
        let ended = sql!(query, end, results.len() as i64, millis as i64, batch.id)
            .execute(&mut *write.sql)
            .await?;
        if ended.rows_affected() == 0 || results.is_empty() {
            return write.commit().await;
        }
        let moves = (0..)
            .zip(results)
            .filter_map(|(number, played)| Some((number, played.as_ref().ok()?.moves.as_ref()?)));
        write.add_moves(batch.id, Vec::from_iter(moves)).await?;

        let results: Vec<_> = results.iter().map(ResultJson::of).collect();
        let member = |number, seat| Batch::member_at(batch.members.len(), number, seat);
        let row = |(number, result): (u64, &ResultJson)| {
            let faulted: u64 = result.seats_at_fault().map(|seat| 1 << member(number, seat)).sum();
            format!("({}, {number}, ${}, {faulted})", batch.id, number + 1)
        };
        // Only numbers are written into the text, which saves a round trip for each game.
        let rows: Vec<_> = (0..).zip(&results).map(row).collect();
        let mut insert =
            sqlx::query(AssertSqlSafe(format!("INSERT INTO games VALUES {}", rows.join(", "))))
                .persistent(false);
        for result in &results {
            insert = insert.bind(serde_json::to_string(result)?);
        }
        insert.execute(&mut *write.sql).await?;

        let micros = batch.members.iter().zip(cpu_times);
        let micros: String = micros
            .map(|(member, time)| format!("WHEN {} THEN {} ", member.id, time.as_micros()))
            .collect();
        let book =
            format!("UPDATE members SET micros = CASE version_id {micros} END WHERE batch_id = $1");
        sql!(query, AssertSqlSafe(book), batch.id)
            .persistent(false)
            .execute(&mut *write.sql)
            .await?;
        let voids = results.iter().filter_map(|result| result.void.as_ref());
        let failures = Vec::from_iter(voids.filter(|void| void.cause.is_of_the_referee()));
        write.note_referee_failures(batch, &failures).await?;
        for (number, result) in (0..).zip(results) {
            if let Some(void) = result.blamed_void() {
                write.blame_void(batch.members[member(number, void.seat)].id, &void.cause).await?;
            }
        }
        write.commit().await
    }

    /// In order. `batches` must not be empty.
    pub async fn games_in(&self, batches: &[BatchId]) -> Result<Vec<BatchGame>> {
        let select = format!(
            "SELECT batch_id, number, result FROM games WHERE batch_id IN ({}) ORDER BY batch_id, number",
            id_list(batches)
        );
        stored(sqlx::query_as(AssertSqlSafe(select)).persistent(false).fetch_all(&self.pool).await?)
    }

    /// Newest first.
    pub async fn games_of(
        &self,
        filter: GameFilter,
        skip: i64,
        most: i64,
    ) -> Result<Vec<BatchGame>> {
        let select = filtered_games!(
            "g.batch_id, g.number, g.result",
            "ORDER BY g.batch_id DESC, g.number DESC LIMIT $4 OFFSET $5"
        );
        let (version, faults, opponent) = filter.values();
        stored(
            sql!(query_as, select, version, faults, opponent, most, skip)
                .fetch_all(&self.pool)
                .await?,
        )
    }

    pub async fn count_games(&self, filter: GameFilter) -> Result<i64> {
        let select = filtered_games!("COUNT(*)", "");
        let (version, faults, opponent) = filter.values();
        Ok(sql!(query_scalar, select, version, faults, opponent).fetch_one(&self.pool).await?)
    }
}
