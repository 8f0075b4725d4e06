//! The routes.

mod accounts;
mod bot_games;
mod bots;
mod caller;
mod guard;
mod health;
mod id;
mod info;
mod listener;
mod practice;
mod ration;
mod submissions;
mod throttle;
mod tokens;
mod upload;
mod watch;

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::routing::{delete, get, post};
use axum::{Router, middleware};
use sutda_rules::{Catalogue, Conditions};

pub use listener::serve;

use self::health::LastGoodWrite;
use self::throttle::Throttle;
use self::upload::UploadRoom;
use crate::error::{Error, Result};
use crate::ladder::{PendingSubmissions, PublishedStandings};
use crate::page;
use crate::pool::Pool;
use crate::store::Store;
use crate::stored_bots::StoredBots;

pub struct Arena {
    store: Store,
    bots: StoredBots,
    practice: Pool,
    ladders: Vec<Conditions>,
    pub published: PublishedStandings,
    pub pending_submissions: PendingSubmissions,
    last_good: LastGoodWrite,
    throttle: Throttle,
    uploads: UploadRoom,
    is_behind_proxy: bool,
}

type ArenaState = axum::extract::State<Arc<Arena>>;

impl Arena {
    pub fn new(
        store: Store,
        bots: StoredBots,
        practice: Pool,
        ladders: Vec<Conditions>,
        is_behind_proxy: bool,
    ) -> Arena {
        Arena {
            store,
            bots,
            practice,
            ladders,
            published: PublishedStandings::default(),
            pending_submissions: PendingSubmissions::default(),
            last_good: LastGoodWrite::default(),
            throttle: Throttle::default(),
            uploads: UploadRoom::default(),
            is_behind_proxy,
        }
    }

    /// What the ladder of a `game` parameter is played under.
    fn ladder(&self, name: Option<&str>) -> Result<&Conditions> {
        let catalogue = Catalogue::built_in();
        let game = name.map_or(Ok(catalogue.default_game()), |name| catalogue.named(name));
        let game = game.map_err(Error::invalid)?;
        Ok(self
            .ladders
            .iter()
            .find(|ladder| ladder.game == *game)
            .expect("every game has a ladder"))
    }
}

fn router(arena: Arena) -> Router {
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
        .route("/api/practice/match", post(practice::many_games));
    for (path, media_type, text) in page::FILES {
        router =
            router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type)], text) }));
    }
    router.layer(middleware::from_fn(guard::around)).with_state(Arc::new(arena))
}
