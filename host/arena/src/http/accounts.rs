//! Registering, logging in and passwords.

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::{HeaderName, SET_COOKIE};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::caller::{Caller, SESSION_COOKIE};
use super::guard::Problem;
use super::throttle::{GUESSES, LOG_INS};
use super::tokens::Token;
use super::upload::read_json;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ids::{AccountId, BotId, VersionNumber};
use crate::store::{Account, TokenKind, VersionState};
use crate::{credentials, names};

#[derive(Deserialize, ToSchema)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RegisterQuery {
    /// Whether to answer with the log-in's own 30-day token, and make no lasting one.
    #[serde(default)]
    session_only: bool,
}

#[derive(Deserialize, ToSchema)]
pub struct PasswordChange {
    password: String,
    new_password: String,
}

#[derive(Serialize, ToSchema)]
pub struct Me {
    /// Null for a visitor who is not logged in, as `name` is.
    #[schema(value_type = Option<i64>)]
    id: Option<AccountId>,
    name: Option<String>,
    organiser: bool,
    bots: Vec<MyBot>,
}

#[derive(Serialize, ToSchema)]
pub struct MyBot {
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    game: String,
    /// Null on the game's own ladder.
    contest: Option<String>,
    #[schema(value_type = i64)]
    version: VersionNumber,
    #[schema(value_type = String)]
    state: VersionState,
}

const WRONG_CREDENTIALS: Error = Error::Unauthorized("the name or the password is wrong");
const CREDENTIALS: &str = r#"{"name": "...", "password": "..."}"#;
const PASSWORD_CHANGE: &str = r#"{"password": "...", "new_password": "..."}"#;

/// Whether it is the account's password. Too many wrong ones from one address are refused.
async fn is_right_guess(
    arena: &Arena,
    caller: &Caller,
    account: &Account,
    guess: String,
) -> Result<bool> {
    // Guesses are counted against one password, so a reset by another process lifts the lock-out.
    let guesser = format!("{} {}", caller.address, account.password_hash);
    let check = credentials::is_password(guess, account.password_hash.clone());
    let is_right = arena.throttle.counting(GUESSES, &guesser, check).await?;
    if is_right {
        arena.throttle.forgive(GUESSES, &guesser);
    }
    Ok(is_right)
}

fn cookie(caller: &Caller, token: &str, seconds: i64) -> [(HeaderName, String); 1] {
    let secure = if caller.is_https { "; Secure" } else { "" };
    [(
        SET_COOKIE,
        format!(
            "{SESSION_COOKIE}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"
        ),
    )]
}

async fn welcome(
    arena: &Arena,
    caller: &Caller,
    account: AccountId,
    kind: TokenKind,
) -> Result<impl IntoResponse + use<>> {
    let session = arena.store.new_token(account, TokenKind::Session, "").await?;
    let token = match kind {
        TokenKind::Session => session.clone(),
        TokenKind::Script => arena.store.new_token(account, kind, "made on registering").await?,
    };
    Ok((
        StatusCode::CREATED,
        cookie(caller, &session, TokenKind::SESSION_SECONDS),
        Json(Token { token }),
    ))
}

/// Make an account. The token lasts until it is revoked or the password changes.
#[utoipa::path(post, path = "/api/accounts", params(RegisterQuery), request_body = Credentials,
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn register(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<RegisterQuery>,
    body: Body,
) -> Result<impl IntoResponse> {
    if !arena.store.policy().await?.is_registration_open {
        return Err(Error::Forbidden(
            "registration is closed; ask the arena's operator for an account".to_owned(),
        ));
    }
    let Credentials { name, password } = read_json(body, CREDENTIALS).await?;
    let name = names::for_new("a name", &name)?;
    let register = async {
        let hash = credentials::hash_password(password).await?;
        let account = arena.store.add_account(&name, &hash).await?;
        let kind = if query.session_only { TokenKind::Session } else { TokenKind::Script };
        welcome(&arena, &caller, account, kind).await
    };
    arena.throttle.counting(LOG_INS, &caller.address.to_string(), register).await
}

/// Log in. The token, which is also set as a cookie, lasts 30 days.
#[utoipa::path(post, path = "/api/session", request_body = Credentials,
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn log_in(
    State(arena): ArenaState,
    caller: Caller,
    body: Body,
) -> Result<impl IntoResponse> {
    let Credentials { name, password } = read_json(body, CREDENTIALS).await?;
    let name = names::checked("a name", &name)?;
    let log_in = async {
        // Names are public on the ladder, so a quick answer for an unknown one gives nothing away.
        match arena.store.account(name).await? {
            Some(account) if is_right_guess(&arena, &caller, &account, password).await? => {
                welcome(&arena, &caller, account.id, TokenKind::Session).await
            }
            Some(_) => Err(WRONG_CREDENTIALS),
            None => {
                let guesser = format!("{} unknown {}", caller.address, names::key(name));
                arena.throttle.count(GUESSES, &guesser).and(Err(WRONG_CREDENTIALS))
            }
        }
    };
    arena.throttle.counting(LOG_INS, &caller.address.to_string(), log_in).await
}

/// Revoke the token or cookie that this request carries.
#[utoipa::path(delete, path = "/api/session", security(("token" = [])), responses((status = 204)))]
pub async fn log_out(State(arena): ArenaState, caller: Caller) -> Result<impl IntoResponse> {
    if let Some(token) = &caller.token {
        arena.store.remove_token(token).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookie(&caller, "", 0)))
}

/// Who is asking, and their bots.
#[utoipa::path(get, path = "/api/session", security((), ("token" = [])), responses((status = 200, body = Me)))]
pub async fn me(State(arena): ArenaState, caller: Caller) -> Result<Json<Me>> {
    let Ok(account) = caller.account() else {
        return Ok(Json(Me { id: None, name: None, organiser: false, bots: Vec::new() }));
    };
    let bots = arena.store.bots_of(account.id).await?.into_iter();
    let bots = bots.map(|v| MyBot {
        id: v.bot_id,
        name: v.name,
        game: v.game,
        contest: v.ladder.contest().map(str::to_owned),
        version: v.number,
        state: v.state,
    });
    Ok(Json(Me {
        id: Some(account.id),
        name: Some(account.name.clone()),
        organiser: account.is_organiser(),
        bots: bots.collect(),
    }))
}

/// Change your password. Every log-in and token stops working, except the one that this request carries.
#[utoipa::path(post, path = "/api/password", request_body = PasswordChange, security(("token" = [])),
    responses((status = 204), (status = "default", body = Problem)))]
pub async fn change_password(
    State(arena): ArenaState,
    caller: Caller,
    body: Body,
) -> Result<StatusCode> {
    let account = caller.account()?;
    let PasswordChange { password, new_password } = read_json(body, PASSWORD_CHANGE).await?;
    let change = async {
        if !is_right_guess(&arena, &caller, account, password).await? {
            return Err(Error::Forbidden("the current password is wrong".to_owned()));
        }
        let hash = credentials::hash_password(new_password).await?;
        arena.store.set_password(account.id, &hash, caller.token.as_deref()).await
    };
    arena.throttle.counting(LOG_INS, &caller.address.to_string(), change).await?;
    Ok(StatusCode::NO_CONTENT)
}
