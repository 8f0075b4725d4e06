//! Setting the deadline, without losing a final by a slip.

use super::status::status;
use crate::error::{Error, Result};
use crate::ladder::Board;
use crate::rfc3339;
use crate::store::Store;

pub async fn set(store: &Store, when: &str, games: u32, may_replace_final: bool) -> Result<String> {
    let deadline = parse(when)?;
    let policy = store.policy().await?;
    let is_change = (deadline, games) != (policy.deadline, policy.final_games);
    let mut notice = String::new();
    if let Some(passed) = policy.passed_deadline().filter(|_| is_change)
        && !Board::finals_with_games(store, &policy).await?.is_empty()
    {
        let passed = rfc3339(passed);
        if deadline.is_some() && !may_replace_final {
            return Err(Error::Conflict(format!(
                "the deadline passed at {passed}, and its final has results that this would replace. \
                 Save them with `admin export`, and add --replace-final if you mean it"
            )));
        }
        if deadline != policy.deadline {
            notice = format!(
                "The final of {passed} is no longer shown. Until a bot changes, `admin deadline \
                 {passed} --games {} --replace-final` brings it back.\n",
                policy.final_games
            );
        }
    }
    store.change_policy(|policy| (policy.deadline, policy.final_games) = (deadline, games)).await?;
    if deadline.is_some_and(|time| time <= crate::unix_now()) {
        notice += "That time has passed, so submissions are closed and the final is on.\n";
    }
    let withdrawn = store.withdrawn_versions().await?;
    if deadline.is_some() && withdrawn.iter().any(|bot| bot.ladder.contest().is_none()) {
        notice +=
            "The withdrawn bots below stay out of the final, unless you `admin reinstate` them.\n";
    }
    Ok(notice + &status(store).await?)
}

fn parse(when: &str) -> Result<Option<i64>> {
    match (when, chrono::DateTime::parse_from_rfc3339(when)) {
        ("none", _) => Ok(None),
        ("now", _) => Ok(Some(crate::unix_now())),
        (_, Ok(time)) => Ok(Some(time.timestamp())),
        _ => Err(Error::invalid(
            "a deadline is `now`, `none` or a time with its zone, such as 2027-03-01T18:00:00+09:00",
        )),
    }
}
