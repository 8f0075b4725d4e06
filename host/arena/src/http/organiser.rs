//! An organiser's view of the whole arena.

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use sutda_rules::text;
use utoipa::{IntoParams, ToSchema};

use super::caller::Organiser;
use super::download::download;
use super::guard::Problem;
use super::id::PathId;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::export::Export;
use crate::ids::{BotId, LadderId};
use crate::ladder::Withdrawn;
use crate::pool::PoolLoad;
use crate::rfc3339;
use crate::store::{Contest, FailedBuild, Version};

#[derive(Serialize, ToSchema)]
pub struct Overview {
    queue: Queue,
    /// Of the games' own ladders.
    #[serde(flatten)]
    troubles: Troubles,
}

#[derive(Serialize, ToSchema)]
pub struct Queue {
    /// Ladder games that are planned or being played.
    games: u64,
    /// Batches of games that fail, and are being tried again. `admin status` says why.
    failing_batches: usize,
    /// Practice games, and submissions that are being admitted.
    practice: PoolLoad,
    /// Null if the arena builds nothing.
    builds: Option<PoolLoad>,
    workers: Vec<WorkerLine>,
}

#[derive(Serialize, ToSchema)]
pub struct WorkerLine {
    name: String,
    jobs: i64,
    seen: String,
    /// Whether it has stopped itself. `admin status` says why.
    has_failed: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Troubles {
    withdrawn: Vec<Withdrawn>,
    /// The latest 100 submissions that did not build, newest first.
    failed_builds: Vec<FailedBuildLine>,
}

#[derive(Serialize, ToSchema)]
pub struct FailedBuildLine {
    owner: String,
    bot: String,
    file: String,
    received: String,
    /// The start of what its sender was told.
    messages: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// By default the games' own ladders.
    contest: Option<String>,
}

impl Troubles {
    /// Of one contest, or else of the games' own ladders.
    pub(super) async fn of(arena: &Arena, contest: Option<&Contest>) -> Result<Troubles> {
        let ladder: Option<LadderId> = contest.map(Contest::ladder);
        let is_here = |bot: &Version| bot.ladder.contest() == contest.map(|it| &*it.name);
        let withdrawn = arena.store.withdrawn_versions().await?.into_iter().filter(is_here);
        let line = |build: FailedBuild| FailedBuildLine {
            owner: build.owner,
            bot: build.bot_name,
            file: build.file_name,
            received: rfc3339(build.received),
            messages: build.messages,
        };
        Ok(Troubles {
            withdrawn: withdrawn.filter_map(Withdrawn::of).collect(),
            failed_builds: arena
                .store
                .failed_builds(ladder.as_ref())
                .await?
                .into_iter()
                .map(line)
                .collect(),
        })
    }
}

/// What is waiting, and what has gone wrong on the games' own ladders.
#[utoipa::path(get, path = "/api/organiser", security(("token" = [])),
    responses((status = 200, body = Overview), (status = "default", body = Problem)))]
pub async fn overview(State(arena): ArenaState, _: Organiser) -> Result<Json<Overview>> {
    let batches = arena.store.open_batches().await?;
    let workers = arena.store.workers().await?.into_iter().map(|worker| WorkerLine {
        name: worker.name,
        jobs: worker.jobs,
        seen: rfc3339(worker.seen),
        has_failed: !worker.error.is_empty(),
    });
    let queue = Queue {
        games: batches.iter().map(|batch| batch.size).sum(),
        failing_batches: batches.iter().filter(|batch| batch.failures > 0).count(),
        practice: arena.practice.load(),
        builds: arena.builder.as_ref().map(|builder| builder.load()),
        workers: workers.collect(),
    };
    Ok(Json(Overview { queue, troubles: Troubles::of(&arena, None).await? }))
}

/// Put a withdrawn bot back on its ladder. Not in a frozen final.
#[utoipa::path(post, path = "/api/organiser/bots/{id}/reinstate", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 204), (status = "default", body = Problem)))]
pub async fn reinstate(
    State(arena): ArenaState,
    organiser: Organiser,
    PathId(id): PathId<BotId>,
) -> Result<StatusCode> {
    arena.store.reinstate(&arena.store.versions_of(id).await?[0]).await?;
    tracing::info!(organiser = organiser.0.id.0, bot = id.0, "reinstated");
    Ok(StatusCode::NO_CONTENT)
}

/// The standings and every game, as from `admin export`.
#[utoipa::path(get, path = "/api/organiser/export", params(ExportQuery), security(("token" = [])),
    responses((status = 200, body = Object), (status = "default", body = Problem)))]
pub async fn export(
    State(arena): ArenaState,
    _: Organiser,
    Query(query): Query<ExportQuery>,
) -> Result<Response> {
    let contest = match &query.contest {
        Some(name) => Some(arena.store.contest(name).await?),
        None => None,
    };
    let export = Export::new(&arena.store, contest.as_ref()).await?;
    let head = text::json(&export.head)?;
    let start = format!(r#"{},"games":["#, head.strip_suffix('}').expect("it is an object"));
    // The games are sent as they are read, since a large contest has too many to hold.
    let games = stream::try_unfold((export, ""), |(mut export, comma)| async move {
        let Some(games) = export.next_games().await? else { return Ok::<_, Error>(None) };
        let games = games.iter().map(text::json).collect::<Result<Vec<_>, _>>()?;
        Ok(Some((format!("{comma}{}", games.join(",")), (export, ","))))
    });
    let whole = stream::iter([Ok(start)]).chain(games).chain(stream::iter([Ok("]}".to_owned())]));
    let name = format!("{}.json", contest.map_or("ladders".to_owned(), |contest| contest.name));
    Ok(download(&name, "application/json", Body::from_stream(whole)))
}
