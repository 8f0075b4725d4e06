//! Copies a whole arena, from either kind of database to either kind.

use std::time::Duration;

use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{Any, AssertSqlSafe, Executor, Row, ValueRef};

use super::{Store, allow_pauses, placeholder_rows, placeholders, sql};
use crate::error::{Error, Result};

/// Each table after those that it refers to, with its key and how many rows to hold at once.
const TABLES: [(&str, &[&str], usize); 16] = [
    ("revision", &["value"], 1),
    ("settings", &["name"], 100),
    ("accounts", &["id"], 500),
    ("tokens", &["id"], 500),
    ("files", &["sha256"], 1),
    ("bots", &["id"], 500),
    ("versions", &["id"], 500),
    ("batches", &["id"], 500),
    ("members", &["batch_id", "place_bit"], 500),
    ("games", &["batch_id", "number"], 500),
    ("moves", &["batch_id", "number"], 100),
    ("contests", &["name"], 20),
    ("entrants", &["contest", "account_id"], 500),
    ("failed_builds", &["id"], 100),
    ("waiting_sources", &["id"], 1),
    ("contest_games", &["contest", "sha256"], 500),
];

fn first_format_with(table: &str) -> i64 {
    match table {
        "moves" => 4,
        "contests" | "entrants" | "failed_builds" | "waiting_sources" => 5,
        "contest_games" => 6,
        _ => 1,
    }
}

type Query = sqlx::query::Query<'static, sqlx::Any, sqlx::any::AnyArguments>;

impl Store {
    /// Fails if it has any account. One with a contest has that of the marks.
    pub async fn check_empty(&self) -> Result<()> {
        check_empty(&self.pool).await
    }

    /// Copies one moment of this arena, which may be running, into an empty one of the same format.
    /// It copies all or nothing, and returns each table's number of rows.
    pub async fn copy_to(&self, empty: &Store) -> Result<Vec<(&'static str, usize)>> {
        let format = self.format().await?;
        let is_there = |(table, ..): &(&str, _, _)| format >= first_format_with(table);
        let mut from = self.pool.begin().await?;
        if self.is_postgres() {
            sql!(query, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                .execute(&mut *from)
                .await?;
            allow_pauses(&mut from, Duration::ZERO).await?;
        }
        let mut to = empty.write().await?;
        if empty.is_postgres() {
            allow_pauses(&mut to.sql, Duration::ZERO).await?;
        }
        check_empty(&mut *to.sql).await?;
        sqlx::raw_sql("DELETE FROM revision; DELETE FROM settings").execute(&mut *to.sql).await?;

        let mut counts = Vec::new();
        for (table, key, at_once) in TABLES.into_iter().filter(is_there) {
            let mut copied = 0;
            let mut last = None;
            loop {
                let mut rows =
                    page(table, key, at_once, last.as_ref())?.fetch_all(&mut *from).await?;
                if rows.is_empty() {
                    break;
                }
                insert(table, &rows)?.execute(&mut *to.sql).await?;
                (copied, last) = (copied + rows.len(), rows.pop());
            }
            counts.push((table, copied));
        }
        to.commit().await.map(|()| counts)
    }
}

async fn check_empty(arena: impl Executor<'_, Database = Any>) -> Result<()> {
    let accounts: i64 =
        sql!(query_scalar, "SELECT COUNT(*) FROM accounts").fetch_one(arena).await?;
    if accounts == 0 {
        return Ok(());
    }
    Err(Error::Conflict(
        "the destination already holds an arena, and is never overwritten".to_owned(),
    ))
}

fn page(table: &str, key: &[&str], rows: usize, after: Option<&AnyRow>) -> Result<Query> {
    let columns = key.join(", ");
    let filter = after.map(|_| format!("WHERE ({columns}) > ({})", placeholders(0, key.len())));
    let text = format!(
        "SELECT * FROM {table} {} ORDER BY {columns} LIMIT {rows}",
        filter.unwrap_or_default()
    );
    let query = sqlx::query(AssertSqlSafe(text));
    let Some(row) = after else { return Ok(query) };
    key.iter().try_fold(query, |query, column| bind(query, row, *column))
}

fn insert(table: &str, rows: &[AnyRow]) -> Result<Query> {
    let width = rows[0].len();
    let values = placeholder_rows(rows.len(), width);
    let query = sqlx::query(AssertSqlSafe(format!("INSERT INTO {table} VALUES {values}")));
    let mut cells = rows.iter().flat_map(|row| (0..width).map(move |column| (row, column)));
    cells.try_fold(query, |query, (row, column)| bind(query, row, column))
}

fn bind(
    query: Query,
    row: &AnyRow,
    column: impl sqlx::ColumnIndex<AnyRow> + Copy,
) -> Result<Query> {
    Ok(match row.try_get_raw(column)?.type_info().kind() {
        AnyTypeInfoKind::Text => query.bind(row.try_get::<String, _>(column)?),
        AnyTypeInfoKind::Blob => query.bind(row.try_get::<Vec<u8>, _>(column)?),
        _ => query.bind(row.try_get::<i64, _>(column)?),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_table_is_copied_but_the_list_of_workers() {
        let schema: String =
            sqlx::migrate!().iter().map(|migration| migration.sql.as_str()).collect();
        let created =
            schema.split("CREATE TABLE ").skip(1).filter_map(|rest| rest.split(' ').next());
        let created = created.filter(|table| *table != "workers");
        assert_eq!(created.collect::<Vec<_>>(), super::TABLES.map(|(table, ..)| table));
    }
}
