//! Accounts.

use sutda_rules::text;
use sutda_sandbox::sha256;

use super::{Store, sql};
use crate::error::{Error, Result};
use crate::ids::AccountId;
use crate::names;

const MAX_ACCOUNTS: i64 = 100_000;
/// What the owner of the marks is called, and that of a removed entrant's frozen bots.
const RESERVED_NAMES: [&str; 2] = ["built in", "a removed account"];

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub password_hash: String,
    #[sqlx(try_from = "String")]
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Entrant,
    /// It may hold contests, and see into all of them.
    Organiser,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Role::Entrant => "entrant",
            Role::Organiser => "organiser",
        }
    }
}

impl From<String> for Role {
    fn from(stored: String) -> Role {
        if stored == Role::Organiser.name() { Role::Organiser } else { Role::Entrant }
    }
}

impl Account {
    pub fn is_organiser(&self) -> bool {
        self.role == Role::Organiser
    }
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
        if RESERVED_NAMES.contains(&&*key) || taken.fetch_optional(&mut *write.sql).await?.is_some()
        {
            return Err(Error::Conflict(format!("the name {name} is taken")));
        }
        let insert = "INSERT INTO accounts VALUES ($1, $2, $3, $4, $5, 'entrant')";
        sql!(query, insert, id, name, name.to_lowercase(), password_hash, key)
            .execute(&mut *write.sql)
            .await?;
        write.commit().await.map(|()| id)
    }

    /// The account whose name looks like this one. Where an early release let in several, it is
    /// the one that is spelt so.
    pub async fn account(&self, name: &str) -> Result<Option<Account>> {
        let name = &*text::one_line(name.trim());
        let select =
            "SELECT id, name, password_hash, role FROM accounts WHERE lower_name = $1 OR name_key = $2
            ORDER BY CASE WHEN lower_name = $1 THEN 0 ELSE id END LIMIT 1";
        Ok(sql!(query_as, select, name.to_lowercase(), names::key(name))
            .fetch_optional(&self.pool)
            .await?)
    }

    pub async fn known_account(&self, name: &str) -> Result<Account> {
        let unknown = || Error::NotFound(format!("there is no account called {name}"));
        self.account(name).await?.ok_or_else(unknown)
    }

    pub async fn set_role(&self, account: AccountId, role: Role) -> Result<()> {
        let mut write = self.write().await?;
        let update = "UPDATE accounts SET role = $1 WHERE id = $2";
        sql!(query, update, role.name(), account).execute(&mut *write.sql).await?;
        write.commit().await
    }

    pub async fn organiser_names(&self) -> Result<Vec<String>> {
        let select = "SELECT name FROM accounts WHERE role = $1 ORDER BY id";
        Ok(sql!(query_scalar, select, Role::Organiser.name()).fetch_all(&self.pool).await?)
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

    /// Those that someone can log in to.
    pub async fn count_accounts(&self) -> Result<i64> {
        let select = "SELECT COUNT(*) FROM accounts WHERE password_hash <> ''";
        Ok(sql!(query_scalar, select).fetch_one(&self.pool).await?)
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
