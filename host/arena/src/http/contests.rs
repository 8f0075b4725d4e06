//! Contests as entrants see them.

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sutda_project::CONTEST_FILE;
use sutda_rules::{Limits, Settings, StoredConditions, Terms};
use utoipa::ToSchema;

use super::caller::Caller;
use super::download::download;
use super::guard::Problem;
use super::info::describe;
use super::ladders::may_see;
use super::throttle::JOIN_CODES;
use super::upload::read_json;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::store::{Contest, Entrant, Phase};
use crate::{credentials, rfc3339, unix_now};

#[derive(Serialize, ToSchema)]
pub struct Contests {
    /// Newest first.
    contests: Vec<ContestLine>,
}

#[derive(Serialize, ToSchema)]
pub struct ContestLine {
    /// The value of `contest=`.
    name: String,
    title: String,
    game: String,
    /// A plug-in game, described as the others are in `/api/arena`, with its `sha256` and its own `starters`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    plugin: Option<Value>,
    #[schema(value_type = Object)]
    settings: Settings,
    #[schema(value_type = Object)]
    limits: Limits,
    #[schema(value_type = String)]
    terms: Terms,
    phase: Phase,
    opens: Option<String>,
    deadline: Option<String>,
    /// The deadline, or the end of the last extension.
    final_begins: Option<String>,
    /// For each pairing of the final.
    final_games: u32,
    /// For each entrant.
    max_bots: u32,
    needs_code: bool,
    /// This and the next two are about the caller.
    joined: bool,
    /// Later than `deadline` after an extension.
    my_deadline: Option<String>,
    takes_my_bots: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ContestPage {
    #[serde(flatten)]
    line: ContestLine,
    /// Plain text.
    description: String,
}

#[derive(Deserialize, ToSchema)]
pub struct JoinCode {
    code: String,
}

impl ContestLine {
    async fn new(
        arena: &Arena,
        contest: Contest,
        entrant: Option<&Entrant>,
        usual_max_bots: u32,
    ) -> ContestLine {
        let StoredConditions { game, settings, limits, terms, .. } = contest.conditions.clone();
        // A game that cannot be read must not take the other contests off the list.
        let plugin = match &contest.conditions.game_sha256 {
            Some(hash) => arena.store.plugin(hash).await.ok().map(|game| describe(&game)),
            None => None,
        };
        ContestLine {
            game,
            plugin,
            settings,
            limits,
            terms,
            phase: contest.phase(),
            opens: contest.opens.map(rfc3339),
            deadline: contest.deadline.map(rfc3339),
            final_begins: contest.closes.map(rfc3339),
            final_games: contest.final_games,
            max_bots: contest.max_bots.unwrap_or(usual_max_bots),
            needs_code: contest.join_code.is_some(),
            joined: entrant.is_some(),
            my_deadline: contest.deadline_for(entrant).map(rfc3339),
            takes_my_bots: contest.check_open(entrant, unix_now()).is_ok(),
            name: contest.name,
            title: contest.title,
        }
    }
}

impl ContestPage {
    pub(super) async fn new(
        arena: &Arena,
        contest: Contest,
        entrant: Option<&Entrant>,
    ) -> Result<ContestPage> {
        let description = arena.store.texts_of(&contest).await?.description;
        let line =
            ContestLine::new(arena, contest, entrant, arena.store.policy().await?.max_bots).await;
        Ok(ContestPage { line, description })
    }
}

/// The contests that are open to all, and those that you have joined.
#[utoipa::path(get, path = "/api/contests", operation_id = "list_contests", security((), ("token" = [])),
    responses((status = 200, body = Contests)))]
pub async fn list(State(arena): ArenaState, caller: Caller) -> Result<Json<Contests>> {
    let joined = match caller.account() {
        Ok(account) => arena.store.account_as_entrant(account.id).await?,
        Err(_) => Vec::new(),
    };
    let max_bots = arena.store.policy().await?.max_bots;
    let mut contests = Vec::new();
    for contest in arena.store.contests().await? {
        let entrant = joined.iter().find(|entrant| entrant.contest == contest.name);
        if may_see(&caller, &contest, entrant) {
            contests.push(ContestLine::new(&arena, contest, entrant, max_bots).await);
        }
    }
    Ok(Json(Contests { contests }))
}

/// One contest. Its standings are at `/api/leaderboard?contest=NAME`.
#[utoipa::path(get, path = "/api/contests/{name}", operation_id = "show_contest", params(("name" = String, Path)),
    security((), ("token" = [])), responses((status = 200, body = ContestPage), (status = "default", body = Problem)))]
pub async fn show(
    State(arena): ArenaState,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Json<ContestPage>> {
    let contest = arena.visible_contest(&caller, &name).await?;
    let entrant = arena.entrant(&caller, &contest).await?;
    ContestPage::new(&arena, contest, entrant.as_ref()).await.map(Json)
}

/// The contest's file, to practise under on your own machine.
#[utoipa::path(get, path = "/api/contests/{name}/contest.toml", operation_id = "contest_file", params(("name" = String, Path)),
    security((), ("token" = [])), responses((status = 200, content_type = "application/toml"), (status = "default", body = Problem)))]
pub async fn file(
    State(arena): ArenaState,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Response> {
    let contest = arena.visible_contest(&caller, &name).await?;
    Ok(download(CONTEST_FILE, "application/toml", arena.store.texts_of(&contest).await?.file))
}

/// Join the contest that has this code. One that is open to all is joined by submitting to it.
#[utoipa::path(post, path = "/api/join", request_body = JoinCode, security(("token" = [])),
    responses((status = 200, body = ContestPage), (status = "default", body = Problem)))]
pub async fn join(
    State(arena): ArenaState,
    caller: Caller,
    body: Body,
) -> Result<Json<ContestPage>> {
    let account = caller.account()?.id;
    let JoinCode { code } = read_json(body, r#"{"code": "..."}"#).await?;
    let code = credentials::join_code(&code);
    let find = arena.store.contest_with_code(&code);
    let contest = arena.throttle.counting(JOIN_CODES, &account.to_string(), find).await?;
    let unknown =
        || Error::NotFound("no contest has that join code; check it with the organiser".to_owned());
    let contest = contest.ok_or_else(unknown)?;
    arena.store.join(&contest.name, account).await?;
    let entrant = arena.entrant(&caller, &contest).await?;
    ContestPage::new(&arena, contest, entrant.as_ref()).await.map(Json)
}
