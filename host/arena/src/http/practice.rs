//! Games that are played while the visitor waits.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use sutda_rules::{Allowed, Conditions, Purpose, Seed, SettingValue, Settings};
use tokio::time::{Instant, sleep_until, timeout_at};
use utoipa::IntoParams;

use super::caller::Caller;
use super::guard::Problem;
use super::ladders::Ladder;
use super::opponents::{ITSELF, opponents, seat_own_file};
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::pool::{Cancel, Claim};
use crate::practice::{MatchResult, Practice, SeatedBot};

/// From when the upload has arrived and any source is built, for waiting, compiling and playing together. A match
/// then answers with the games that it has.
pub(super) const MAX_PRACTICE_TIME: Duration = Duration::from_secs(30);
const MATCH_GAMES: u64 = 150;
pub(super) const JSON: [(axum::http::HeaderName, &str); 1] = [(CONTENT_TYPE, "application/json")];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PracticeQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// A contest to practise in, under its conditions and against its bots.
    contest: Option<String>,
    /// The file's name, whose extension gives the language.
    file: Option<String>,
    /// Built-ins' names and ladder bots' ids, separated by commas. `ID:VERSION` is one version of a
    /// ladder bot. By default the easiest built-in.
    against: Option<String>,
    /// `NAME=VALUE` changes to the game's defaults, or to the contest's settings, separated by commas.
    /// No number may be raised above both its default and the ladder's.
    set: Option<String>,
    /// By default a random one.
    seed: Option<String>,
    /// In a single game, your bot's seat. By default 0.
    seat: Option<usize>,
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
        let notes = serde_json::to_string(&practice.notes)?;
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
    let ladder = arena.ladder(caller, query.game.as_deref(), query.contest.as_deref()).await?;
    let settings = settings(&ladder, query.set.as_deref().unwrap_or_default())?;
    let conditions = Conditions { settings, ..ladder.conditions.clone() };
    let claim = Claim::Practice(caller.visitor());
    let mut upload = arena.uploads.receive(caller.visitor(), query.file.as_deref(), body).await?;
    arena.build_for_practice(caller, &conditions.game, &mut upload).await?;
    let end = Instant::now() + MAX_PRACTICE_TIME;
    let opponents = opponents(arena, caller, &ladder, query.against.as_deref());
    let opponents = timeout_at(end, opponents).await.map_err(|_| Error::Busy)??;
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let seed = query.seed.map_or_else(sutda_league::random_seed, Seed::new);
    let job = move |cancel: &Cancel| {
        let own =
            seat_own_file(&sandbox, &conditions, &upload.file.name, upload.bot_bytes(), cancel)?;
        let notes = upload.notes_with(&own.bot);
        drop(upload);
        let mut lineup = vec![own];
        for opponent in opponents {
            lineup.push(opponent.seated(&sandbox, &conditions)?);
        }
        // In a game without built-ins, a bot meets itself.
        if lineup.len() == 1 {
            lineup.push(SeatedBot {
                name: ITSELF.to_owned(),
                bot: lineup[0].bot.clone(),
                ..lineup[0]
            });
        }
        play(&Practice { sandbox: &sandbox, conditions, lineup, notes, cancel }, &seed)
    };
    arena.practice.run_until(claim, sleep_until(end), job).await
}

/// Larger numbers would make a record, and so the server's memory, as large as a visitor likes.
fn settings(ladder: &Ladder, changes: &str) -> Result<Settings> {
    let Conditions { game, settings: usual, .. } = &ladder.conditions;
    let contests = usual.iter().filter(|_| ladder.contest.is_some());
    let changes = changes.split(',').filter(|change| !change.is_empty()).map(str::to_owned);
    let changes = contests.map(|(name, value)| format!("{name}={value}")).chain(changes);
    let settings = Settings::parse(game, Purpose::Practice, changes).map_err(Error::invalid)?;
    for setting in
        game.settings.iter().filter(|setting| matches!(setting.allowed, Allowed::Number { .. }))
    {
        if let SettingValue::Number(default) = setting.default_for(Purpose::Practice)
            && let most = default.max(usual.number(&setting.name))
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
