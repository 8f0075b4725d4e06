//! Who has joined each contest, and their extensions.

use sqlx::{Any, Executor};

use super::{Account, Contest, Phase, Store, Write, contests, sql, unless_zero};
use crate::error::{Error, Result};
use crate::ids::AccountId;
use crate::unix_now;

/// One account in one contest. Times are Unix time.
pub struct Entrant {
    pub contest: String,
    pub account: AccountId,
    pub name: String,
    pub joined: i64,
    pub extended_to: Option<i64>,
}

/// What becomes of an account's own deadline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    /// In Unix time. The account is joined to the contest if need be.
    Until(i64),
    /// The final begins if it was the last.
    EndedNow,
    TakenBack,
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

    /// Nobody new joins once the final has begun.
    pub async fn join(&self, name: &str, account: AccountId) -> Result<()> {
        let mut write = self.write().await?;
        let contest = contests::named(&mut *write.sql, name).await?;
        if contest.phase() >= Phase::Final
            && entrant(&mut *write.sql, &contest, account).await?.is_none()
        {
            return Err(Error::Forbidden(format!(
                "that is the code of {}, which is over",
                contest.title
            )));
        }
        write.join(&contest, account).await?;
        write.commit().await
    }

    pub async fn extend(
        &self,
        name: &str,
        account: &Account,
        extension: Extension,
    ) -> Result<Contest> {
        let mut write = self.write().await?;
        let contest = write.changeable(name).await?;
        let until = match extension {
            Extension::Until(until) => {
                contest.check_extension(until)?;
                write.join(&contest, account.id).await?;
                until
            }
            Extension::EndedNow if contest.phase() == Phase::Extended => {
                let entrant = entrant(&mut *write.sql, &contest, account.id).await?;
                entrant.and_then(|it| it.extended_to).unwrap_or(0).min(unix_now())
            }
            Extension::EndedNow | Extension::TakenBack => 0,
        };
        let update = "UPDATE entrants SET extended_to = $1 WHERE contest = $2 AND account_id = $3";
        let changed =
            sql!(query, update, until, &contest.name, account.id).execute(&mut *write.sql).await?;
        if changed.rows_affected() == 0 {
            return Err(no_entrant(account, &contest));
        }
        if extension == Extension::TakenBack {
            write.check_final_not_begun(&contest, account).await?;
        }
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
            return Err(no_entrant(account, &contest));
        }
        write.check_final_not_begun(&contest, account).await?;
        let delete = "DELETE FROM waiting_sources WHERE ladder = $1 AND account_id = $2";
        sql!(query, delete, contest.ladder(), account.id).execute(&mut *write.sql).await?;
        let bots = write.bots_on(&contest.ladder(), account.id).await?;
        write.remove_bots(&bots).await?;
        write.commit().await
    }
}

fn no_entrant(account: &Account, contest: &Contest) -> Error {
    Error::NotFound(format!("{} is no entrant of {}", account.name, contest.name))
}

impl Write {
    /// A final cannot be undone, so it must not begin as the side effect of mending a slip.
    async fn check_final_not_begun(&mut self, contest: &Contest, account: &Account) -> Result<()> {
        if contests::named(&mut *self.sql, &contest.name).await?.phase() < Phase::Final {
            return Ok(());
        }
        Err(Error::Conflict(format!(
            "the extension of {} is all that holds the final back. Grant any other first, or to begin \
             the final, end this one with the time `now`",
            account.name
        )))
    }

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
