//! Games that are played while the visitor waits.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use sutda_rules::{Allowed, Conditions, GameInfo, Purpose, Seed, SettingValue, Settings};
use sutda_sandbox::{AdmitError, AdmitOptions, Bot, BuiltIn, built_in};
use tokio::time::{Instant, sleep_until, timeout_at};
use utoipa::IntoParams;

use super::bots::chosen;
use super::caller::Caller;
use super::guard::Problem;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ladder::MAX_SEATS;
use crate::pool::{Cancel, Claim};
use crate::practice::{LadderVersion, MatchResult, Practice, SeatedBot};
use crate::store::Version;

/// From when the upload has arrived, for waiting, compiling and playing together. A match
/// then answers with the games that it has.
pub(super) const MAX_PRACTICE_TIME: Duration = Duration::from_secs(30);
const MATCH_GAMES: u64 = 150;
pub(super) const JSON: [(axum::http::HeaderName, &str); 1] = [(CONTENT_TYPE, "application/json")];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PracticeQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// The file's name, whose extension gives the language.
    file: Option<String>,
    /// Built-ins' names and ladder bots' ids, separated by commas. `ID:VERSION` is one version of a
    /// ladder bot. By default the easiest built-in.
    against: Option<String>,
    /// `NAME=VALUE` changes to the game's defaults, separated by commas. No number may be raised
    /// above both its default and the ladder's.
    set: Option<String>,
    /// By default a random one.
    seed: Option<String>,
    /// In a single game, your bot's seat. By default 0.
    seat: Option<usize>,
}

enum Opponent {
    BuiltIn(&'static BuiltIn),
    Ladder(SeatedBot),
}

/// Play the body, a bot's file, in one game. It needs no account. Others' logs are left out.
#[utoipa::path(post, path = "/api/practice/game", params(PracticeQuery), security((), ("token" = [])),
    request_body(content_type = "application/octet-stream", description = "The bot's file"),
    responses((status = 200, body = Object, description = "`record`, as from `play --json`, with `notes` and `opponents` as for a match, and a script's costliest `lines` as from `profile --json`"),
        (status = "default", body = Problem)))]
pub async fn one_game(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<PracticeQuery>,
    body: Body,
) -> Result<impl IntoResponse> {
    let seat = query.seat.unwrap_or(0);
    let json = practise(&arena, &caller, query, body, move |practice, seed| {
        let notes = serde_json::to_string(practice.lineup[0].bot.notes())?;
        let opponents = serde_json::to_string(&practice.opponents())?;
        let (record, lines) = practice.one_game(seed, seat)?;
        let (record, lines) = (record.to_json(), serde_json::to_string(&lines)?);
        Ok(format!(
            r#"{{"notes":{notes},"opponents":{opponents},"lines":{lines},"record":{record}}}"#
        ))
    });
    Ok((JSON, json.await?))
}

/// Play the body, a bot's file, in 150 games. It needs no account.
#[utoipa::path(post, path = "/api/practice/match", params(PracticeQuery), security((), ("token" = [])),
    request_body(content_type = "application/octet-stream", description = "The bot's file"),
    responses((status = 200, body = MatchResult), (status = "default", body = Problem)))]
pub async fn many_games(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<PracticeQuery>,
    body: Body,
) -> Result<Json<MatchResult>> {
    practise(&arena, &caller, query, body, |practice, seed| practice.many_games(seed, MATCH_GAMES))
        .await
        .map(Json)
}

