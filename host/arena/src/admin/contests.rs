//! `admin contest`.

use sutda_contest::ContestFile;
use sutda_rules::StoredConditions;
use sutda_sandbox::EngineParts;

use super::status::{bots_on, for_a_terminal, headline};
use crate::error::Result;
use crate::export::{Export, standings_csv};
use crate::store::{Contest, Store};
use crate::{flags_for, organising, rfc3339};

/// One thing to do with a contest, which `name` names.
#[allow(missing_docs, reason = "`sutda-host admin contest --help` describes each")]
pub enum ContestTask {
    List,
    Show { name: String },
    Create { name: String, file: ContestFile },
    Update { name: String, file: ContestFile },
    Deadline { name: String, when: String },
    Extend { name: String, account: String, until: String },
    NewCode { name: String },
    RemoveEntrant { name: String, account: String },
    Export { name: String, is_csv: bool },
    Remove { name: String, may_have_entries: bool },
}

impl ContestTask {
    pub(super) fn only_reads(&self) -> bool {
        matches!(self, ContestTask::List | ContestTask::Show { .. } | ContestTask::Export { .. })
    }
}

pub async fn run(store: &Store, task: ContestTask, parts: &EngineParts) -> Result<String> {
    let contest = match task {
        ContestTask::List => {
            let lines: Vec<_> = store.contests().await?.iter().map(headline).collect();
            let none = "There is no contest. `admin contest create NAME --config FILE` makes one.";
            return Ok(if lines.is_empty() { none.to_owned() } else { for_a_terminal(&lines) });
        }
        ContestTask::Show { name } => store.contest(&name).await?,
        ContestTask::Create { name, file } => {
            organising::create(store, &name, &file, parts).await?
        }
        ContestTask::Update { name, file } => {
            let earlier = store.contest(&name).await?.deadline;
            let contest = organising::replace_file(store, &name, &file, parts).await?;
            let mut lines = describe(store, &contest).await?;
            let moved = earlier.filter(|&earlier| Some(earlier) != contest.deadline);
            lines.extend(
                moved.map(|at| {
                    format!("note: this changed the deadline, which was {}", rfc3339(at))
                }),
            );
            return Ok(for_a_terminal(&lines));
        }
        ContestTask::Deadline { name, when } => {
            organising::move_deadline(store, &name, &when, parts).await?
        }
        ContestTask::Extend { name, account, until } => {
            organising::extend(store, &name, &account, &until).await?
        }
        ContestTask::NewCode { name } => store.renew_join_code(&name).await?,
        ContestTask::RemoveEntrant { name, account } => {
            store.remove_entrant(&name, &store.known_account(&account).await?).await?;
            store.contest(&name).await?
        }
        ContestTask::Export { name, is_csv } => {
            let contest = store.contest(&name).await?;
            return match is_csv {
                true => Ok(standings_csv(store, &contest).await?.trim_end().to_owned()),
                false => Export::new(store, Some(&contest)).await?.whole().await,
            };
        }
        ContestTask::Remove { name, may_have_entries } => {
            store.remove_contest(&name, may_have_entries).await?;
            return Ok("Removed the contest, with its bots and their games.".to_owned());
        }
    };
    Ok(for_a_terminal(&describe(store, &contest).await?))
}

async fn describe(store: &Store, contest: &Contest) -> Result<Vec<String>> {
    let StoredConditions { settings, limits, terms, .. } = &contest.conditions;
    let final_games = contest.final_games;
    let deadline = |at| format!("{}, then {final_games} games for each pairing", rfc3339(at));
    let mut lines = vec![
        headline(contest),
        format!("page: #/ladder/{}, after the arena's address", contest.ladder()),
        format!("rules: {settings}; {}", flags_for(*limits, *terms)),
        format!(
            "join code: {}",
            contest.join_code.as_deref().unwrap_or("none, since it is open to all")
        ),
    ];
    lines.extend(contest.opens.map(|at| format!("opens: {}", rfc3339(at))));
    lines.push(format!("deadline: {}", contest.deadline.map_or("none".to_owned(), deadline)));
    let delayed = contest.closes.filter(|&at| Some(at) != contest.deadline);
    lines.extend(delayed.map(|at| format!("final: after the last extension, at {}", rfc3339(at))));
    for entrant in store.entrants_of(contest).await? {
        let extension = entrant.extended_to.map(|at| format!(", extended to {}", rfc3339(at)));
        lines.push(format!("entrant {}{}", entrant.name, extension.unwrap_or_default()));
    }
    lines.extend(bots_on(store, &contest.ladder()).await?);
    let notes = organising::notes_on(store, contest).await;
    lines.extend(notes.iter().map(|note| format!("note: {note}")));
    Ok(lines)
}
