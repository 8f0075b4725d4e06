//! Registering, logging in and tokens.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{HeaderName, SET_COOKIE};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::caller::{Caller, SESSION_COOKIE};
use super::guard::Problem;
use super::throttle::{GUESSES, LOG_INS};
use super::upload::small_body;
use super::{Arena, Shared};
use crate::credentials;
use crate::error::{Error, Result};
use crate::store::TokenKind;

#[derive(Deserialize, ToSchema)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Serialize, ToSchema)]
pub struct Token {
    /// For `Authorization: Bearer TOKEN`.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct Me {
    /// Null for a visitor who is not logged in.
    name: Option<String>,
    bots: Vec<MyBot>,
}

#[derive(Serialize, ToSchema)]
pub struct MyBot {
    id: i64,
    name: String,
    game: String,
    version: i64,
    state: String,
}

impl Credentials {
    /// Any content type will do, so that a plain `curl -d` works.
    async fn read(body: Body) -> Result<Credentials> {
        serde_json::from_slice(&small_body(body).await?).map_err(|_| {
            Error::invalid(r#"the body must be JSON: {"name": "...", "password": "..."}"#)
        })
    }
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
    account: i64,
    kind: TokenKind,
) -> Result<impl IntoResponse + use<>> {
    let session = arena.store.new_token(account, TokenKind::Session).await?;
    let token = match kind {
        TokenKind::Session => session.clone(),
        TokenKind::Script => arena.store.new_token(account, kind).await?,
    };
    Ok((
        StatusCode::CREATED,
        cookie(caller, &session, TokenKind::SESSION_SECONDS),
        Json(Token { token }),
    ))
}

/// Make an account. The token lasts until the password is reset.
#[utoipa::path(post, path = "/api/accounts", request_body = Credentials,
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn register(
    State(arena): Shared,
    caller: Caller,
    body: Body,
) -> Result<impl IntoResponse> {
    if !arena.store.policy().await?.is_registration_open {
        return Err(Error::Forbidden(
            "registration is closed; ask the arena's operator for an account".to_owned(),
        ));
    }
    let Credentials { name, password } = Credentials::read(body).await?;
    let name = credentials::checked_name("a name", &name)?;
    arena.throttle.count(LOG_INS, &caller.address.to_string())?;
    let account =
        arena.store.add_account(name, &credentials::hash_password(password).await?).await?;
    welcome(&arena, &caller, account, TokenKind::Script).await
}

/// Log in. The token, which is also set as a cookie, lasts 30 days.
#[utoipa::path(post, path = "/api/session", request_body = Credentials,
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn log_in(State(arena): Shared, caller: Caller, body: Body) -> Result<impl IntoResponse> {
    let Credentials { name, password } = Credentials::read(body).await?;
    let name = credentials::checked_name("a name", &name)?;
    let guesser = format!("{} {}", caller.address, name.to_lowercase());
    arena.throttle.count(LOG_INS, &caller.address.to_string())?;
    arena.throttle.count(GUESSES, &guesser)?;
    // Names are public on the ladder, so a quick answer for an unknown one gives nothing away.
    let account = arena.store.account(name).await;
    match account.inspect_err(|_| arena.throttle.refund(GUESSES, &guesser))? {
        Some(account)
            if credentials::is_password(password, account.password_hash.clone()).await? =>
        {
            arena.throttle.forgive(GUESSES, &guesser);
            welcome(&arena, &caller, account.id, TokenKind::Session).await
        }
        _ => Err(Error::Unauthorized("the name or the password is wrong")),
    }
}

/// Revoke the token or cookie that this request carries.
#[utoipa::path(delete, path = "/api/session", security(("token" = [])), responses((status = 204)))]
pub async fn log_out(State(arena): Shared, caller: Caller) -> Result<impl IntoResponse> {
    if let Some(token) = &caller.token {
        arena.store.remove_token(token).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookie(&caller, "", 0)))
}

/// Who is asking, and their bots.
#[utoipa::path(get, path = "/api/session", security((), ("token" = [])), responses((status = 200, body = Me)))]
pub async fn me(State(arena): Shared, caller: Caller) -> Result<Json<Me>> {
    let Ok(account) = caller.account() else {
        return Ok(Json(Me { name: None, bots: Vec::new() }));
    };
    let bots = arena.store.bots_of(account.id).await?.into_iter();
    let bots = bots.map(|v| MyBot {
        id: v.bot_id,
        name: v.name,
        game: v.game,
        version: v.number,
        state: v.state,
    });
    Ok(Json(Me { name: Some(account.name.clone()), bots: bots.collect() }))
}

/// Make another token for scripts. An account keeps its latest 20.
#[utoipa::path(post, path = "/api/tokens", security(("token" = [])),
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn new_token(State(arena): Shared, caller: Caller) -> Result<impl IntoResponse> {
    let account = caller.account()?;
    arena.throttle.count(LOG_INS, &caller.address.to_string())?;
    Ok((
        StatusCode::CREATED,
        Json(Token { token: arena.store.new_token(account.id, TokenKind::Script).await? }),
    ))
}
