//! The routes.

mod accounts;
mod bot_games;
mod bots;
mod caller;
mod contests;
mod download;
mod entering;
mod guard;
mod hand_games;
mod health;
mod id;
mod info;
mod ladders;
mod listener;
mod opponents;
mod organiser;
mod organiser_contests;
mod plugins;
mod practice;
mod ration;
mod source;
mod submissions;
mod throttle;
mod tokens;
mod upload;
mod watch;

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::routing::{delete, get, post};
use axum::{Router, middleware};
use sutda_rules::Conditions;
use tokio::sync::watch::Receiver;

pub use listener::serve;

use self::hand_games::HandGames;
use self::health::LastGoodWrite;
use self::throttle::Throttle;
use self::upload::UploadRoom;
use crate::builds::Builder;
use crate::ladder::{PendingSubmissions, PublishedStandings};
use crate::page;
use crate::pool::Pool;
use crate::store::Store;
use crate::stored_bots::StoredBots;

pub struct Arena {
    store: Store,
    bots: StoredBots,
    practice: Pool,
    /// `None` without `--build-source`.
    builder: Option<Arc<Builder>>,
    /// What each game's own ladder is played under.
    ladders: Vec<Conditions>,
    hand_games: HandGames,
    pub published: PublishedStandings,
    pub pending_submissions: PendingSubmissions,
    last_good: LastGoodWrite,
    throttle: Throttle,
    uploads: UploadRoom,
    is_behind_proxy: bool,
    /// Turns true when the process is to end.
    stopping: Receiver<bool>,
}

type ArenaState = axum::extract::State<Arc<Arena>>;

impl Arena {
    pub fn new(
        store: Store,
        bots: StoredBots,
        practice: Pool,
        builder: Option<Builder>,
        ladders: Vec<Conditions>,
        is_behind_proxy: bool,
        stopping: Receiver<bool>,
    ) -> Arena {
        Arena {
            store,
            bots,
            practice,
            builder: builder.map(Arc::new),
            ladders,
            hand_games: HandGames::default(),
            published: PublishedStandings::default(),
            pending_submissions: PendingSubmissions::default(),
            last_good: LastGoodWrite::default(),
            throttle: Throttle::default(),
            uploads: UploadRoom::default(),
            is_behind_proxy,
            stopping,
        }
    }
}

fn router(arena: Arc<Arena>) -> Router {
    let mut router = Router::new()
        .route("/healthz", get(health::health))
        .route("/api/openapi.json", get(info::openapi))
        .route("/api/arena", get(info::arena))
        .route("/api/leaderboard", get(info::leaderboard))
        .route("/api/accounts", post(accounts::register))
        .route("/api/session", get(accounts::me).post(accounts::log_in).delete(accounts::log_out))
        .route("/api/password", post(accounts::change_password))
        .route("/api/tokens", get(tokens::list).post(tokens::create))
        .route("/api/tokens/{id}", delete(tokens::revoke))
        .route("/api/bots", post(submissions::submit))
        .route("/api/bots/{id}", get(bots::show).delete(bots::remove))
        .route("/api/bots/{id}/games", get(bot_games::list))
        .route("/api/bots/{id}/opponents", get(bot_games::opponents))
        .route("/api/bots/{id}/source", get(bots::source))
        .route("/api/games/{id}", get(watch::ladder_game))
        .route("/api/practice/game", post(practice::one_game))
        .route("/api/practice/match", post(practice::many_games))
        .route("/api/sdk", get(source::sdk))
        .route("/api/hand-games", post(hand_games::start))
        .route("/api/hand-games/{id}", get(hand_games::show))
        .route("/api/hand-games/{id}/moves", post(hand_games::play))
        .route("/api/contests", get(contests::list))
        .route("/api/contests/{name}", get(contests::show))
        .route("/api/contests/{name}/contest.toml", get(contests::file))
        .route("/api/contests/{name}/game", get(plugins::package))
        .route("/api/contests/{name}/rules.md", get(plugins::rules))
        .route("/api/join", post(contests::join))
        .route("/api/organiser", get(organiser::overview))
        .route("/api/organiser/export", get(organiser::export))
        .route("/api/organiser/bots/{id}/reinstate", post(organiser::reinstate))
        .route("/api/organiser/games", post(plugins::add))
        .route("/api/organiser/contests", post(organiser_contests::create))
        .route(
            "/api/organiser/contests/{name}",
            get(organiser_contests::show)
                .post(organiser_contests::update)
                .delete(organiser_contests::remove),
        )
        .route("/api/organiser/contests/{name}/deadline", post(organiser_contests::move_deadline))
        .route("/api/organiser/contests/{name}/extensions", post(organiser_contests::extend))
        .route("/api/organiser/contests/{name}/code", post(organiser_contests::renew_code))
        .route(
            "/api/organiser/contests/{name}/entrants",
            delete(organiser_contests::remove_entrant),
        )
        .route("/api/organiser/contests/{name}/standings.csv", get(organiser_contests::standings));
    for (path, media_type, text) in page::FILES {
        router =
            router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type)], text) }));
    }
    router.layer(middleware::from_fn(guard::around)).with_state(arena)
}
