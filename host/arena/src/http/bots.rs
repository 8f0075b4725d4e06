//! Submitting a bot, and its page.

use std::collections::HashMap;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use sutda_rules::{Fault, GameInfo, Seed};
use utoipa::{IntoParams, ToSchema};

use super::caller::Caller;
use super::guard::Problem;
use super::throttle::SUBMISSIONS;
use super::upload::Upload;
use super::{Arena, Shared};
use crate::credentials::checked_name;
use crate::error::{Error, Result};
use crate::ladder::{Player, Receipt};
use crate::pool::Claim;
use crate::store::{Batch, Submission, Version};
use crate::unix_now;

const SHOWN_GAMES: i64 = 30;
const SHOWN_FAULTS: i64 = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SubmitQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// The bot's name. One of yours that exists gets a new version.
    name: String,
    /// The file's name, whose extension gives the language.
    file: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct VersionQuery {
    /// By default the latest.
    version: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct Submitted {
    /// The bot's, which all its versions share.
    id: i64,
    version: i64,
    /// What you should know although it was admitted.
    notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct BotPage {
    id: i64,
    name: String,
    owner: String,
    game: String,
    /// Whether the caller owns it.
    mine: bool,
    /// Its place on the ladder, unless it was withdrawn.
    standing: Option<Player>,
    /// Newest first.
    versions: Vec<VersionLine>,
    /// Whose games these are.
    version: i64,
    games: Vec<GameLine>,
    faults: Vec<GameLine>,
}

#[derive(Serialize, ToSchema)]
pub struct VersionLine {
    number: i64,
    submitted: String,
    /// `active`, `replaced`, or `withdrawn`.
    state: String,
    /// Why it was withdrawn, to follow "withdrawn for".
    withdrawal: Option<String>,
    /// For its owner alone.
    file: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct GameLine {
    /// For `/api/games/{id}`.
    id: String,
    #[schema(value_type = String)]
    seed: Seed,
    /// In seat order.
    players: Vec<String>,
    /// This bot's.
    seat: usize,
    /// Empty if the game was void.
    scores: Vec<i64>,
    /// This bot's. Its message is for the owner alone.
    #[schema(value_type = Option<Object>)]
    fault: Option<Fault>,
    void: Option<String>,
}

/// Submit a bot to its game's ladder.
#[utoipa::path(post, path = "/api/bots", params(SubmitQuery), security(("token" = [])),
    request_body(content_type = "application/octet-stream", description = "The bot's file"),
    responses((status = 201, body = Submitted), (status = 422, body = Problem, description = "It was not admitted"),
        (status = "default", body = Problem)))]
pub async fn submit(
    State(arena): Shared,
    caller: Caller,
    Query(query): Query<SubmitQuery>,
    body: Body,
) -> Result<impl IntoResponse> {
    let account = caller.account()?.id;
    let ((game, _), name) =
        (arena.ladder(query.game.as_deref())?, checked_name("a bot's name", &query.name)?);
    arena.store.policy().await?.check_deadline(unix_now())?;
    let upload = arena.uploads.receive(caller.visitor(), query.file.as_deref(), body).await?;
    let receipt = arena.receipts.issue();
    arena.throttle.count(SUBMISSIONS, &account.to_string())?;
    let name = name.to_owned();
    // In a task of its own, since a proxy or a client may stop waiting for one that was in time.
    let enter = async move {
        let answer = enter(&arena, &caller, game, &name, upload, receipt).await;
        if answer.as_ref().is_err_and(Error::is_the_arenas_fault) {
            arena.throttle.refund(SUBMISSIONS, &account.to_string());
        }
        answer
    };
    Ok((StatusCode::CREATED, Json(tokio::spawn(enter).await.map_err(Error::internal)??)))
}

async fn enter(
    arena: &Arena,
    caller: &Caller,
    game: &'static GameInfo,
    name: &str,
    upload: Upload,
    receipt: Receipt,
) -> Result<Submitted> {
    let (account, stable) = (caller.account()?.id, arena.stable());
    let admit =
        move |_: &_| Ok((stable.sandbox.admit(game, &upload.file_name, &upload.bytes)?, upload));
    let (bot, upload) = arena.practice.run(Claim::Submission(caller.visitor()), admit).await?;
    let submission = Submission {
        account,
        game: game.name,
        name,
        file_name: &upload.file_name,
        sha256: bot.sha256(),
        bytes: &upload.bytes,
        received: receipt.time,
    };
    let (id, version) = arena.store.submit(submission).await?;
    tracing::info!(bot = id, version, account, game = game.name, "submitted");
    Ok(Submitted { id, version, notes: bot.notes().to_vec() })
}

fn chosen<'a>(versions: &'a [Version], query: &VersionQuery) -> Result<&'a Version> {
    let found =
        versions.iter().find(|version| query.version.is_none_or(|number| number == version.number));
    found.ok_or_else(|| Error::NotFound("the bot has no such version, or no longer".to_owned()))
}

