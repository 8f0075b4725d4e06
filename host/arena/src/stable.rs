//! A sandbox, and the stored bots that it has admitted lately.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use sutda_league::Conditions;
use sutda_rules::GameInfo;
use sutda_sandbox::{AdmitError, AdmitOptions, Bot, Options, Revision, Sandbox, sha256};

use crate::error::{Error, Result};
use crate::ids::VersionId;
use crate::locked;
use crate::pool::{Cancel, Claim, Pool};
use crate::store::{Store, Version};

const MOST_BOTS: usize = 512;
/// Of their files. Compiled, they take about three times as much.
const MOST_BYTES: usize = 128 << 20;

pub struct Stable {
    pub sandbox: Sandbox,
    /// By version id, the most recently used first.
    bots: Mutex<VecDeque<(VersionId, usize, Bot)>>,
}

/// A sandbox has one engine and fixed limits, and old batches may have others than today's.
pub struct Stables {
    options: Options,
    recent: Mutex<VecDeque<Arc<Stable>>>,
}

impl Stables {
    pub fn new(options: Options) -> Stables {
        Stables { options, recent: Mutex::default() }
    }

    pub fn with(&self, conditions: &Conditions) -> Arc<Stable> {
        let (revision, limits) = (Revision::nearest_to(&conditions.engine), conditions.limits);
        let mut recent = locked(&self.recent);
        let known = recent.iter().position(|stable| {
            stable.sandbox.revision() == revision && stable.sandbox.limits() == limits
        });
        let stable = known.and_then(|at| recent.remove(at)).unwrap_or_else(|| {
            let sandbox = Sandbox::new(Options { revision, limits, ..self.options.clone() });
            Arc::new(Stable { sandbox, bots: Mutex::default() })
        });
        recent.truncate(1);
        recent.push_front(Arc::clone(&stable));
        stable
    }
}

impl Stable {
    /// Fetches each version's file by its hash and admits it, unless that was done lately.
    pub async fn bots(
        self: &Arc<Self>,
        store: &Store,
        pool: &Pool,
        claim: Claim,
        game: &'static GameInfo,
        versions: &[Version],
    ) -> Result<Vec<Bot>> {
        let mut bots = Vec::new();
        for version in versions {
            if let Some(bot) = self.recall(version.id) {
                bots.push(bot);
                continue;
            }
            let bytes = store.file(&version.sha256).await?;
            let (stable, version) = (Arc::clone(self), version.clone());
            let admit = move |cancel: &Cancel| stable.admit(game, &version, &bytes, cancel);
            bots.push(pool.run(claim, admit).await?);
        }
        Ok(bots)
    }

    fn admit(
        &self,
        game: &'static GameInfo,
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
        let options = AdmitOptions { cancel: Some(cancel), is_stored: true };
        let bot = match self.sandbox.admit_with(game, &version.file_name, bytes, options) {
            // The cure could quote the file.
            Err(AdmitError::Refused(why)) => {
                Err(broken(&format!("cannot be loaded here: {}", why.cause)))
            }
            other => Ok(other?),
        }?;
        self.remember(version.id, bytes.len(), &bot);
        Ok(bot)
    }

    fn recall(&self, version: VersionId) -> Option<Bot> {
        let mut bots = locked(&self.bots);
        let at = bots.iter().position(|(id, ..)| *id == version)?;
        let entry = bots.remove(at)?;
        bots.push_front(entry.clone());
        Some(entry.2)
    }

    fn remember(&self, version: VersionId, bytes: usize, bot: &Bot) {
        let mut bots = locked(&self.bots);
        bots.retain(|(id, ..)| *id != version);
        bots.push_front((version, bytes, bot.clone()));
        while bots.len() > MOST_BOTS
            || bots.iter().map(|(_, bytes, _)| bytes).sum::<usize>() > MOST_BYTES
        {
            bots.pop_back();
        }
    }
}
