//! A bot's page, its files and its removal.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::ArenaState;
use super::bot_games::{GameLine, game_lines};
use super::caller::Caller;
use super::download::download;
use super::guard::Problem;
use super::id::PathId;
use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber};
use crate::ladder::{Leaderboard, Player};
use crate::store::{GameFilter, Standing, Version, VersionState};

const SHOWN_GAMES: i64 = 30;
const SHOWN_FAULTS: i64 = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct VersionQuery {
    /// By default the latest.
    #[param(value_type = Option<i64>)]
    pub version: Option<VersionNumber>,
}

#[derive(Serialize, ToSchema)]
pub struct BotPage {
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    owner: String,
    game: String,
    /// Null on the game's own ladder.
    contest: Option<String>,
    /// Whether it is a built-in that plays in the contest.
    mark: bool,
    /// Whether the caller owns it.
    mine: bool,
    /// This version's place on the ladder, or where it stood when it was replaced. Null if it was withdrawn.
    standing: Option<Player>,
    /// Newest first.
    versions: Vec<VersionLine>,
    /// Whose standing and games these are.
    #[schema(value_type = i64)]
    version: VersionNumber,
    games: Vec<GameLine>,
    faults: Vec<GameLine>,
}

#[derive(Serialize, ToSchema)]
pub struct VersionLine {
    #[schema(value_type = i64)]
    number: VersionNumber,
    submitted: String,
    /// `active`, `replaced`, or `withdrawn`.
    #[schema(value_type = String)]
    state: VersionState,
    /// Why it was withdrawn, to follow "withdrawn for".
    withdrawal: Option<String>,
    /// For its owner alone.
    file: Option<String>,
    /// Now, or when it was replaced. Null if it is or was unrated.
    standing: Option<Standing>,
}

/// The version of that number among a bot's, or else the latest.
pub(super) fn chosen(versions: &[Version], number: Option<VersionNumber>) -> Result<&Version> {
    let found =
        versions.iter().find(|version| number.is_none_or(|number| number == version.number));
    found.ok_or_else(|| Error::NotFound("the bot has no such version, or no longer".to_owned()))
}

/// A bot's versions, and one version's latest games and faults.
#[utoipa::path(get, path = "/api/bots/{id}", params(("id" = i64, Path), VersionQuery), security((), ("token" = [])),
    responses((status = 200, body = BotPage), (status = "default", body = Problem)))]
pub async fn show(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<BotId>,
    Query(query): Query<VersionQuery>,
) -> Result<Json<BotPage>> {
    let (versions, ladder) = arena.visible_bot(&caller, id).await?;
    let version = chosen(&versions, query.version)?;
    let mine = caller.owns(version);
    let Leaderboard { players, marks, .. } = arena.leaderboard(&ladder).await?;
    let on_the_ladder = players.into_iter().chain(marks).find(|player| player.id == id);
    let player = |version: &Version| {
        let now = on_the_ladder.clone().filter(|player| player.version == version.number);
        now.or_else(|| Player::as_last_rated(version))
    };
    let line = |version: &Version| VersionLine {
        number: version.number,
        submitted: crate::rfc3339(version.submitted),
        state: version.state,
        withdrawal: version.withdrawal(),
        file: mine.then(|| version.file_name.clone()),
        standing: player(version).and_then(|player| player.standing()),
    };
    let all = GameFilter::all_of(version.id);
    let games = arena.store.games_of(all, 0, SHOWN_GAMES).await?;
    let faults =
        arena.store.games_of(GameFilter { only_faults: true, ..all }, 0, SHOWN_FAULTS).await?;
    Ok(Json(BotPage {
        id,
        name: version.name.clone(),
        owner: version.owner.clone(),
        game: version.game.clone(),
        contest: ladder.contest.map(|contest| contest.name),
        mark: version.is_mark(),
        mine,
        standing: player(version),
        versions: versions.iter().map(line).collect(),
        version: version.number,
        games: game_lines(&arena, &caller, version, games).await?,
        faults: game_lines(&arena, &caller, version, faults).await?,
    }))
}

/// The file as it was sent, to its owner alone.
#[utoipa::path(get, path = "/api/bots/{id}/source", params(("id" = i64, Path), VersionQuery), security(("token" = [])),
    responses((status = 200, content_type = "application/octet-stream"), (status = "default", body = Problem)))]
pub async fn source(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<BotId>,
    Query(query): Query<VersionQuery>,
) -> Result<impl IntoResponse> {
    let (versions, _) = arena.visible_bot(&caller, id).await?;
    let version = chosen(&versions, query.version)?;
    caller.must_own(version)?;
    let file = arena.store.file(version.sent_sha256()).await?;
    Ok(download(&version.file_name, "application/octet-stream", file))
}

/// Remove one of your bots, with its versions and games. Not after the deadline.
#[utoipa::path(delete, path = "/api/bots/{id}", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 204), (status = "default", body = Problem)))]
pub async fn remove(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<BotId>,
) -> Result<StatusCode> {
    let (versions, ladder) = arena.visible_bot(&caller, id).await?;
    caller.must_own(&versions[0])?;
    arena.check_open(&caller, &ladder).await?;
    arena.store.remove_bot(&versions[0]).await.map(|()| StatusCode::NO_CONTENT)
}
