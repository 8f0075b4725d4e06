//! The steps that `admin contest` and the organiser's routes share, beyond one call to the store.

use std::sync::Arc;

use anyhow::anyhow;
use sutda_contest::{Arrangements, ContestFile, GivenLimits, parse_time};
use sutda_rules::{Catalogue, GameInfo, Seed};
use sutda_sandbox::{EngineParts, GameRequest, Sandbox};

use crate::error::{Error, Result};
use crate::pool::Cancel;
use crate::store::{Contest, Extension, Store};
use crate::{rfc3339, unix_now};

/// What its organiser should know of a contest and its stored file.
pub async fn notes_on(store: &Store, contest: &Contest) -> Vec<String> {
    let limits = store.file_of(contest).await.map(|file| file.limits).unwrap_or_default();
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
        .chain(store.referee_failures(contest).await.ok().flatten())
        .collect()
}

/// A file that came over the web, where a path can only stand for `plugin`. `is_new` says that the
/// plug-in came with it, and so must be the game.
pub fn parse_sent(
    text: &[u8],
    plugin: Option<&Arc<GameInfo>>,
    is_new: bool,
) -> Result<ContestFile> {
    let find = |typed: &str| match (Catalogue::built_in().named(typed), plugin) {
        (Ok(game), _) | (_, Some(game)) => Ok(Arc::clone(game)),
        (Err(unknown), None) => {
            Err(anyhow!("{unknown}. For a plug-in game, send a zip of its folder too"))
        }
    };
    let file = ContestFile::parse_with(text, &find)?;
    match plugin.filter(|&sent| is_new && *sent != file.game) {
        Some(sent) => Err(Error::Invalid(format!(
            "the file is for {}. To play the game that was sent, write game = {:?}",
            file.game.name, sent.name
        ))),
        None => Ok(file),
    }
}

/// An arena plays on when a referee fails, so a plug-in must first get through a game between its
/// built-ins. It is for a game thread.
pub fn try_game(sandbox: &Sandbox, file: &ContestFile, cancel: Option<&Cancel>) -> Result<()> {
    let game = &file.game;
    if game.plugin.is_none() {
        return Ok(());
    }
    let conditions = &file.conditions(sandbox.parts().latest(game));
    let bots = sandbox.admit_game(conditions)?;
    game.check_seats(2).map_err(|wrong| {
        Error::BrokenGame(format!(
            "{wrong}. Give it a built-in, to fill the seats of a small ladder"
        ))
    })?;
    let seats: Vec<_> =
        bots.iter().cycle().take(*game.seats.start()).map(|bot| ("", bot)).collect();
    let request = GameRequest { conditions, seed: &Seed::new("trial"), seats: &seats, cancel };
    match (!seats.is_empty()).then(|| sandbox.outcome(&request)) {
        Some(Err(void)) => {
            Err(Error::BrokenGame(format!("{void}\n`sutda-host game check` tells more")))
        }
        _ => Ok(()),
    }
}

pub async fn create(
    store: &Store,
    name: &str,
    file: &ContestFile,
    parts: &EngineParts,
) -> Result<Contest> {
    file.arrangements.deadline.map(check_ahead).transpose()?;
    store.add_contest(name, file, parts).await
}

/// Puts another file in place of the contest's.
pub async fn replace_file(
    store: &Store,
    name: &str,
    file: &ContestFile,
    parts: &EngineParts,
) -> Result<Contest> {
    let contest = store.contest(name).await?;
    let Arrangements { deadline, needs_code, .. } = file.arrangements;
    deadline.filter(|&time| Some(time) != contest.deadline).map(check_ahead).transpose()?;
    if contest.join_code.is_some() && needs_code.is_none() {
        return Err(Error::invalid(
            r#"the contest has a join code, so its file must say join = "code", or join = "open" to make it public"#,
        ));
    }
    store.change_contest(name, file, parts).await
}

/// Changes that line of the contest's file. `when` is a time or `now`.
pub async fn move_deadline(
    store: &Store,
    name: &str,
    when: &str,
    parts: &EngineParts,
) -> Result<Contest> {
    let contest = store.contest(name).await?;
    let deadline = match when {
        "now" => contest.deadline.unwrap_or(i64::MAX).min(unix_now()),
        time => check_ahead(parse_time(time).map_err(Error::invalid)?)?,
    };
    let file = store.file_of(&contest).await?.with_deadline(&rfc3339(deadline))?;
    store.change_contest(name, &file, parts).await
}

/// `until` is a time, `now` or `none`.
pub async fn extend(store: &Store, name: &str, account: &str, until: &str) -> Result<Contest> {
    let extension = match until {
        "now" => Extension::EndedNow,
        "none" => Extension::TakenBack,
        time => Extension::Until(parse_time(time).map_err(Error::invalid)?),
    };
    store.extend(name, &store.known_account(account).await?, extension).await
}

/// A slip in the year, or last term's file, must not start a final, which cannot be undone.
fn check_ahead(deadline: i64) -> Result<i64> {
    if deadline <= unix_now() {
        let deadline = rfc3339(deadline);
        return Err(Error::Invalid(format!(
            "the deadline must lie ahead, and {deadline} has already passed"
        )));
    }
    Ok(deadline)
}
