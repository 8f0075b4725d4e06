//! The steps that `admin contest` and the organiser's routes share, beyond one call to the store.

use sutda_contest::{ContestFile, GivenLimits, parse_time};
use sutda_sandbox::EngineParts;

use crate::error::{Error, Result};
use crate::store::{Contest, Store};
use crate::{rfc3339, unix_now};

/// What its organiser should know of a contest and its stored file.
pub fn notes_on(file: &str, contest: &Contest) -> Vec<String> {
    let limits = ContestFile::parse(file.as_bytes()).map(|file| file.limits).unwrap_or_default();
    let GivenLimits { call_time, game_time, compile_time, .. } = limits;
    let has_machine_limits = call_time.or(game_time).or(compile_time).is_some();
    let machine_limits = "call-time, game-time and compile-time depend on the machine, so the arena \
                          uses those that the server and its workers were started with";
    let deadline = contest
        .deadline
        .is_none()
        .then_some("it has no deadline, so it stays open until you give it one");
    deadline
        .into_iter()
        .chain(has_machine_limits.then_some(machine_limits))
        .map(str::to_owned)
        .collect()
}

/// Changes that line of the contest's file. `when` is a time or `now`.
pub async fn move_deadline(
    store: &Store,
    name: &str,
    when: &str,
    parts: &EngineParts,
) -> Result<Contest> {
    let when = if when == "now" { rfc3339(unix_now()) } else { rfc3339(future(when)?) };
    let text = store.texts_of(&store.contest(name).await?).await?.file;
    let file = ContestFile::parse(text.as_bytes())?.with_deadline(&when)?;
    store.change_contest(name, &file, parts).await
}

/// `until` is a time, or `none` to take an extension back.
pub async fn extend(store: &Store, name: &str, account: &str, until: &str) -> Result<Contest> {
    let until = (until != "none").then(|| future(until)).transpose()?;
    store.extend(name, &store.known_account(account).await?, until).await
}

/// Puts another file in place of the contest's.
pub async fn replace_file(
    store: &Store,
    name: &str,
    file: &ContestFile,
    parts: &EngineParts,
) -> Result<Contest> {
    let earlier = store.contest(name).await?.deadline;
    match file.arrangements.deadline {
        Some(time) if time <= unix_now() && Some(time) != earlier => Err(has_passed(time)),
        _ => store.change_contest(name, file, parts).await,
    }
}

fn future(text: &str) -> Result<i64> {
    let time = parse_time(text).map_err(Error::invalid)?;
    if time <= unix_now() { Err(has_passed(time)) } else { Ok(time) }
}

/// A slip in the year must not start a final, which cannot be undone.
fn has_passed(time: i64) -> Error {
    Error::Invalid(format!(
        "{} has already passed. To close a contest at once, give `now` as its deadline",
        rfc3339(time)
    ))
}