async fn practise<T: Send + 'static>(
    arena: &Arena,
    caller: &Caller,
    query: PracticeQuery,
    body: Body,
    play: impl FnOnce(&Practice, &Seed) -> Result<T> + Send + 'static,
) -> Result<T> {
    let ladder = arena.ladder(query.game.as_deref())?;
    let settings =
        settings(&ladder.game, query.set.as_deref().unwrap_or_default(), &ladder.settings)?;
    let conditions = Conditions { settings, ..ladder.clone() };
    let upload = arena.uploads.receive(caller.visitor(), query.file.as_deref(), body).await?;
    let end = Instant::now() + MAX_PRACTICE_TIME;
    let opponents = opponents(arena, caller, ladder, query.against.as_deref());
    let opponents = timeout_at(end, opponents).await.map_err(|_| Error::Busy)??;
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let seed = query.seed.map_or_else(sutda_league::random_seed, Seed::new);
    let job = move |cancel: &Cancel| {
        let name = upload
            .file_name
            .rsplit_once('.')
            .map_or(&*upload.file_name, |(stem, _)| stem)
            .to_owned();
        let options = AdmitOptions { cancel: Some(cancel), ..AdmitOptions::default() };
        let bot = match sandbox.admit_with(&conditions, &upload.file_name, &upload.bytes, options) {
            Err(AdmitError::Cancelled) => return Err(compiled_too_slowly()),
            other => other?,
        };
        let mut lineup = vec![SeatedBot { name, ladder_version: None, bot, shows_log: true }];
        drop(upload);
        for opponent in opponents {
            lineup.push(match opponent {
                Opponent::BuiltIn(bot) => SeatedBot {
                    name: bot.name.to_owned(),
                    ladder_version: None,
                    bot: sandbox.admit_built_in(&conditions, bot)?,
                    shows_log: true,
                },
                Opponent::Ladder(seated) => seated,
            });
        }
        play(&Practice { sandbox: &sandbox, conditions, lineup, cancel }, &seed)
    };
    arena.practice.run_until(Claim::Practice(caller.visitor()), sleep_until(end), job).await
}

fn compiled_too_slowly() -> Error {
    Error::Void(format!(
        "it was still being compiled when the {} s for one practice request ran out. Try again when \
         the arena is less busy, or submit it first: that has longer, and its compiled code is kept",
        MAX_PRACTICE_TIME.as_secs()
    ))
}

/// Larger numbers would make a record, and so the server's memory, as large as a visitor likes.
fn settings(game: &GameInfo, changes: &str, ladder: &Settings) -> Result<Settings> {
    let changes = changes.split(',').filter(|change| !change.is_empty());
    let settings = Settings::parse(game, Purpose::Practice, changes).map_err(Error::invalid)?;
    for setting in
        game.settings.iter().filter(|setting| matches!(setting.allowed, Allowed::Number { .. }))
    {
        if let SettingValue::Number(default) = setting.default_for(Purpose::Practice)
            && let most = default.max(ladder.number(&setting.name))
            && settings.number(&setting.name) > most
        {
            return Err(Error::Invalid(format!(
                "in this arena {} may be at most {most}",
                setting.name
            )));
        }
    }
    Ok(settings)
}

async fn opponents(
    arena: &Arena,
    caller: &Caller,
    ladder: &Conditions,
    list: Option<&str>,
) -> Result<Vec<Opponent>> {
    let game = &ladder.game;
    let names: Vec<_> = list.unwrap_or(&game.sparring_partners[0]).split(',').collect();
    let most = MAX_SEATS.min(*game.seats.end()) - 1;
    if names.len() > most {
        return Err(Error::Invalid(format!(
            "a practice game of {} has room for {most} against you",
            game.title
        )));
    }
    let mut opponents = Vec::new();
    for name in names {
        let unknown =
            || Error::NotFound(format!("{} has no built-in or ladder bot {name:?}", game.title));
        if let Some(bot) = built_in(game, name) {
            opponents.push(Opponent::BuiltIn(bot));
            continue;
        }
        let (id, number) =
            name.split_once(':').map_or((name, None), |(id, number)| (id, Some(number)));
        let number = number.map(str::parse).transpose().map_err(|_| unknown())?;
        let versions = arena.store.versions_of(id.parse().map_err(|_| unknown())?).await?;
        let version = chosen(&versions, number)?;
        if version.game != game.name {
            return Err(unknown());
        }
        if version.is_withdrawn() {
            return Err(Error::NotFound(format!("{} has been withdrawn", version.label())));
        }
        let claim = Claim::Practice(caller.visitor());
        let versions = std::slice::from_ref(version);
        let mut bots =
            arena.bots.load(&arena.store, &arena.practice, claim, ladder, versions).await?;
        opponents.push(Opponent::Ladder(seated_bot(caller, version, bots.remove(0))));
    }
    Ok(opponents)
}

fn seated_bot(caller: &Caller, version: &Version, bot: Bot) -> SeatedBot {
    SeatedBot {
        name: version.label(),
        ladder_version: Some(LadderVersion { id: version.bot_id, version: version.number }),
        bot,
        shows_log: caller.owns(version),
    }
}