/// A bot's versions, and one version's latest games and faults.
#[utoipa::path(get, path = "/api/bots/{id}", params(("id" = i64, Path), VersionQuery), security((), ("token" = [])),
    responses((status = 200, body = BotPage), (status = "default", body = Problem)))]
pub async fn show(
    State(arena): Shared,
    caller: Caller,
    Path(id): Path<i64>,
    Query(query): Query<VersionQuery>,
) -> Result<Json<BotPage>> {
    let versions = arena.store.versions_of(id).await?;
    let version = chosen(&versions, &query)?;
    let mine = caller.owns(version);
    let line = |version: &Version| VersionLine {
        number: version.number,
        submitted: crate::rfc3339(version.submitted),
        state: version.state.clone(),
        withdrawal: version.withdrawal(),
        file: mine.then(|| version.file_name.clone()),
    };
    Ok(Json(BotPage {
        id,
        name: version.name.clone(),
        owner: version.owner.clone(),
        game: version.game.clone(),
        mine,
        standing: arena
            .leaderboard(Some(&version.game))
            .await?
            .players
            .into_iter()
            .find(|player| player.id == id),
        versions: versions.iter().map(line).collect(),
        version: version.number,
        games: game_lines(&arena, version, false, mine).await?,
        faults: game_lines(&arena, version, true, mine).await?,
    }))
}

async fn game_lines(
    arena: &Arena,
    version: &Version,
    only_faults: bool,
    is_owner: bool,
) -> Result<Vec<GameLine>> {
    let (mut batches, mut lines) = (HashMap::new(), Vec::new());
    for game in arena
        .store
        .games_of(version.id, only_faults, if only_faults { SHOWN_FAULTS } else { SHOWN_GAMES })
        .await?
    {
        let batch = match batches.entry(game.batch) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => {
                entry.insert(arena.store.batch(game.batch).await?)
            }
        };
        let seated = || Batch::seated(&batch.members, game.number);
        let seat = seated().position(|member| member.id == version.id).unwrap_or_default();
        let fault = game.result.faults.into_iter().find(|(faulty, _)| *faulty == seat);
        let players: Vec<_> = seated().map(Version::label).collect();
        lines.push(GameLine {
            id: format!("{}-{}", game.batch, game.number),
            seed: batch.seed_of(game.number),
            void: game.result.void.map(|void| format!("{}: {void}", players[void.seat])),
            players,
            seat,
            scores: game.result.scores,
            fault: fault.map(|(_, fault)| if is_owner { fault } else { fault.for_strangers() }),
        });
    }
    Ok(lines)
}

/// The file, to its owner alone.
#[utoipa::path(get, path = "/api/bots/{id}/source", params(("id" = i64, Path), VersionQuery), security(("token" = [])),
    responses((status = 200, content_type = "application/octet-stream"), (status = "default", body = Problem)))]
pub async fn source(
    State(arena): Shared,
    caller: Caller,
    Path(id): Path<i64>,
    Query(query): Query<VersionQuery>,
) -> Result<impl IntoResponse> {
    let versions = arena.store.versions_of(id).await?;
    let version = chosen(&versions, &query)?;
    caller.must_own(version)?;
    let name: String = url::form_urlencoded::byte_serialize(version.file_name.as_bytes()).collect();
    let disposition = format!("attachment; filename*=UTF-8''{}", name.replace('+', "%20"));
    let headers =
        [(CONTENT_TYPE, "application/octet-stream".to_owned()), (CONTENT_DISPOSITION, disposition)];
    Ok((headers, arena.store.file(&version.sha256).await?))
}

/// Remove one of your bots, with its versions and games. Not after the deadline.
#[utoipa::path(delete, path = "/api/bots/{id}", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 204), (status = "default", body = Problem)))]
pub async fn remove(
    State(arena): Shared,
    caller: Caller,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    caller.must_own(&arena.store.versions_of(id).await?[0])?;
    arena.store.policy().await?.check_deadline(unix_now())?;
    arena.store.remove_bot(id).await.map(|()| StatusCode::NO_CONTENT)
}
