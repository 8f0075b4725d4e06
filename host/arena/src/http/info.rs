//! What anyone may read about the arena.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};
use sutda_rules::{Conditions, GameInfo};
use sutda_toolchains::LANGUAGES;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{IntoParams, OpenApi};

use super::caller::Caller;
use super::guard::Problem;
use super::{
    ArenaState, accounts, bot_games, bots, contests, hand_games, health, organiser,
    organiser_contests, plugins, practice, source, submissions, tokens, watch,
};
use crate::error::Result;
use crate::ladder::{Leaderboard, MAX_SEATS};

#[derive(OpenApi)]
#[openapi(
    info(title = "sutda-host arena"),
    paths(
        health::health,
        openapi,
        arena,
        leaderboard,
        accounts::register,
        accounts::log_in,
        accounts::log_out,
        accounts::me,
        accounts::change_password,
        tokens::list,
        tokens::create,
        tokens::revoke,
        submissions::submit,
        bots::show,
        bot_games::list,
        bot_games::opponents,
        bots::source,
        bots::remove,
        practice::one_game,
        practice::many_games,
        watch::ladder_game,
        source::sdk,
        hand_games::start,
        hand_games::show,
        hand_games::play,
        contests::list,
        contests::show,
        contests::file,
        plugins::package,
        plugins::rules,
        plugins::add,
        contests::join,
        organiser::overview,
        organiser::export,
        organiser::reinstate,
        organiser_contests::create,
        organiser_contests::show,
        organiser_contests::update,
        organiser_contests::remove,
        organiser_contests::move_deadline,
        organiser_contests::extend,
        organiser_contests::renew_code,
        organiser_contests::remove_entrant,
        organiser_contests::standings,
    )
)]
struct Routes;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// By default the game's own ladder.
    contest: Option<String>,
}

/// This document.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = 200, body = Object)))]
pub async fn openapi() -> Json<utoipa::openapi::OpenApi> {
    let mut document = Routes::openapi();
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", token);
    Json(document)
}

/// A game as the page needs it.
pub fn describe(game: &GameInfo) -> Value {
    let mut described = sutda_sandbox::describe(game);
    described["most_opponents"] = json!(MAX_SEATS.min(*game.seats.end()) - 1);
    if game.plugin.is_some() {
        let own = LANGUAGES.iter().filter_map(|it| Some((it.name, it.games_own_starter(game)?)));
        described["starters"] = json!(BTreeMap::from_iter(own));
    }
    described
}

/// The games with their settings and built-ins, the limits and terms, the languages that it
/// builds, and the operator's rules.
#[utoipa::path(get, path = "/api/arena", responses((status = 200, body = Object)))]
pub async fn arena(State(arena): ArenaState) -> Result<Json<Value>> {
    let policy = arena.store.policy().await?;
    let games = arena.ladders.iter().map(|Conditions { game, engine, settings, .. }| {
        let mut described = describe(game);
        described["engine"] = json!(engine);
        described["ladder_settings"] = json!(settings);
        described
    });
    let built = arena.builder.iter().flat_map(|builder| &builder.languages);
    Ok(Json(json!({
        "engine": arena.ladders[0].engine,
        "limits": arena.ladders[0].limits,
        "terms": arena.ladders[0].terms,
        "registration_open": policy.is_registration_open,
        "max_bots": policy.max_bots,
        "max_file_bytes": sutda_sandbox::MAX_WASM_BYTES,
        "builds": built.map(|language| language.name).collect::<Vec<_>>(),
        "deadline": policy.deadline.map(crate::rfc3339),
        "deadline_passed": policy.passed_deadline().is_some(),
        "games": games.collect::<Vec<_>>(),
    })))
}

/// A game's or a contest's ladder, or its final once the deadline has passed.
#[utoipa::path(get, path = "/api/leaderboard", params(GameQuery), security((), ("token" = [])),
    responses((status = 200, body = Leaderboard), (status = "default", body = Problem)))]
pub async fn leaderboard(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<GameQuery>,
) -> Result<Json<Leaderboard>> {
    let ladder = arena.ladder(&caller, query.game.as_deref(), query.contest.as_deref()).await?;
    arena.leaderboard(&ladder).await.map(Json)
}
