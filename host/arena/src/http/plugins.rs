//! A contest's plug-in game: an organiser sends it, and entrants get it.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use sutda_plugin::{MAX_PACKAGE_BYTES, package_name};
use sutda_project::RULES_FILE;
use sutda_rules::GameInfo;
use sutda_rules::plugin::Plugin;
use utoipa::ToSchema;

use super::caller::{Caller, Organiser};
use super::download::download;
use super::guard::Problem;
use super::upload::large_body_within;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};

#[derive(Serialize, ToSchema)]
pub struct AddedGame {
    name: String,
    /// The value of `game=` when a contest is made or changed.
    sha256: String,
}

/// A game that is a plug-in. As bytes it is its package, so that many downloads share one copy.
struct ContestGame(Arc<GameInfo>);

impl ContestGame {
    async fn find(arena: &Arena, caller: &Caller, contest: &str) -> Result<ContestGame> {
        let game = arena.ladder(caller, None, Some(contest)).await?.conditions.game;
        match game.plugin {
            Some(_) => Ok(ContestGame(game)),
            None => Err(Error::NotFound(format!("{} is no plug-in game", game.title))),
        }
    }

    fn plugin(&self) -> &Plugin {
        self.0.plugin.as_ref().expect("`find` has checked that")
    }
}

impl AsRef<[u8]> for ContestGame {
    fn as_ref(&self) -> &[u8] {
        &self.plugin().package
    }
}

/// The contest's plug-in game as one file, for `--game` on your own machine.
#[utoipa::path(get, path = "/api/contests/{name}/game", operation_id = "contest_game", params(("name" = String, Path)),
    security((), ("token" = [])), responses((status = 200, content_type = "application/zip"), (status = "default", body = Problem)))]
pub async fn package(
    State(arena): ArenaState,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = ContestGame::find(&arena, &caller, &name).await?;
    Ok(download(&package_name(&game.0.name), "application/zip", Bytes::from_owner(game)))
}

/// The rules of the contest's plug-in game.
#[utoipa::path(get, path = "/api/contests/{name}/rules.md", operation_id = "contest_rules", params(("name" = String, Path)),
    security((), ("token" = [])), responses((status = 200, content_type = "text/markdown"), (status = "default", body = Problem)))]
pub async fn rules(
    State(arena): ArenaState,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Response> {
    let game = ContestGame::find(&arena, &caller, &name).await?;
    Ok(download(RULES_FILE, "text/markdown; charset=utf-8", game.plugin().rules.clone()))
}

/// Send a plug-in game, just before making a contest of it.
#[utoipa::path(post, path = "/api/organiser/games", operation_id = "add_game", security(("token" = [])),
    request_body(content_type = "application/zip", description = "A zip of the game's folder"),
    responses((status = 201, body = AddedGame), (status = "default", body = Problem)))]
pub async fn add(
    State(arena): ArenaState,
    by: Organiser,
    body: Body,
) -> Result<(StatusCode, Json<AddedGame>)> {
    let zip = large_body_within(body, "a game", MAX_PACKAGE_BYTES).await?;
    let read = move |_: &_| {
        sutda_plugin::from_package(&zip).map_err(|why| Error::BrokenGame(why.to_string()))
    };
    let game = arena.practice.run(by.claim(), read).await?;
    arena.store.add_plugin(&game).await?;
    let sha256 = game.sha256().expect("it is a plug-in").to_owned();
    Ok((StatusCode::CREATED, Json(AddedGame { name: game.name.clone(), sha256 })))
}
