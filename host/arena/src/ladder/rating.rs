//! The ratings that a board's games give, worked out away from the scheduler.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sutda_league::stats::{self, Meeting, Rating};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::Board;
use super::ledger::BatchSummary;
use crate::error::{Error, Result};
use crate::ids::{LadderId, VersionId};
use crate::locked;
use crate::store::{Placing, Version};

/// After a fit, the rest is this many times as long, so that rating takes a small share of a core.
const REST: u32 = 49;
const MAX_REST_TIME: Duration = Duration::from_secs(5);

/// What a board's games add up to.
pub struct Standings {
    pub board: Board,
    /// The versions that were active.
    pub versions: Vec<VersionId>,
    /// By version id: the rating, and how many games it rests on.
    pub ratings: HashMap<VersionId, (Rating, u64)>,
    /// No game is waiting, and none is needed.
    pub is_settled: bool,
}

impl Standings {
    /// One for each of `versions`. Ratings count from the marks' mean, or with no marks from everyone's.
    pub fn placings(&self, versions: &[Version]) -> Vec<Placing> {
        let entry = |version: &Version| self.ratings.get(&version.id);
        let in_main_body =
            |version| Some((version, entry(version)?.0)).filter(|(_, it)| it.group == 0);
        let (rated, ratings): (Vec<&Version>, Vec<_>) =
            versions.iter().filter_map(in_main_body).unzip();
        let (marks, players): (Vec<_>, Vec<_>) =
            (0..rated.len()).partition(|&place| rated[place].is_mark());
        let ranks = stats::ranks(&Vec::from_iter(players.iter().map(|&place| ratings[place])));
        let ranks: HashMap<_, _> =
            players.iter().map(|&place| rated[place].id).zip(ranks).collect();
        let ids = rated.iter().map(|version| version.id);
        let ratings: HashMap<_, _> = ids.zip(stats::against_marks(&ratings, &marks)).collect();
        let placing = |version: &Version| Placing {
            rank: ranks.get(&version.id).copied(),
            elo: ratings.get(&version.id).map_or(0.0, |rating| rating.elo),
            elo_ci: ratings.get(&version.id).map(|rating| rating.interval),
            games: entry(version).map_or(0, |(_, games)| *games),
        };
        versions.iter().map(placing).collect()
    }
}

/// The latest standings of each ladder.
#[derive(Clone, Default)]
pub struct PublishedStandings(Arc<Mutex<HashMap<LadderId, Arc<Standings>>>>);

/// A ledger at one moment.
pub struct Snapshot {
    pub board: Board,
    pub versions: Vec<VersionId>,
    pub summaries: Vec<Arc<BatchSummary>>,
    pub is_settled: bool,
}

impl Snapshot {
    /// Like [`Snapshot::rate`], away from the async threads.
    pub async fn rate_aside(self) -> Result<Standings> {
        tokio::task::spawn_blocking(move || self.rate()).await.map_err(Error::internal)
    }

    /// A result counts while both of its versions are active, whoever else sat at the table.
    fn rate(&self) -> Standings {
        let places: HashMap<VersionId, usize> = self.versions.iter().copied().zip(0..).collect();
        let mut meetings = Vec::new();
        let mut games = vec![0; places.len()];
        let mut widest = 2;
        for summary in &self.summaries {
            let members = summary.batch.members.iter();
            let members: Vec<_> =
                members.map(|(version, _)| places.get(version).copied()).collect();
            let active = members.iter().flatten();
            if active.clone().count() < 2 {
                continue;
            }
            widest = widest.max(active.clone().count());
            active.for_each(|&place| games[place] += summary.counted_games);
            meetings.extend(summary.meetings.iter().filter_map(|meeting| {
                let [one, other] = meeting.players.map(|member| members[member]);
                Some(Meeting { players: [one?, other?], ..*meeting })
            }));
        }
        let ratings = stats::ratings(places.len(), &meetings, stats::results_per_sample(widest));
        let rated = self.versions.iter().zip(ratings).zip(games);
        let rated =
            rated.filter_map(|((&version, rating), games)| Some((version, (rating?, games))));
        Standings {
            board: self.board.clone(),
            versions: self.versions.clone(),
            ratings: rated.collect(),
            is_settled: self.is_settled,
        }
    }
}

impl PublishedStandings {
    pub fn of(&self, ladder: &LadderId) -> Option<Arc<Standings>> {
        locked(&self.0).get(ladder).cloned()
    }

    /// Forgets those of the ladders that are no longer played.
    pub fn retain(&self, is_played: impl Fn(&LadderId) -> bool) {
        locked(&self.0).retain(|ladder, _| is_played(ladder));
    }

    /// Starts a task that rates and publishes the latest snapshot that it is sent.
    pub fn rater(&self) -> watch::Sender<Option<Arc<Snapshot>>> {
        let (sender, mut snapshots) = watch::channel(None::<Arc<Snapshot>>);
        let published = self.clone();
        tokio::spawn(async move {
            let mut rests_until = Instant::now();
            while snapshots.changed().await.is_ok() {
                // The end of a ladder is worth showing at once.
                let is_last =
                    |latest: &Option<Arc<Snapshot>>| latest.as_ref().is_some_and(|s| s.is_settled);
                let _ = timeout_at(rests_until, snapshots.wait_for(is_last)).await;
                let Some(snapshot) = snapshots.borrow_and_update().clone() else { continue };
                let began = Instant::now();
                if let Ok(standings) = tokio::task::spawn_blocking(move || snapshot.rate()).await {
                    let ladder = standings.board.ladder.clone();
                    locked(&published.0).insert(ladder, Arc::new(standings));
                }
                rests_until = Instant::now() + (began.elapsed() * REST).min(MAX_REST_TIME);
            }
        });
        sender
    }
}
