//! Making, listing and revoking an account's tokens.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::ArenaState;
use super::caller::Caller;
use super::guard::Problem;
use super::id::PathId;
use super::throttle::LOG_INS;
use crate::error::Result;
use crate::ids::TokenId;
use crate::store::TokenKind;
use crate::{names, rfc3339};

#[derive(Serialize, ToSchema)]
pub struct Token {
    /// For `Authorization: Bearer TOKEN`.
    pub token: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NewTokenQuery {
    /// What it is for, to tell it from others in the list.
    label: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Tokens {
    /// Newest first.
    tokens: Vec<TokenLine>,
}

#[derive(Serialize, ToSchema)]
pub struct TokenLine {
    #[schema(value_type = i64)]
    id: TokenId,
    kind: TokenKind,
    label: String,
    /// Null for one that an early release made.
    created: Option<String>,
    expires: Option<String>,
    /// Whether this request carries it.
    current: bool,
}

/// Your log-ins and tokens. The tokens themselves are not stored, so they cannot be shown.
#[utoipa::path(get, path = "/api/tokens", operation_id = "list_tokens", security(("token" = [])),
    responses((status = 200, body = Tokens), (status = "default", body = Problem)))]
pub async fn list(State(arena): ArenaState, caller: Caller) -> Result<Json<Tokens>> {
    let tokens = arena.store.tokens_of(caller.account()?.id).await?;
    let lines = tokens.into_iter().map(|token| TokenLine {
        current: caller.token.as_ref().is_some_and(|carried| token.is(carried)),
        id: token.id,
        kind: token.kind,
        label: token.label,
        created: token.created.map(rfc3339),
        expires: token.expires.map(rfc3339),
    });
    Ok(Json(Tokens { tokens: lines.collect() }))
}

/// Make another token for scripts. An account keeps its latest 20.
#[utoipa::path(post, path = "/api/tokens", operation_id = "new_token", params(NewTokenQuery), security(("token" = [])),
    responses((status = 201, body = Token), (status = "default", body = Problem)))]
pub async fn create(
    State(arena): ArenaState,
    caller: Caller,
    Query(query): Query<NewTokenQuery>,
) -> Result<impl IntoResponse> {
    let account = caller.account()?.id;
    let label = query.label.as_deref().filter(|label| !label.trim().is_empty());
    let label = label.map_or(Ok(""), |label| names::checked("a token's label", label))?;
    let make = arena.store.new_token(account, TokenKind::Script, label);
    let token = arena.throttle.counting(LOG_INS, &caller.address.to_string(), make).await?;
    Ok((StatusCode::CREATED, Json(Token { token })))
}

/// Revoke one of your log-ins or tokens.
#[utoipa::path(delete, path = "/api/tokens/{id}", operation_id = "revoke_token", params(("id" = i64, Path)),
    security(("token" = [])), responses((status = 204), (status = "default", body = Problem)))]
pub async fn revoke(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<TokenId>,
) -> Result<StatusCode> {
    arena.store.revoke_token(caller.account()?.id, id).await.map(|()| StatusCode::NO_CONTENT)
}
