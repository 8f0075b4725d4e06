//! Games of Sutda that a visitor plays by hand. They are kept in memory only.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use serde::{Deserialize, Serialize};
use sutda_rules::sutda::{self, Action};
use sutda_rules::{Conditions, Purpose, Settings, quantity};
use sutda_sandbox::sha256;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until, timeout_at};
use utoipa::{IntoParams, ToSchema};

use super::caller::Caller;
use super::guard::Problem;
use super::ladders::Ladder;
use super::opponents::{opponents, seat_own_file};
use super::practice::MAX_PRACTICE_TIME;
use super::throttle::HAND_GAMES;
use super::upload::Upload;
use super::{Arena, ArenaState};
use crate::by_hand::{HandGame, HandView};
use crate::credentials;
use crate::error::{Error, Result};
use crate::ids::AccountId;
use crate::pool::{Cancel, Claim};

const MAX_GAMES: u64 = 5000;
const KEPT_IDLE: Duration = Duration::from_secs(3600);
/// Of all visitors' small files together, and again of their large ones.
const MAX_FILES_BYTES: u64 = 32 << 20;
const MAX_SMALL_FILE_BYTES: usize = 32 << 10;
const MAX_FILE_BYTES: usize = 8 << 20;
const USUAL_ROUNDS: u32 = 10;
/// Each move plays all earlier ones again.
const MAX_ROUNDS: u32 = 50;

type Files = Cache<String, Arc<Vec<u8>>>;

pub struct HandGames {
    by_id: Cache<String, Arc<Mutex<Sitting>>>,
    /// By hash. They stand apart, so that a few large files cannot end everyone else's games.
    small_files: Files,
    large_files: Files,
}

/// A game with who plays it.
#[derive(Clone)]
struct Sitting {
    game: HandGame,
    account: Option<AccountId>,
    ladder: Ladder,
    opponent: ChosenOpponent,
}

#[derive(Clone)]
enum ChosenOpponent {
    /// As `against` takes it.
    Named(Option<String>),
    OwnFile {
        name: String,
        sha256: String,
    },
}

impl Default for HandGames {
    fn default() -> HandGames {
        let games = Cache::builder().max_capacity(MAX_GAMES);
        let files = || {
            let files = Cache::builder().max_capacity(MAX_FILES_BYTES);
            let files = files.weigher(|_, file: &Arc<Vec<u8>>| file.len().max(4096) as u32);
            files.time_to_idle(KEPT_IDLE).eviction_policy(EvictionPolicy::lru()).build()
        };
        HandGames {
            by_id: games.time_to_idle(KEPT_IDLE).eviction_policy(EvictionPolicy::lru()).build(),
            small_files: files(),
            large_files: files(),
        }
    }
}

impl HandGames {
    fn keep_file(&self, bytes: Arc<Vec<u8>>) {
        let is_small = bytes.len() <= MAX_SMALL_FILE_BYTES;
        let files = if is_small { &self.small_files } else { &self.large_files };
        files.insert(sha256(&bytes), bytes);
        // Otherwise nothing is evicted until some later call.
        files.run_pending_tasks();
    }

