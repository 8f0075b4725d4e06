//! Accounts.

use sutda_sandbox::sha256;

use super::{Store, sql};
use crate::error::{Error, Result};
use crate::ids::AccountId;
use crate::names;

const MAX_ACCOUNTS: i64 = 100_000;

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub password_hash: String,
}

impl Store {
    pub async fn add_account(&self, name: &str, password_hash: &str) -> Result<AccountId> {
        let mut write = self.write().await?;
        let accounts: i64 =
            sql!(query_scalar, "SELECT COUNT(*) FROM accounts").fetch_one(&mut *write.sql).await?;
        if accounts >= MAX_ACCOUNTS {
            return Err(Error::Full("this arena has all the accounts that it can hold"));
        }
        let id = AccountId(write.revision);
        let key = names::key(name);
        let select = "SELECT id FROM accounts WHERE name_key = $1 OR lower_name = $2";
        let taken = sql!(query, select, &key, name.to_lowercase());
        if taken.fetch_optional(&mut *write.sql).await?.is_some() {
            return Err(Error::Conflict(format!("the name {name} is taken")));
        }
        let insert = "INSERT INTO accounts VALUES ($1, $2, $3, $4, $5)";
        sql!(query, insert, id, name, name.to_lowercase(), password_hash, key)
            .execute(&mut *write.sql)
            .await?;
        write.commit().await.map(|()| id)
    }

    /// The account whose name looks like this one. Where an early release let in several, it is
    /// the one that is spelt so.
    pub async fn account(&self, name: &str) -> Result<Option<Account>> {
        let select =
            "SELECT id, name, password_hash FROM accounts WHERE lower_name = $1 OR name_key = $2
            ORDER BY CASE WHEN lower_name = $1 THEN 0 ELSE id END LIMIT 1";
        Ok(sql!(query_as, select, name.trim().to_lowercase(), names::key(name))
            .fetch_optional(&self.pool)
            .await?)
    }

    /// Gives a key to each account that was made before there were any.
    pub(super) async fn fill_name_keys(&self) -> Result<()> {
        let select = "SELECT id, name FROM accounts WHERE name_key = ''";
        let accounts: Vec<(AccountId, String)> =
            sql!(query_as, select).fetch_all(&self.pool).await?;
        let keys = accounts.iter().map(|(id, name)| (id, names::key(name)));
        let keys: Vec<_> = keys.filter(|(_, key)| !key.is_empty()).collect();
        if keys.is_empty() {
            return Ok(());
        }
        let mut write = self.write().await?;
        for (id, key) in keys {
            let update = "UPDATE accounts SET name_key = $1 WHERE id = $2";
            sql!(query, update, key, id).execute(&mut *write.sql).await?;
        }
        write.commit().await
    }

    pub async fn account_names(&self) -> Result<Vec<String>> {
        Ok(sql!(query_scalar, "SELECT name FROM accounts ORDER BY id")
            .fetch_all(&self.pool)
            .await?)
    }

    /// Every token of the account stops working, except `kept_token`.
    pub async fn set_password(
        &self,
        account: AccountId,
        password_hash: &str,
        kept_token: Option<&str>,
    ) -> Result<()> {
        let mut write = self.write().await?;
        let update = "UPDATE accounts SET password_hash = $1 WHERE id = $2";
        sql!(query, update, password_hash, account).execute(&mut *write.sql).await?;
        let kept = kept_token.map(|token| sha256(token.as_bytes())).unwrap_or_default();
        sql!(query, "DELETE FROM tokens WHERE account_id = $1 AND hash <> $2", account, kept)
            .execute(&mut *write.sql)
            .await?;
        write.commit().await
    }
}
