//! Turns stored versions into admitted bots, and keeps those that are in use.

use std::sync::Arc;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use sutda_rules::{Conditions, EngineName};
use sutda_sandbox::{AdmitError, AdmitOptions, Bot, Sandbox, sha256};

use crate::error::{Error, Result};
use crate::ids::VersionId;
use crate::pool::{Cancel, Claim, Pool};
use crate::store::{Store, Version};

/// Of the files of the bots that are kept. Compiled, they take about three times as much.
const MAX_BYTES: u32 = 128 << 20;
/// Each holds a file open.
const MAX_BOTS: u32 = 512;

/// The last is a plug-in's hash, since a bot is admitted together with its referee.
type Key = (VersionId, EngineName, Option<String>);

/// Clones share everything.
#[derive(Clone)]
pub struct StoredBots {
    pub sandbox: Arc<Sandbox>,
    /// With the size of each one's file.
    admitted: Cache<Key, (Bot, u32)>,
}

impl StoredBots {
    pub fn new(sandbox: Sandbox) -> StoredBots {
        let admitted = Cache::builder()
            .max_capacity(MAX_BYTES.into())
            .weigher(|_, &(_, bytes): &(Bot, u32)| bytes.max(MAX_BYTES / MAX_BOTS))
            // The default would turn a new submission away, just before its many first games.
            .eviction_policy(EvictionPolicy::lru());
        StoredBots { sandbox: Arc::new(sandbox), admitted: admitted.build() }
    }

    /// Fetches each version's file by its hash and admits it, unless that was done lately.
    pub async fn load(
        &self,
        store: &Store,
        pool: &Pool,
        claim: Claim,
        conditions: &Conditions,
        versions: &[Version],
    ) -> Result<Vec<Bot>> {
        let mut bots = Vec::new();
        for version in versions {
            let game = conditions.game.sha256().map(str::to_owned);
            let key = (version.id, conditions.engine.clone(), game);
            if let Some((bot, _)) = self.admitted.get(&key) {
                bots.push(bot);
                continue;
            }
            let bytes = store.file(&version.sha256).await?;
            let this = self.clone();
            let conditions = conditions.clone();
            let version = version.clone();
            let admit = move |cancel: &Cancel| {
                let bot = this.admit(&conditions, &version, &bytes, cancel)?;
                this.admitted.insert(key, (bot.clone(), bytes.len() as u32));
                // Otherwise nothing is evicted until some later call.
                this.admitted.run_pending_tasks();
                Ok(bot)
            };
            bots.push(pool.run(claim, admit).await?);
        }
        Ok(bots)
    }

    fn admit(
        &self,
        conditions: &Conditions,
        version: &Version,
        bytes: &[u8],
        cancel: &Cancel,
    ) -> Result<Bot> {
        let broken = |what: &str| {
            Error::Unplayable(format!("bot {}, {}, {what}", version.bot_id, version.label()))
        };
        if sha256(bytes) != version.sha256 {
            return Err(broken("is damaged in the database"));
        }
        let options = AdmitOptions { cancel: Some(cancel), ..AdmitOptions::STORED };
        match self.sandbox.admit_with(conditions, &version.file_name, bytes, options) {
            // The cure could quote the file.
            Err(AdmitError::Refused(why)) => {
                Err(broken(&format!("cannot be loaded here: {}", why.cause)))
            }
            other => Ok(other?),
        }
    }
}
