//! Submitting a bot.

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;

use super::ArenaState;
use super::caller::Caller;
use super::entering::{Entry, Submitted};
use super::guard::Problem;
use super::throttle::SUBMISSIONS;
use crate::error::{Error, Result};
use crate::ids::VersionNumber;
use crate::names;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SubmitQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// By default the game's own ladder.
    contest: Option<String>,
    /// The bot's name. One of yours that exists, in any letter case, gets a new version.
    name: String,
    /// The file's name, whose extension gives the language.
    file: Option<String>,
    /// The version that you mean to replace, or 0 for none. If the bot's latest is another, the answer
    /// is 409. With this, sending the active version's own file again changes nothing.
    #[param(value_type = Option<i64>)]
    replaces: Option<VersionNumber>,
}

/// Submit a bot to its game's ladder, or to a contest.
#[utoipa::path(post, path = "/api/bots", params(SubmitQuery), security(("token" = [])),
    request_body(content_type = "application/octet-stream", description = "The bot's file"),
    responses((status = 201, body = Submitted), (status = 200, body = Submitted, description = "It is unchanged"),
        (status = 422, body = Problem, description = "It did not build, was not admitted, or fails at start-up"),
        (status = "default", body = Problem)))]
pub async fn submit(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<SubmitQuery>,
    body: Body,
) -> Result<impl IntoResponse> {
    let account = caller.account()?.clone();
    let ladder = arena.ladder(&caller, query.game.as_deref(), query.contest.as_deref()).await?;
    let name = names::checked("a bot's name", &query.name)?.to_owned();
    arena.check_open(&caller, &ladder).await?;
    let visitor = caller.visitor();
    let upload = arena.uploads.receive(visitor, query.file.as_deref(), body).await?;
    let pending = arena.pending_submissions.add(ladder.id.clone(), account.id, None);
    let sender = account.id.to_string();
    let entry = Entry { account, visitor, ladder, name, replaces: query.replaces, pending };
    // In a task of its own, since a proxy or a client may stop waiting for one that was in time.
    let enter = async move {
        arena.throttle.counting(SUBMISSIONS, &sender, arena.enter(entry, upload)).await
    };
    let submitted = tokio::spawn(enter).await.map_err(Error::internal)??;
    Ok((if submitted.unchanged { StatusCode::OK } else { StatusCode::CREATED }, Json(submitted)))
}