    fn file(&self, sha256: &str) -> Option<Arc<Vec<u8>>> {
        self.small_files.get(sha256).or_else(|| self.large_files.get(sha256))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StartQuery {
    /// A contest of Sutda, to play under its conditions. By default those of Sutda's own ladder.
    contest: Option<String>,
    /// A built-in's name or a ladder bot's id. By default the easiest built-in.
    against: Option<String>,
    /// To play against the body in place of that: its file's name.
    file: Option<String>,
    /// From 1 to 50. By default 10.
    rounds: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HandAction {
    Raise,
    Call,
    Die,
    /// Forfeits the game.
    GiveUp,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MoveQuery {
    /// As in the latest `choice`.
    number: usize,
    #[param(inline)]
    action: HandAction,
    /// Only a raise needs it.
    money: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct HandGamePage {
    id: String,
    #[serde(flatten)]
    view: HandView,
}

/// Start a game by hand. It needs no account, and is forgotten after an hour without a move.
#[utoipa::path(post, path = "/api/hand-games", operation_id = "start_hand_game", params(StartQuery), security((), ("token" = [])),
    request_body(content_type = "application/octet-stream", description = "With `file`, the bot's file"),
    responses((status = 201, body = HandGamePage), (status = "default", body = Problem)))]
pub async fn start(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<StartQuery>,
    body: Body,
) -> Result<(StatusCode, Json<HandGamePage>)> {
    let ladder = arena.ladder(&caller, Some(sutda::NAME), query.contest.as_deref()).await?;
    let conditions = with_rounds(&ladder.conditions, query.rounds.unwrap_or(USUAL_ROUNDS))?;
    arena.throttle.count(HAND_GAMES, &caller.address.to_string())?;
    let upload = match &query.file {
        Some(name) => Some(receive(&arena, &caller, &conditions, name, body).await?),
        None => None,
    };
    let opponent = upload.as_ref().map_or(ChosenOpponent::Named(query.against), |upload| {
        ChosenOpponent::OwnFile {
            name: upload.file.name.clone(),
            sha256: sha256(upload.bot_bytes()),
        }
    });
    let file = upload.as_ref().map(|upload| Arc::new(upload.bot_bytes().to_vec()));
    let account = caller.visitor().account;
    let sitting = Sitting { game: HandGame::new(conditions), account, ladder, opponent };
    let (sitting, view) = advance(&arena, &caller, sitting, file.clone()).await?;
    // Only now is the file known to be a bot.
    if let Some(file) = file {
        arena.hand_games.keep_file(file);
    }
    let id = credentials::new_token();
    arena.hand_games.by_id.insert(id.clone(), Arc::new(Mutex::new(sitting)));
    Ok((StatusCode::CREATED, Json(HandGamePage { id, view })))
}

/// A game by hand, as it stands. Until it is over, it has neither the seed nor a card that was not shown.
#[utoipa::path(get, path = "/api/hand-games/{id}", operation_id = "show_hand_game", params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 200, body = HandGamePage), (status = "default", body = Problem)))]
pub async fn show(
    State(arena): ArenaState,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<HandGamePage>> {
    change(&arena, &caller, id, |_| Ok(())).await
}

/// Make a move, and see the bot's answer. An illegal move is refused, and costs nothing.
#[utoipa::path(post, path = "/api/hand-games/{id}/moves", operation_id = "move_by_hand", params(("id" = String, Path), MoveQuery),
    security((), ("token" = [])), responses((status = 200, body = HandGamePage), (status = "default", body = Problem)))]
pub async fn play(
    State(arena): ArenaState,
    caller: Caller,
    Path(id): Path<String>,
    Query(query): Query<MoveQuery>,
) -> Result<Json<HandGamePage>> {
    let MoveQuery { number, action, money } = query;
    let make_move = |game: &mut HandGame| match action {
        HandAction::Raise => game.add_move(number, Action::Raise, money),
        HandAction::Call => game.add_move(number, Action::Call, money),
        HandAction::Die => game.add_move(number, Action::Die, money),
        HandAction::GiveUp => game.give_up(number),
    };
    change(&arena, &caller, id, make_move).await
}

/// The game stays as it was unless all goes well.
async fn change(
    arena: &Arena,
    caller: &Caller,
    id: String,
    change: impl FnOnce(&mut HandGame) -> Result<()>,
) -> Result<Json<HandGamePage>> {
    let kept = arena.hand_games.by_id.get(&id).ok_or_else(forgotten)?;
    let mut kept = kept.lock().await;
    if kept.account.is_some_and(|account| Some(account) != caller.visitor().account) {
        return Err(forgotten());
    }
    if let Some(contest) = &kept.ladder.contest {
        arena.visible_contest(caller, &contest.name).await?;
    }
    let mut sitting = kept.clone();
    change(&mut sitting.game)?;
    let view;
    (*kept, view) = advance(arena, caller, sitting, None).await?;
    Ok(Json(HandGamePage { id, view }))
}

async fn advance(
    arena: &Arena,
    caller: &Caller,
    mut sitting: Sitting,
    new_file: Option<Arc<Vec<u8>>>,
) -> Result<(Sitting, HandView)> {
    let end = Instant::now() + MAX_PRACTICE_TIME;
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let conditions = sitting.game.conditions.clone();
    let seat: Box<dyn FnOnce(&Cancel) -> Result<_> + Send> = match sitting.opponent.clone() {
        ChosenOpponent::Named(name) => {
            let found = opponents(arena, caller, &sitting.ladder, name.as_deref());
            let opponent = timeout_at(end, found).await.map_err(|_| Error::Busy)??.remove(0);
            Box::new(move |_| opponent.seated(&sandbox, &conditions))
        }
        ChosenOpponent::OwnFile { name, sha256 } => {
            let bytes =
                new_file.or_else(|| arena.hand_games.file(&sha256)).ok_or_else(forgotten)?;
            Box::new(move |cancel| seat_own_file(&sandbox, &conditions, &name, &bytes, cancel))
        }
    };
    let sandbox = Arc::clone(&arena.bots.sandbox);
    let job = move |cancel: &Cancel| {
        let opponent = seat(cancel)?;
        // A new version of the bot would not repeat the moves that have been shown.
        if let ChosenOpponent::Named(name) = &mut sitting.opponent {
            *name = Some(opponent.against());
        }
        let view = sitting.game.advance(&sandbox, &opponent, cancel)?;
        Ok((sitting, view))
    };
    arena.practice.run_until(Claim::Practice(caller.visitor()), sleep_until(end), job).await
}

async fn receive(
    arena: &Arena,
    caller: &Caller,
    conditions: &Conditions,
    name: &str,
    body: Body,
) -> Result<Upload> {
    let mut upload = arena.uploads.receive(caller.visitor(), Some(name), body).await?;
    arena.build_for_practice(caller, &conditions.game, &mut upload).await?;
    if upload.bot_bytes().len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge(format!(
            "to be played by hand, a bot of more than {} must be submitted first",
            quantity::size(MAX_FILE_BYTES as u64)
        )));
    }
    Ok(upload)
}

fn with_rounds(usual: &Conditions, rounds: u32) -> Result<Conditions> {
    if !(1..=MAX_ROUNDS).contains(&rounds) {
        return Err(Error::Invalid(format!("a game by hand has 1 to {MAX_ROUNDS} rounds")));
    }
    let changes = usual.settings.iter().map(|(name, value)| format!("{name}={value}"));
    let changes = changes.chain([format!("{}={rounds}", sutda::ROUNDS)]);
    let settings =
        Settings::parse(&usual.game, Purpose::Contest, changes).map_err(Error::internal)?;
    Ok(Conditions { settings, ..usual.clone() })
}

fn forgotten() -> Error {
    Error::NotFound("the arena no longer has that game; start another".to_owned())
}
