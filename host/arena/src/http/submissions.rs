//! Submitting a bot.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::caller::Caller;
use super::guard::Problem;
use super::ladders::Ladder;
use super::throttle::SUBMISSIONS;
use super::upload::Upload;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber};
use crate::ladder::PendingSubmission;
use crate::names;
use crate::pool::Claim;
use crate::store::{FailedBuild, Submission, SubmitOutcome};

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
    let account = caller.account()?.id;
    let ladder = arena.ladder(&caller, query.game.as_deref(), query.contest.as_deref()).await?;
    let name = names::checked("a bot's name", &query.name)?.to_owned();
    arena.check_open(&caller, &ladder).await?;
    let upload = arena.uploads.receive(caller.visitor(), query.file.as_deref(), body).await?;
    let pending = arena.pending_submissions.add(ladder.id.clone(), account);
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
    ladder: Ladder,
    name: &str,
    replaces: Option<VersionNumber>,
    mut upload: Upload,
    pending: PendingSubmission,
) -> Result<Submitted> {
    let account = caller.account()?;
    let claim = Claim::Submission(caller.visitor());
    let built = arena.build_if_source(caller, claim, &ladder.conditions.game, &mut upload).await;
    if let Err(Error::NotBuilt(failure)) = &built {
        let failed = FailedBuild {
            account_id: account.id,
            owner: account.name.clone(),
            ladder: ladder.id.clone(),
            bot_name: name.to_owned(),
            file_name: upload.file.name.clone(),
            received: pending.received(),
            messages: failure.text.clone(),
        };
        arena.store.add_failed_build(&failed).await?;
    }
    built?;

    let sandbox = Arc::clone(&arena.bots.sandbox);
    let conditions = ladder.conditions.clone();
    let admit = move |_: &_| {
        let bot = sandbox.admit(&conditions, &upload.file.name, upload.bot_bytes())?;
        sandbox.check_start_up(&bot, &conditions, &upload.file.name)?;
        Ok((bot, upload))
    };
    let (bot, upload) = arena.practice.run(claim, admit).await?;
    pending.take_turn().await;
    let players = arena.leaderboard(&ladder).await?.players;
    let submission = Submission {
        account,
        ladder: &ladder.id,
        conditions: &ladder.conditions,
        name,
        file_name: &upload.file.name,
        sha256: bot.sha256(),
        bytes: upload.bot_bytes(),
        source: upload.built.is_some().then_some(&upload.file.bytes),
        received: pending.received(),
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
        account = account.id.0,
        game = ladder.conditions.game.name,
        contest = ladder.id.contest(),
        "submitted"
    );
    Ok(Submitted { id, name, version, unchanged: !is_new, notes: upload.notes_with(&bot) })
}
