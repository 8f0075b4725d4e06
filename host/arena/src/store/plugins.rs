//! Plug-in games, which are kept among the files by their hashes. So a worker needs only the database.

use std::sync::Arc;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use sutda_contest::ContestFile;
use sutda_rules::{Catalogue, Conditions, GameInfo, StoredConditions, Void, quantity};
use sutda_sandbox::EngineParts;

use super::{Batch, Contest, Store, Write, sql};
use crate::error::{Error, Result};

/// Of the packages. Read, they take about twice as much.
const MAX_KEPT_BYTES: u64 = 64 << 20;

/// Those that have been read lately, by hash. Clones share them.
#[derive(Clone)]
pub(super) struct KeptPlugins(Cache<String, Arc<GameInfo>>);

impl Default for KeptPlugins {
    fn default() -> KeptPlugins {
        let size = |_: &_, game: &Arc<GameInfo>| {
            game.plugin.as_ref().map_or(0, |plugin| plugin.package.len() as u32)
        };
        let cache = Cache::builder().max_capacity(MAX_KEPT_BYTES).weigher(size);
        KeptPlugins(cache.eviction_policy(EvictionPolicy::lru()).build())
    }
}

impl Store {
    pub async fn plugin(&self, sha256: &str) -> Result<Arc<GameInfo>> {
        if let Some(game) = self.plugins.0.get(sha256) {
            return Ok(game);
        }
        let package = self.file(sha256).await?;
        let read = tokio::task::spawn_blocking(move || sutda_plugin::from_package(&package));
        let game = read.await.map_err(Error::internal)?.ok();
        let game = game.filter(|game| game.sha256() == Some(sha256));
        let game =
            game.ok_or_else(|| Error::BrokenGame("its stored copy is damaged".to_owned()))?;
        self.plugins.0.insert(sha256.to_owned(), Arc::clone(&game));
        Ok(game)
    }

    /// Keeps a game for a contest that is about to be made. If none is, it goes with the next removal.
    pub async fn add_plugin(&self, game: &GameInfo) -> Result<()> {
        let mut write = self.write().await?;
        self.add_plugin_in(&mut write, game).await?;
        write.commit().await
    }

    /// It does nothing for a game of the release.
    pub(super) async fn add_plugin_in(&self, write: &mut Write, game: &GameInfo) -> Result<()> {
        let Some(plugin) = &game.plugin else { return Ok(()) };
        self.allow_for_file(write, plugin.package.len()).await?;
        write.add_file(&plugin.sha256, &plugin.package).await
    }

    pub async fn conditions(&self, stored: &StoredConditions) -> Result<Conditions> {
        let opened = match &stored.game_sha256 {
            Some(hash) => stored.open(&Catalogue::built_in().with(self.plugin(hash).await?)),
            None => stored.open(Catalogue::built_in()),
        };
        opened.map_err(Error::internal)
    }

    /// A contest stays on its engine, but for a part that this release lacks.
    pub async fn conditions_of(
        &self,
        contest: &Contest,
        parts: &EngineParts,
    ) -> Result<Conditions> {
        let stored = self.conditions(&contest.conditions).await?;
        Ok(Conditions { engine: parts.nearest(&stored.game, &stored.engine), ..stored })
    }

    /// What the organiser should know, if the contest's referee has ever failed.
    pub async fn referee_failures(&self, contest: &Contest) -> Result<Option<String>> {
        let Some(hash) = &contest.conditions.game_sha256 else { return Ok(None) };
        let select =
            "SELECT failures, latest_failure FROM contest_games WHERE contest = $1 AND sha256 = $2";
        let (games, latest): (i64, String) =
            sql!(query_as, select, &contest.name, hash).fetch_one(&self.pool).await?;
        let counted = quantity::counted(games as u64, "game");
        Ok((games > 0)
            .then(|| format!("its referee has failed in {counted}. The latest was {latest}")))
    }

    pub async fn file_of(&self, contest: &Contest) -> Result<ContestFile> {
        let game = self.conditions(&contest.conditions).await?.game;
        let text = self.texts_of(contest).await?.file;
        Ok(ContestFile::parse_with(text.as_bytes(), &|_| Ok(Arc::clone(&game)))?)
    }
}

impl Write {
    pub(super) async fn note_referee_failures(
        &mut self,
        batch: &Batch,
        voids: &[&Void],
    ) -> Result<()> {
        let Some((latest, hash)) = voids.last().zip(batch.conditions.game_sha256.as_ref()) else {
            return Ok(());
        };
        let contest = batch.members.iter().find_map(|it| it.ladder.contest()).unwrap_or_default();
        let update = "UPDATE contest_games SET failures = failures + $1, latest_failure = $2
            WHERE contest = $3 AND sha256 = $4";
        // PostgreSQL's text cannot hold a NUL.
        let latest = latest.to_string().replace('\0', "");
        sql!(query, update, voids.len() as i64, latest, contest, hash)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }

    pub(super) async fn set_conditions(
        &mut self,
        contest: &str,
        conditions: &StoredConditions,
    ) -> Result<()> {
        let update = "UPDATE contests SET conditions = $1 WHERE name = $2";
        sql!(query, update, serde_json::to_string(conditions)?, contest)
            .execute(&mut *self.sql)
            .await?;
        if let Some(hash) = &conditions.game_sha256 {
            let insert = "INSERT INTO contest_games VALUES ($1, $2, 0, '') ON CONFLICT DO NOTHING";
            sql!(query, insert, contest, hash).execute(&mut *self.sql).await?;
        }
        Ok(())
    }
}
