//! An organiser's routes for one contest.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use sutda_contest::{ContestFile, MAX_FILE_BYTES};
use sutda_rules::{Limits, quantity};
use utoipa::{IntoParams, ToSchema};

use super::caller::Organiser;
use super::contests::ContestPage;
use super::download::download;
use super::guard::Problem;
use super::organiser::Troubles;
use super::upload::body_within;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::export::standings_csv;
use crate::ids::{BotId, VersionNumber};
use crate::store::{Contest, Entrant, Version};
use crate::{organising, rfc3339};

#[derive(Serialize, ToSchema)]
pub struct ManagedContest {
    #[serde(flatten)]
    page: ContestPage,
    /// Null if it is open to all.
    join_code: Option<String>,
    file: String,
    /// By name.
    entrants: Vec<EntrantLine>,
    #[serde(flatten)]
    troubles: Troubles,
    /// What you should know of its file.
    notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct EntrantLine {
    name: String,
    joined: String,
    extended_to: Option<String>,
    /// Those that are not withdrawn.
    bots: Vec<EntryLine>,
}

#[derive(Serialize, ToSchema)]
pub struct EntryLine {
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    #[schema(value_type = i64)]
    version: VersionNumber,
    submitted: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NameQuery {
    /// One word, such as `spring-2027`.
    name: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PluginQuery {
    /// The `sha256` from `/api/organiser/games`, if the file's `game` is a path. A contest otherwise
    /// keeps the plug-in that it has.
    game: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DeadlineQuery {
    /// A time with its zone, or `now`.
    when: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExtensionQuery {
    /// An account's name. It is joined to the contest if need be.
    account: String,
    /// A time with its zone; or `now` to end it, which may begin the final; or `none` to take it back.
    until: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AccountQuery {
    /// An account's name.
    account: String,
}

type Managed = Result<Json<ManagedContest>>;

async fn managed(arena: &Arena, contest: Contest) -> Managed {
    let bots = arena.store.active_versions(&contest.ladder()).await?;
    let entry = |bot: &Version| EntryLine {
        id: bot.bot_id,
        name: bot.name.clone(),
        version: bot.number,
        submitted: rfc3339(bot.submitted),
    };
    let line = |entrant: Entrant| EntrantLine {
        bots: bots.iter().filter(|bot| bot.account_id == entrant.account).map(entry).collect(),
        name: entrant.name,
        joined: rfc3339(entrant.joined),
        extended_to: entrant.extended_to.map(rfc3339),
    };
    let file = arena.store.texts_of(&contest).await?.file;
    let notes = organising::notes_on(&arena.store, &contest).await;
    Ok(Json(ManagedContest {
        join_code: contest.join_code.clone(),
        file,
        entrants: arena.store.entrants_of(&contest).await?.into_iter().map(line).collect(),
        troubles: Troubles::of(arena, Some(&contest)).await?,
        notes,
        page: ContestPage::new(arena, contest, None).await?,
    }))
}

/// Logs who did what, and answers with the contest as it now is.
async fn changed(arena: &Arena, by: Organiser, what: &str, contest: Contest) -> Managed {
    tracing::info!(organiser = by.0.id.0, contest = contest.name, "{what}");
    managed(arena, contest).await
}

/// The operator has sized the machine by its `--memory`, so only `admin` can give a contest more.
async fn read_file(
    arena: &Arena,
    by: &Organiser,
    replacing: Option<&Contest>,
    sent: PluginQuery,
    body: Body,
) -> Result<ContestFile> {
    let text = body_within(body, "a contest's file", MAX_FILE_BYTES).await?;
    let kept = replacing.and_then(|contest| contest.conditions.game_sha256.as_ref());
    let plugin = match sent.game.as_ref().or(kept) {
        Some(hash) => Some(arena.store.plugin(hash).await?),
        None => None,
    };
    let file = organising::parse_sent(&text, plugin.as_ref(), sent.game.is_some())?;
    let granted = replacing.map_or(0, |contest| contest.conditions.limits.memory);
    let most = arena.ladders[0].limits.memory.max(granted);
    if file.limits.over(Limits::default()).memory > most {
        return Err(Error::Forbidden(format!(
            "memory under [limits] can be at most {} on this arena, unless its operator makes the contest",
            quantity::size(most)
        )));
    }
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let try_out =
        move |cancel: &_| organising::try_game(&sandbox, &file, Some(cancel)).map(|()| file);
    arena.practice.run(by.claim(), try_out).await
}

/// Make a contest from the body.
#[utoipa::path(post, path = "/api/organiser/contests", operation_id = "create_contest", params(NameQuery, PluginQuery), security(("token" = [])),
    request_body(content_type = "application/toml", description = "A contest.toml"),
    responses((status = 201, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn create(
    State(arena): ArenaState,
    by: Organiser,
    Query(query): Query<NameQuery>,
    Query(plugin): Query<PluginQuery>,
    body: Body,
) -> Result<(StatusCode, Json<ManagedContest>)> {
    let file = read_file(&arena, &by, None, plugin, body).await?;
    let contest =
        organising::create(&arena.store, &query.name, &file, arena.bots.sandbox.parts()).await?;
    Ok((StatusCode::CREATED, changed(&arena, by, "made a contest", contest).await?))
}

/// A contest with its join code, entrants, withdrawals and failed builds.
#[utoipa::path(get, path = "/api/organiser/contests/{name}", operation_id = "manage_contest",
    params(("name" = String, Path)), security(("token" = [])),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn show(State(arena): ArenaState, _: Organiser, Path(name): Path<String>) -> Managed {
    managed(&arena, arena.store.contest(&name).await?).await
}

/// Put the body in place of the contest's file. Once it has entries, its conditions cannot change, but for a mended plug-in game.
#[utoipa::path(post, path = "/api/organiser/contests/{name}", operation_id = "update_contest",
    params(("name" = String, Path), PluginQuery), security(("token" = [])),
    request_body(content_type = "application/toml", description = "A contest.toml"),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn update(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
    Query(plugin): Query<PluginQuery>,
    body: Body,
) -> Managed {
    let file =
        read_file(&arena, &by, Some(&arena.store.contest(&name).await?), plugin, body).await?;
    let contest =
        organising::replace_file(&arena.store, &name, &file, arena.bots.sandbox.parts()).await?;
    changed(&arena, by, "replaced a contest's file", contest).await
}

/// Remove a contest that has no entries.
#[utoipa::path(delete, path = "/api/organiser/contests/{name}", operation_id = "remove_contest",
    params(("name" = String, Path)), security(("token" = [])),
    responses((status = 204), (status = "default", body = Problem)))]
pub async fn remove(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
) -> Result<StatusCode> {
    arena.store.remove_contest(&name, false).await?;
    tracing::info!(organiser = by.0.id.0, contest = name, "removed a contest");
    Ok(StatusCode::NO_CONTENT)
}

/// Move the deadline for everyone, until the final has begun.
#[utoipa::path(post, path = "/api/organiser/contests/{name}/deadline", operation_id = "move_deadline",
    params(("name" = String, Path), DeadlineQuery), security(("token" = [])),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn move_deadline(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
    Query(query): Query<DeadlineQuery>,
) -> Managed {
    let contest =
        organising::move_deadline(&arena.store, &name, &query.when, arena.bots.sandbox.parts())
            .await?;
    changed(&arena, by, "moved a deadline", contest).await
}

/// Give one account a later deadline, which the final waits for.
#[utoipa::path(post, path = "/api/organiser/contests/{name}/extensions", operation_id = "extend",
    params(("name" = String, Path), ExtensionQuery), security(("token" = [])),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn extend(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
    Query(query): Query<ExtensionQuery>,
) -> Managed {
    let contest = organising::extend(&arena.store, &name, &query.account, &query.until).await?;
    changed(&arena, by, "changed an extension", contest).await
}

/// Replace the join code. Those who have joined stay.
#[utoipa::path(post, path = "/api/organiser/contests/{name}/code", operation_id = "renew_code",
    params(("name" = String, Path)), security(("token" = [])),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn renew_code(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
) -> Managed {
    changed(&arena, by, "renewed a join code", arena.store.renew_join_code(&name).await?).await
}

/// Remove an entrant and its bots from the contest, until the final has begun.
#[utoipa::path(delete, path = "/api/organiser/contests/{name}/entrants", operation_id = "remove_entrant",
    params(("name" = String, Path), AccountQuery), security(("token" = [])),
    responses((status = 200, body = ManagedContest), (status = "default", body = Problem)))]
pub async fn remove_entrant(
    State(arena): ArenaState,
    by: Organiser,
    Path(name): Path<String>,
    Query(query): Query<AccountQuery>,
) -> Managed {
    arena.store.remove_entrant(&name, &arena.store.known_account(&query.account).await?).await?;
    changed(&arena, by, "removed an entrant", arena.store.contest(&name).await?).await
}

/// The standings for a spreadsheet, with a row for each entrant who has no bot too.
#[utoipa::path(get, path = "/api/organiser/contests/{name}/standings.csv", operation_id = "standings",
    params(("name" = String, Path)), security(("token" = [])),
    responses((status = 200, content_type = "text/csv"), (status = "default", body = Problem)))]
pub async fn standings(
    State(arena): ArenaState,
    _: Organiser,
    Path(name): Path<String>,
) -> Result<Response> {
    let contest = arena.store.contest(&name).await?;
    let csv = standings_csv(&arena.store, &contest).await?;
    Ok(download(&format!("{}.csv", contest.name), "text/csv; charset=utf-8", csv))
}
