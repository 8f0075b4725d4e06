//! Submitting a bot.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use sutda_rules::Conditions;
use utoipa::{IntoParams, ToSchema};

use super::caller::Caller;
use super::guard::Problem;
use super::throttle::SUBMISSIONS;
use super::upload::Upload;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber};
use crate::ladder::PendingSubmission;
use crate::pool::Claim;
use crate::store::{Submission, SubmitOutcome};
use crate::{names, unix_now};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SubmitQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// The bot's name. One of yours that exists, in any letter case, gets a new version.
    name: String,
    /// The file's name, whose extension gives the language.
    file: Option<String>,
    /// The version that you mean to replace, or 0 for none. If the bot's latest is another, the answer
    /// is 409. With this, sending the active version's own file again changes nothing.
    #[param(value_type = Option<i64>)]
    replaces: Option<VersionNumber>,
}

#[derive(Serialize, ToSchema)]
pub struct Submitted {
    /// The bot's, which all its versions share.
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    #[schema(value_type = i64)]
    version: VersionNumber,
    /// Whether that version was there already. See `replaces`.
    unchanged: bool,
    /// What you should know although it was admitted.
    notes: Vec<String>,
}

/// Submit a bot to its game's ladder.
#[utoipa::path(post, path = "/api/bots", params(SubmitQuery), security(("token" = [])),
    request_body(content_type = "application/octet-stream", description = "The bot's file"),
    responses((status = 201, body = Submitted), (status = 200, body = Submitted, description = "It is unchanged"),
        (status = 422, body = Problem, description = "It was not admitted, or fails at start-up"),
        (status = "default", body = Problem)))]
pub async fn submit(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<SubmitQuery>,
    body: Body,
) -> Result<impl IntoResponse> {
    let account = caller.account()?.id;
    let ladder = arena.ladder(query.game.as_deref())?.clone();
    let name = names::checked("a bot's name", &query.name)?.to_owned();
    arena.store.policy().await?.check_deadline(unix_now())?;
    let upload = arena.uploads.receive(caller.visitor(), query.file.as_deref(), body).await?;
    let pending = arena.pending_submissions.add();
    // In a task of its own, since a proxy or a client may stop waiting for one that was in time.
    let enter = async move {
        let enter = enter(&arena, &caller, ladder, &name, query.replaces, upload, pending);
        arena.throttle.counting(SUBMISSIONS, &account.to_string(), enter).await
    };
    let submitted = tokio::spawn(enter).await.map_err(Error::internal)??;
    Ok((if submitted.unchanged { StatusCode::OK } else { StatusCode::CREATED }, Json(submitted)))
}

async fn enter(
    arena: &Arena,
    caller: &Caller,
    ladder: Conditions,
    name: &str,
    replaces: Option<VersionNumber>,
    upload: Upload,
    pending: PendingSubmission,
) -> Result<Submitted> {
    let account = caller.account()?.id;
    let game = Arc::clone(&ladder.game);
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let admit = move |_: &_| {
        let bot = sandbox.admit(&ladder, &upload.file_name, &upload.bytes)?;
        sandbox.check_start_up(&bot, &ladder, &upload.file_name)?;
        Ok((bot, upload))
    };
    let (bot, upload) = arena.practice.run(Claim::Submission(caller.visitor()), admit).await?;
    let players = arena.leaderboard(Some(&game.name)).await?.players;
    let submission = Submission {
        account,
        game: &game.name,
        name,
        file_name: &upload.file_name,
        sha256: bot.sha256(),
        bytes: &upload.bytes,
        received: pending.received,
        replaces,
        standing_of: &|id, version| {
            players.iter().find(|player| (player.id, player.version) == (id, version))?.standing()
        },
    };
    let SubmitOutcome { bot: id, name, version, is_new } = arena.store.submit(submission).await?;
    tracing::info!(
        bot = id.0,
        version = version.0,
        is_new,
        account = account.0,
        game = game.name,
        "submitted"
    );
    Ok(Submitted { id, name, version, unchanged: !is_new, notes: bot.notes().to_vec() })
}
