//! What the operator has decided, and what the server last started with.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::{Any, Executor};
use sutda_rules::StoredConditions;

use super::{Store, sql};
use crate::error::Result;

/// It can be changed while the arena runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    pub is_registration_open: bool,
    /// For each account and ladder.
    #[serde(rename = "most_bots")]
    pub max_bots: u32,
    /// Unix time after which the games' own ladders take no submission, and their finals are played.
    pub deadline: Option<i64>,
    /// For each pairing of the final.
    pub final_games: u32,
    /// Of all stored bots together.
    #[serde(rename = "most_bytes")]
    pub max_bytes: u64,
}

impl Default for Policy {
    fn default() -> Policy {
        Policy {
            is_registration_open: true,
            max_bots: 20,
            deadline: None,
            final_games: 50,
            max_bytes: 2 << 30,
        }
    }
}

impl Policy {
    pub fn passed_deadline(&self) -> Option<i64> {
        self.deadline.filter(|&deadline| deadline <= crate::unix_now())
    }
}

pub(super) async fn read<T: DeserializeOwned + Default>(
    from: impl Executor<'_, Database = Any>,
    name: &str,
) -> Result<T> {
    let json: Option<String> =
        sql!(query_scalar, "SELECT value FROM settings WHERE name = $1", name)
            .fetch_optional(from)
            .await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
}

impl Store {
    pub async fn policy(&self) -> Result<Policy> {
        read(&self.pool, "policy").await
    }

    pub async fn change_policy(&self, change: impl FnOnce(&mut Policy)) -> Result<()> {
        self.change("policy", change).await
    }

    /// What each game's ladder is played under. Empty until a server has started.
    pub async fn ladders(&self) -> Result<Vec<StoredConditions>> {
        read(&self.pool, "ladders").await
    }

    pub async fn set_ladders(&self, ladders: Vec<StoredConditions>) -> Result<()> {
        self.change("ladders", |stored| *stored = ladders).await
    }

    async fn change<T: Serialize + DeserializeOwned + Default>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<()> {
        let mut write = self.write().await?;
        let mut value = read(&mut *write.sql, name).await?;
        change(&mut value);
        let upsert = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
        sql!(query, upsert, name, serde_json::to_string(&value)?).execute(&mut *write.sql).await?;
        write.commit().await
    }
}
