//! Which workers there are. It tells the scheduler how far to plan ahead, and the operator what broke.

use sutda_rules::text;

use super::{Store, sql};
use crate::error::Result;
use crate::unix_now;

/// How long the report of a worker that stopped itself is kept.
const REPORT_SECONDS: i64 = 7 * 86_400;

#[derive(sqlx::FromRow)]
pub struct Worker {
    pub name: String,
    pub jobs: i64,
    pub seen: i64,
    /// Empty while it works.
    pub error: String,
}

impl Store {
    /// It takes no revision, since it changes no plan and no rating.
    pub async fn report_worker(&self, name: &str, jobs: usize, error: &str) -> Result<()> {
        let upsert = "INSERT INTO workers VALUES ($1, $2, $3, $4) ON CONFLICT (name)
            DO UPDATE SET jobs = excluded.jobs, seen = excluded.seen, error = excluded.error";
        let error = text::one_line(error);
        sql!(query, upsert, name, jobs as i64, unix_now(), &*error).execute(&self.pool).await?;
        Ok(())
    }

    /// Old reports go too.
    pub async fn forget_worker(&self, name: &str) -> Result<()> {
        let delete = "DELETE FROM workers WHERE name = $1 OR error <> '' AND seen < $2";
        sql!(query, delete, name, unix_now() - REPORT_SECONDS).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn workers(&self) -> Result<Vec<Worker>> {
        let select = "SELECT name, jobs, seen, error FROM workers ORDER BY name";
        Ok(sql!(query_as, select).fetch_all(&self.pool).await?)
    }
}
