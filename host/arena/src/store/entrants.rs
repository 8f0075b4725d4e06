//! Who has joined each contest, and their extensions.

use sqlx::{Any, Executor};

use super::{Account, Contest, Store, Write, contests, sql, unless_zero};
use crate::error::{Error, Result};
use crate::ids::AccountId;
use crate::{rfc3339, unix_now};

/// One account in one contest. Times are Unix time.
pub struct Entrant {
    pub contest: String,
    pub account: AccountId,
    pub name: String,
    pub joined: i64,
    pub extended_to: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct EntrantRow {
    contest: String,
    account_id: AccountId,
    name: String,
    joined: i64,
    extended_to: i64,
}

macro_rules! select_entrants {
    ($rest:literal) => {
        concat!(
            "SELECT e.contest, e.account_id, a.name, e.joined, e.extended_to
            FROM entrants e JOIN accounts a ON a.id = e.account_id ",
            $rest
        )
    };
}

impl From<EntrantRow> for Entrant {
    fn from(EntrantRow { contest, account_id, name, joined, extended_to }: EntrantRow) -> Entrant {
        Entrant {
            contest,
            account: account_id,
            name,
            joined,
            extended_to: unless_zero(extended_to),
        }
    }
}

impl Store {
    pub async fn entrant(&self, contest: &Contest, account: AccountId) -> Result<Option<Entrant>> {
        entrant(&self.pool, contest, account).await
    }

    /// By name.
    pub async fn entrants_of(&self, contest: &Contest) -> Result<Vec<Entrant>> {
        let select = select_entrants!("WHERE e.contest = $1 ORDER BY a.name_key");
        let rows: Vec<EntrantRow> =
            sql!(query_as, select, &contest.name).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(Entrant::from).collect())
    }

    /// One for each contest that it has joined.
    pub async fn account_as_entrant(&self, account: AccountId) -> Result<Vec<Entrant>> {
        let select = select_entrants!("WHERE e.account_id = $1");
        let rows: Vec<EntrantRow> = sql!(query_as, select, account).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(Entrant::from).collect())
    }

    pub async fn join(&self, name: &str, account: AccountId) -> Result<()> {
        let mut write = self.write().await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        write.join(&contest, account).await?;
        write.commit().await
    }

    /// Gives the account a deadline of its own, and joins it if need be. `None` takes that back.
    pub async fn extend(
        &self,
        name: &str,
        account: &Account,
        until: Option<i64>,
    ) -> Result<Contest> {
        let mut write = self.write().await?;
        let contest = write.changeable(name).await?;
        if let Some(until) = until {
            let no_deadline =
                || Error::Conflict(format!("{} has no deadline to extend", contest.name));
            let deadline = contest.deadline.ok_or_else(no_deadline)?;
            if until <= deadline.max(unix_now()) {
                return Err(Error::Invalid(format!(
                    "an extension must end in the future, and after the deadline of {}",
                    rfc3339(deadline)
                )));
            }
            write.join(&contest, account.id).await?;
        }
        let update = "UPDATE entrants SET extended_to = $1 WHERE contest = $2 AND account_id = $3";
        sql!(query, update, until.unwrap_or(0), &contest.name, account.id)
            .execute(&mut *write.sql)
            .await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        write.commit().await.map(|()| contest)
    }

    /// With its bots in that contest.
    pub async fn remove_entrant(&self, name: &str, account: &Account) -> Result<()> {
        let mut write = self.write().await?;
        let contest = write.changeable(name).await?;
        let delete = "DELETE FROM entrants WHERE contest = $1 AND account_id = $2";
        let removed =
            sql!(query, delete, &contest.name, account.id).execute(&mut *write.sql).await?;
        if removed.rows_affected() == 0 {
            return Err(Error::NotFound(format!(
                "{} is no entrant of {}",
                account.name, contest.name
            )));
        }
        let bots = write.bots_on(&contest.ladder(), account.id).await?;
        write.remove_bots(&bots).await?;
        write.commit().await
    }
}

impl Write {
    pub(super) async fn join(&mut self, contest: &Contest, account: AccountId) -> Result<()> {
        let insert = "INSERT INTO entrants VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING";
        sql!(query, insert, &contest.name, account, unix_now()).execute(&mut *self.sql).await?;
        Ok(())
    }
}

pub(super) async fn entrant(
    from: impl Executor<'_, Database = Any>,
    contest: &Contest,
    account: AccountId,
) -> Result<Option<Entrant>> {
    let select = select_entrants!("WHERE e.contest = $1 AND e.account_id = $2");
    let row: Option<EntrantRow> =
        sql!(query_as, select, &contest.name, account).fetch_optional(from).await?;
    Ok(row.map(Entrant::from))
}
