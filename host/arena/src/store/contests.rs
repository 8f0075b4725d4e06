//! Contests, and what each allows at a given time.

use std::time::Duration;

use serde::Serialize;
use sqlx::{Any, Executor};
use sutda_league::CpuBudget;
use sutda_rules::{StoredConditions, text};
use utoipa::ToSchema;

use super::{Entrant, Store, sql, unless_zero};
use crate::error::{Error, Result};
use crate::ids::LadderId;
use crate::{names, rfc3339, unix_now};

/// Times are Unix time.
#[derive(Clone)]
pub struct Contest {
    pub name: String,
    pub title: String,
    /// With the engine that was the latest when they were set.
    pub conditions: StoredConditions,
    pub opens: Option<i64>,
    pub deadline: Option<i64>,
    /// When the final begins: at the deadline, or at the end of the last extension.
    pub closes: Option<i64>,
    pub final_games: u32,
    /// The arena's own holds if this or `budget` is `None`.
    pub max_bots: Option<u32>,
    pub budget: Option<CpuBudget>,
    pub join_code: Option<String>,
    pub ended: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// It takes no submissions yet.
    Upcoming,
    Open,
    /// The deadline has passed, but someone's extension has not.
    Extended,
    /// The final is being played.
    Final,
    /// The final is frozen.
    Ended,
}

#[derive(sqlx::FromRow)]
pub struct ContestTexts {
    pub description: String,
    pub file: String,
}

#[derive(sqlx::FromRow)]
struct ContestRow {
    name: String,
    title: String,
    conditions: String,
    opens: i64,
    deadline: i64,
    last_extension: i64,
    final_games: i64,
    max_bots: i64,
    budget_millis: i64,
    join_code: String,
    ended: i64,
}

macro_rules! select_contests {
    ($rest:literal) => {
        concat!(
            "SELECT name, title, conditions, opens, deadline, final_games, max_bots, budget_millis, join_code, ended,
                (SELECT COALESCE(MAX(extended_to), 0) FROM entrants WHERE contest = c.name) AS last_extension
            FROM contests c ",
            $rest
        )
    };
}

impl TryFrom<ContestRow> for Contest {
    type Error = Error;

    fn try_from(row: ContestRow) -> Result<Contest> {
        let deadline = unless_zero(row.deadline);
        let budget = |millis| CpuBudget(Duration::from_millis(millis as u64));
        Ok(Contest {
            name: row.name,
            title: row.title,
            conditions: serde_json::from_str(&row.conditions)?,
            opens: unless_zero(row.opens),
            deadline,
            closes: deadline.map(|deadline| deadline.max(row.last_extension)),
            final_games: row.final_games as u32,
            max_bots: unless_zero(row.max_bots).map(|most| most as u32),
            budget: unless_zero(row.budget_millis).map(budget),
            join_code: Some(row.join_code).filter(|code| !code.is_empty()),
            ended: unless_zero(row.ended),
        })
    }
}

impl Phase {
    pub fn in_words(self) -> &'static str {
        match self {
            Phase::Upcoming => "not open yet",
            Phase::Open => "open",
            Phase::Extended => "closed but for extensions",
            Phase::Final => "playing its final",
            Phase::Ended => "ended",
        }
    }
}

impl Contest {
    pub fn ladder(&self) -> LadderId {
        LadderId::of_contest(&self.name)
    }

    pub fn phase(&self) -> Phase {
        let now = unix_now();
        let has_come = |time: Option<i64>| time.is_some_and(|time| time <= now);
        match self {
            _ if self.ended.is_some() => Phase::Ended,
            _ if has_come(self.closes) => Phase::Final,
            _ if has_come(self.deadline) => Phase::Extended,
            _ if self.opens.is_none() || has_come(self.opens) => Phase::Open,
            _ => Phase::Upcoming,
        }
    }

    pub fn deadline_for(&self, entrant: Option<&Entrant>) -> Option<i64> {
        self.deadline.map(|all| all.max(entrant.and_then(|it| it.extended_to).unwrap_or(all)))
    }

    /// Fails unless this entrant could change its bots at `time`.
    pub fn check_open(&self, entrant: Option<&Entrant>, time: i64) -> Result<()> {
        let name = &self.name;
        let why = match (self.opens, self.deadline_for(entrant)) {
            (Some(opens), _) if time < opens => format!("{name} opens at {}", rfc3339(opens)),
            (_, Some(deadline)) if deadline <= time || self.ended.is_some() => {
                format!("the deadline of {name} passed at {}", rfc3339(deadline))
            }
            _ => return Ok(()),
        };
        Err(Error::Forbidden(why))
    }

    pub(super) fn check_extension(&self, until: i64) -> Result<()> {
        match self.deadline {
            None => Err(Error::Conflict(format!("{} has no deadline to extend", self.name))),
            Some(deadline) if until <= deadline.max(unix_now()) => Err(Error::Invalid(format!(
                "an extension must end in the future, and after the deadline of {}",
                rfc3339(deadline)
            ))),
            Some(_) => Ok(()),
        }
    }

    pub fn not_joined() -> Error {
        Error::Forbidden("that contest is for those who have joined it with its code".to_owned())
    }
}

impl Store {
    /// The name may be in any letter case.
    pub async fn contest(&self, name: &str) -> Result<Contest> {
        named(&self.pool, name).await
    }

    /// Newest first.
    pub async fn contests(&self) -> Result<Vec<Contest>> {
        let select = sql!(query_as, select_contests!("ORDER BY created DESC"));
        all(select.fetch_all(&self.pool).await?)
    }

    /// Those that may still need games.
    pub async fn unended_contests(&self) -> Result<Vec<Contest>> {
        let select = sql!(query_as, select_contests!("WHERE ended = 0 ORDER BY created"));
        all(select.fetch_all(&self.pool).await?)
    }

    /// `code` is as [`crate::credentials::join_code`] gives it.
    pub async fn contest_with_code(&self, code: &str) -> Result<Option<Contest>> {
        let select =
            sql!(query_as, select_contests!("WHERE join_code = $1 AND join_code <> ''"), code);
        Ok(all(select.fetch_all(&self.pool).await?)?.pop())
    }

    pub async fn texts_of(&self, contest: &Contest) -> Result<ContestTexts> {
        let select = "SELECT description, file FROM contests WHERE name = $1";
        let texts = sql!(query_as, select, &contest.name).fetch_optional(&self.pool).await?;
        texts.ok_or_else(|| no_such(&contest.name))
    }
}

pub(super) async fn named(from: impl Executor<'_, Database = Any>, name: &str) -> Result<Contest> {
    // PostgreSQL fails on a text with a zero byte.
    let key = text::one_line(&names::key(name)).into_owned();
    let select = sql!(query_as, select_contests!("WHERE name = $1"), key);
    all(select.fetch_all(from).await?)?.pop().ok_or_else(|| no_such(name))
}

fn all(rows: Vec<ContestRow>) -> Result<Vec<Contest>> {
    rows.into_iter().map(Contest::try_from).collect()
}

fn no_such(name: &str) -> Error {
    Error::NotFound(format!("there is no contest called {:?}", text::shortened(name, 100)))
}
