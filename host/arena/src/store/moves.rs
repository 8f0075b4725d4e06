//! The moves of games.

use sqlx::AssertSqlSafe;
use sutda_rules::Moves;

use super::{Store, Write, sql};
use crate::error::Result;
use crate::ids::{BatchId, GameId};

impl Store {
    /// `None` for a void game, and for one that an earlier release stored.
    pub async fn moves_of(&self, game: GameId) -> Result<Option<Moves>> {
        let select = "SELECT bytes FROM moves WHERE batch_id = $1 AND number = $2";
        let bytes = sql!(query_scalar, select, game.batch, game.number as i64);
        Ok(bytes.fetch_optional(&self.pool).await?.map(Moves::from_bytes))
    }

    /// Each batch that has results without moves, oldest first, with how many. One that has lost a
    /// member is left out, since it can never be played again.
    pub async fn batches_lacking_moves(&self) -> Result<Vec<(BatchId, i64)>> {
        // A void game has no scores and needs no moves.
        let select = r#"SELECT g.batch_id, COUNT(*) FROM games g JOIN batches b ON b.id = g.batch_id
            WHERE (SELECT COUNT(*) FROM members WHERE batch_id = b.id) >= b.seats
                AND g.result NOT LIKE '{"scores":[]%' AND NOT EXISTS
                (SELECT 1 FROM moves m WHERE m.batch_id = g.batch_id AND m.number = g.number)
            GROUP BY g.batch_id ORDER BY g.batch_id"#;
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?)
    }

    /// By the games' numbers. It does nothing if the batch has been removed meanwhile.
    pub async fn add_moves(&self, batch: BatchId, moves: &[(u64, Moves)]) -> Result<()> {
        let mut write = self.write().await?;
        let select = sql!(query, "SELECT id FROM batches WHERE id = $1", batch);
        if select.fetch_optional(&mut *write.sql).await?.is_some() {
            write.add_moves(batch, moves.iter().map(|(number, moves)| (*number, moves))).await?;
        }
        write.commit().await
    }
}

impl Write {
    pub(super) async fn add_moves(
        &mut self,
        batch: BatchId,
        moves: impl IntoIterator<Item = (u64, &Moves)>,
    ) -> Result<()> {
        let (numbers, moves): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        if moves.is_empty() {
            return Ok(());
        }
        let row = |(value, number)| format!("({batch}, {number}, ${value})");
        let rows: Vec<_> = (1..).zip(numbers).map(row).collect();
        let text = format!("INSERT INTO moves VALUES {} ON CONFLICT DO NOTHING", rows.join(", "));
        let mut insert = sqlx::query(AssertSqlSafe(text)).persistent(false);
        for moves in moves {
            insert = insert.bind(moves.as_bytes());
        }
        insert.execute(&mut *self.sql).await?;
        Ok(())
    }
}
