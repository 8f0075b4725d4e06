//! The tokens by which browsers and scripts act for an account. Only their hashes are kept.

use serde::Serialize;
use sutda_sandbox::sha256;
use utoipa::ToSchema;

use super::{Account, Store, sql, unless_zero};
use crate::error::{Error, Result};
use crate::ids::{AccountId, TokenId};
use crate::{credentials, unix_now};

/// Of each kind. The oldest gives way.
const MAX_TOKENS: i64 = 20;
const NEVER: i64 = i64::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum TokenKind {
    /// In a browser's cookie.
    Session,
    /// For scripts. It lasts until it is revoked or the password changes.
    Script,
}

impl TokenKind {
    pub const SESSION_SECONDS: i64 = 30 * 86_400;

    fn name(self) -> &'static str {
        match self {
            TokenKind::Session => "session",
            TokenKind::Script => "script",
        }
    }
}

/// Times are Unix time.
pub struct StoredToken {
    pub id: TokenId,
    pub kind: TokenKind,
    pub label: String,
    pub created: Option<i64>,
    pub expires: Option<i64>,
    hash: String,
}

#[derive(sqlx::FromRow)]
struct TokenRow {
    id: TokenId,
    kind: String,
    label: String,
    created: i64,
    expires: i64,
    hash: String,
}

impl From<TokenRow> for StoredToken {
    fn from(row: TokenRow) -> StoredToken {
        let is_session = row.kind == TokenKind::Session.name();
        StoredToken {
            id: row.id,
            kind: if is_session { TokenKind::Session } else { TokenKind::Script },
            label: row.label,
            created: unless_zero(row.created),
            expires: (row.expires != NEVER).then_some(row.expires),
            hash: row.hash,
        }
    }
}

impl StoredToken {
    pub fn is(&self, token: &str) -> bool {
        self.hash == sha256(token.as_bytes())
    }
}

impl Store {
    pub async fn new_token(
        &self,
        account: AccountId,
        kind: TokenKind,
        label: &str,
    ) -> Result<String> {
        let token = credentials::new_token();
        let now = unix_now();
        let expires = match kind {
            TokenKind::Session => now + TokenKind::SESSION_SECONDS,
            TokenKind::Script => NEVER,
        };
        let hash = sha256(token.as_bytes());
        let kind = kind.name();
        let mut write = self.write().await?;
        let insert = "INSERT INTO tokens VALUES ($1, $2, $3, $4, $5, $6, $7)";
        sql!(query, insert, write.revision, hash, account, kind, expires, now, label)
            .execute(&mut *write.sql)
            .await?;
        let prune = "DELETE FROM tokens WHERE account_id = $1 AND kind = $2 AND id NOT IN
            (SELECT id FROM tokens WHERE account_id = $1 AND kind = $2 ORDER BY id DESC LIMIT $3)";
        sql!(query, prune, account, kind, MAX_TOKENS).execute(&mut *write.sql).await?;
        write.commit().await.map(|()| token)
    }

    pub async fn token_holder(&self, token: &str) -> Result<Option<Account>> {
        let select = "SELECT a.id, a.name, a.password_hash, a.role FROM accounts a JOIN tokens t ON t.account_id = a.id
            WHERE t.hash = $1 AND t.expires > $2";
        Ok(sql!(query_as, select, sha256(token.as_bytes()), unix_now())
            .fetch_optional(&self.pool)
            .await?)
    }

    /// Those that still work, newest first.
    pub async fn tokens_of(&self, account: AccountId) -> Result<Vec<StoredToken>> {
        let select = "SELECT id, kind, label, created, expires, hash FROM tokens
            WHERE account_id = $1 AND expires > $2 ORDER BY id DESC";
        let rows: Vec<TokenRow> =
            sql!(query_as, select, account, unix_now()).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(StoredToken::from).collect())
    }

    pub async fn remove_token(&self, token: &str) -> Result<()> {
        sql!(query, "DELETE FROM tokens WHERE hash = $1", sha256(token.as_bytes()))
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    pub async fn revoke_token(&self, account: AccountId, id: TokenId) -> Result<()> {
        let delete = "DELETE FROM tokens WHERE id = $1 AND account_id = $2";
        match sql!(query, delete, id, account).execute(&self.pool).await?.rows_affected() {
            0 => Err(Error::NotFound("you have no such token, or no longer".to_owned())),
            _ => Ok(()),
        }
    }
}
