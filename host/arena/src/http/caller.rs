//! Who is asking.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::header::{AUTHORIZATION, COOKIE};
use axum::http::request::Parts;

use super::Arena;
use crate::error::{Error, Result};
use crate::pool::Claim;
use crate::store::{Account, Version};
use crate::visitor::{Address, Visitor};

pub const SESSION_COOKIE: &str = "sutda_session";

pub struct Caller {
    account: Option<Account>,
    pub token: Option<String>,
    pub address: Address,
    pub is_https: bool,
}

impl FromRequestParts<Arc<Arena>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, arena: &Arc<Arena>) -> Result<Caller> {
        let values = |name: &str| {
            parts.headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
        };
        let bearer = values(AUTHORIZATION.as_str()).filter_map(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let cookies = values(COOKIE.as_str())
            .flat_map(|all| all.split(';'))
            .filter_map(|one| one.trim().split_once('='));
        let token = bearer
            .chain(cookies.filter(|(name, _)| *name == SESSION_COOKIE))
            .next()
            .map(|(_, token)| token.trim().to_owned());

        // Only the last entry is the proxy's own word.
        let forwarded = values("x-forwarded-for")
            .flat_map(|list| list.split(','))
            .last()
            .filter(|_| arena.is_behind_proxy);
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().expect("the listener adds it");
        let address = forwarded.and_then(Address::parse).unwrap_or(Address::of(peer.ip()));
        let is_https = values("x-forwarded-proto").any(|scheme| scheme == "https");
        // Otherwise a new connection to a deleted file would fail with no useful reason.
        arena.store.check_present()?;
        let account = match &token {
            Some(token) => arena.store.token_holder(token).await?,
            None => None,
        };
        Ok(Caller { account, token, address, is_https })
    }
}

/// A route that takes this is refused to everyone else. The role is read anew for each request.
pub struct Organiser(pub Account);

impl FromRequestParts<Arc<Arena>> for Organiser {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, arena: &Arc<Arena>) -> Result<Organiser> {
        let account = Caller::from_request_parts(parts, arena).await?.account()?.clone();
        if !account.is_organiser() {
            let why = "that is for organisers alone; the arena's operator grants the role";
            return Err(Error::Forbidden(why.to_owned()));
        }
        Ok(Organiser(account))
    }
}

impl Organiser {
    /// For reading and trying a game, which is like admitting a submission.
    pub fn claim(&self) -> Claim {
        Claim::Submission(Visitor { address: Address::UNKNOWN, account: Some(self.0.id) })
    }
}

impl Caller {
    pub fn is_organiser(&self) -> bool {
        self.account.as_ref().is_some_and(Account::is_organiser)
    }

    pub fn visitor(&self) -> Visitor {
        Visitor { address: self.address, account: self.account.as_ref().map(|account| account.id) }
    }

    pub fn account(&self) -> Result<&Account> {
        self.account.as_ref().ok_or(Error::Unauthorized(match self.token {
            Some(_) => "that token is unknown or has expired; log in again",
            None => "log in, or send `Authorization: Bearer TOKEN`",
        }))
    }

    pub fn owns(&self, version: &Version) -> bool {
        self.account.as_ref().is_some_and(|account| account.id == version.account_id)
    }

    pub fn must_own(&self, version: &Version) -> Result<()> {
        self.account()?;
        if self.owns(version) {
            Ok(())
        } else {
            Err(Error::Forbidden("that is for the bot's owner alone".to_owned()))
        }
    }
}
