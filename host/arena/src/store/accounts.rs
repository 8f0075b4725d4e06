//! Accounts and their tokens.

use sutda_sandbox::sha256;

use super::{Store, sql};
use crate::error::{Error, Result};
use crate::{credentials, unix_now};

const MOST_ACCOUNTS: i64 = 100_000;
/// Of each kind. The oldest gives way.
const MOST_TOKENS: i64 = 20;

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Account {
    pub id: i64,
    pub name: String,
    pub password_hash: String,
}

#[derive(Clone, Copy)]
pub enum TokenKind {
    /// In a browser's cookie.
    Session,
    /// For scripts. It lasts until the password is reset.
    Script,
}

impl TokenKind {
    pub const SESSION_SECONDS: i64 = 30 * 86_400;
}

impl Store {
    pub async fn add_account(&self, name: &str, password_hash: &str) -> Result<i64> {
        let mut write = self.write().await?;
        let accounts: i64 =
            sql!(query_scalar, "SELECT COUNT(*) FROM accounts").fetch_one(&mut *write.sql).await?;
        if accounts >= MOST_ACCOUNTS {
            return Err(Error::Full("this arena has all the accounts that it can hold"));
        }
        let (id, insert) =
            (write.revision, "INSERT INTO accounts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
        let added = sql!(query, insert, id, name, name.to_lowercase(), password_hash)
            .execute(&mut *write.sql)
            .await?;
        if added.rows_affected() == 0 {
            return Err(Error::Conflict(format!("the name {name} is taken")));
        }
        write.commit().await.map(|()| id)
    }

    /// In any letter case.
    pub async fn account(&self, name: &str) -> Result<Option<Account>> {
        let select = "SELECT id, name, password_hash FROM accounts WHERE lower_name = $1";
        Ok(sql!(query_as, select, name.trim().to_lowercase()).fetch_optional(&self.pool).await?)
    }

    pub async fn account_names(&self) -> Result<Vec<String>> {
        Ok(sql!(query_scalar, "SELECT name FROM accounts ORDER BY id")
            .fetch_all(&self.pool)
            .await?)
    }

    /// Every token of the account stops working.
    pub async fn set_password(&self, account: i64, password_hash: &str) -> Result<()> {
        let mut write = self.write().await?;
        let update = "UPDATE accounts SET password_hash = $1 WHERE id = $2";
        sql!(query, update, password_hash, account).execute(&mut *write.sql).await?;
        sql!(query, "DELETE FROM tokens WHERE account_id = $1", account)
            .execute(&mut *write.sql)
            .await?;
        write.commit().await
    }

    /// Only its hash is kept.
    pub async fn new_token(&self, account: i64, kind: TokenKind) -> Result<String> {
        let (token, mut write) = (credentials::new_token(), self.write().await?);
        let (kind, expires) = match kind {
            TokenKind::Session => ("session", unix_now() + TokenKind::SESSION_SECONDS),
            TokenKind::Script => ("script", i64::MAX),
        };
        let insert = "INSERT INTO tokens VALUES ($1, $2, $3, $4, $5)";
        sql!(query, insert, write.revision, sha256(token.as_bytes()), account, kind, expires)
            .execute(&mut *write.sql)
            .await?;
        let prune = "DELETE FROM tokens WHERE account_id = $1 AND kind = $2 AND id NOT IN
            (SELECT id FROM tokens WHERE account_id = $1 AND kind = $2 ORDER BY id DESC LIMIT $3)";
        sql!(query, prune, account, kind, MOST_TOKENS).execute(&mut *write.sql).await?;
        write.commit().await.map(|()| token)
    }

    pub async fn token_holder(&self, token: &str) -> Result<Option<Account>> {
        let select = "SELECT a.id, a.name, a.password_hash FROM accounts a JOIN tokens t ON t.account_id = a.id
            WHERE t.hash = $1 AND t.expires > $2";
        Ok(sql!(query_as, select, sha256(token.as_bytes()), unix_now())
            .fetch_optional(&self.pool)
            .await?)
    }

    pub async fn remove_token(&self, token: &str) -> Result<()> {
        sql!(query, "DELETE FROM tokens WHERE hash = $1", sha256(token.as_bytes()))
            .execute(&self.pool)
            .await?;
        Ok(())
    }
}
