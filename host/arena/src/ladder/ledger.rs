//! What one board has played and planned, kept in memory and brought up to date by small reads.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use sutda_league::stats::{self, Meeting, Score};

use super::Board;
use super::rating::Snapshot;
use crate::error::Result;
use crate::ids::{BatchId, VersionId};
use crate::store::{Batch, BatchGame, DoneBatch, OpenBatch, Store, Version, VersionsStamp};

const BATCHES_IN_ONE_READ: usize = 50;

/// The results of a finished batch, added up for rating. They never change.
pub struct BatchSummary {
    pub batch: DoneBatch,
    /// How many of its games were not void, or were so through no one bot. Playing those again
    /// could go on for ever, since nobody is withdrawn for them.
    pub counted_games: u64,
    /// The score of each pair. A player here is an index into the batch's members.
    pub meetings: Vec<Meeting>,
}

/// The CPU time of some games.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    pub time: Duration,
    pub games: u64,
}

pub struct Ledger {
    pub board: Board,
    /// Those who are active, oldest first. Everything else refers to them by place.
    pub versions: Vec<Version>,
    pub open: Vec<OpenBatch>,
    places: HashMap<VersionId, usize>,
    /// `None` until the first reading, and after one that failed.
    stamp: Option<VersionsStamp>,
    done: BTreeMap<BatchId, Arc<BatchSummary>>,
}

impl Ledger {
    pub fn new(board: Board) -> Ledger {
        Ledger {
            board,
            versions: Vec::new(),
            open: Vec::new(),
            places: HashMap::new(),
            stamp: None,
            done: BTreeMap::new(),
        }
    }

    /// `open` must have been read first, so that no batch is missed as it ends. True if any game or
    /// any version came or went.
    pub async fn update(&mut self, store: &Store, open: &[OpenBatch]) -> Result<bool> {
        let known_stamp = self.stamp.take();
        let stamp = store.versions_stamp(&self.board.ladder).await?;
        let mut open: Vec<_> =
            open.iter().filter(|batch| batch.board == self.board.key).cloned().collect();

        let mut ended = Vec::new();
        let is_same_field = known_stamp == Some(stamp);
        if is_same_field {
            let is_open = |id: BatchId| open.binary_search_by_key(&id, |batch| batch.id).is_ok();
            let ids = self.open.iter().map(|batch| batch.id).filter(|&id| !is_open(id));
            for ids in Vec::from_iter(ids).chunks(BATCHES_IN_ONE_READ) {
                ended.extend(store.done_batches_among(ids).await?);
            }
        } else {
            self.versions = store.active_versions(&self.board.ladder).await?;
            self.places = self.versions.iter().map(|version| version.id).zip(0..).collect();
            // Removing a version removes batches, and reinstating one brings its own back.
            ended = store.done_batches_of(&self.board.key).await?;
            self.done.retain(|id, _| ended.binary_search_by_key(id, |batch| batch.id).is_ok());
        }
        ended.retain(|batch| !self.done.contains_key(&batch.id));
        let has_changed = !is_same_field || !ended.is_empty();
        for batches in ended.chunks(BATCHES_IN_ONE_READ) {
            let games = store.games_in(&Vec::from_iter(batches.iter().map(|b| b.id))).await?;
            for batch in batches {
                let start = games.partition_point(|game| game.batch < batch.id);
                let end = games.partition_point(|game| game.batch <= batch.id);
                self.done.insert(
                    batch.id,
                    Arc::new(BatchSummary::new(batch.clone(), &games[start..end])),
                );
            }
        }

        open.retain(|batch| !self.done.contains_key(&batch.id));
        self.open = open;
        self.stamp = Some(stamp);
        Ok(has_changed)
    }

    /// Makes the next update read everything, as is needed after a write of unknown outcome.
    pub fn invalidate(&mut self) {
        self.stamp = None;
    }

    /// Each done batch as the places of its active members, and its games with a result.
    pub fn played(&self) -> impl Iterator<Item = (Vec<usize>, u64)> {
        self.done.values().map(|summary| {
            let members = summary.batch.members.iter();
            let table = members.filter_map(|(version, _)| self.places.get(version).copied());
            (table.collect(), summary.counted_games)
        })
    }

    /// The open batches that will be played, which are those whose members are all active.
    pub fn planned(&self) -> impl Iterator<Item = (Vec<usize>, &OpenBatch)> {
        self.open.iter().filter_map(|batch| {
            let table = batch.members.iter().map(|version| self.places.get(version).copied());
            Some((table.collect::<Option<_>>()?, batch))
        })
    }

    /// By place: all that each version has taken, which says what its games cost.
    pub fn spending(&self) -> Vec<Spending> {
        let mut all = self.spending_in(|_| true);
        for (version, time) in self.open.iter().filter_map(|batch| batch.deferred_for) {
            self.places.get(&version).inspect(|&&place| all[place].time += time);
        }
        all
    }

    /// By place: what each has taken in games that still count. A rival's new version makes it play
    /// again, and that must not use up its budget.
    pub fn charges(&self) -> Vec<Spending> {
        let is_active = |(version, _): &&(VersionId, Duration)| self.places.contains_key(version);
        self.spending_in(|batch| batch.members.iter().filter(is_active).count() >= 2)
    }

    fn spending_in(&self, counts: impl Fn(&DoneBatch) -> bool) -> Vec<Spending> {
        let mut all = vec![Spending::default(); self.versions.len()];
        for batch in self.done.values().map(|summary| &summary.batch).filter(|batch| counts(batch))
        {
            for (version, time) in &batch.members {
                let is_timed = |&&place: &&usize| batch.id > self.versions[place].timed_after;
                if let Some(&place) = self.places.get(version).filter(is_timed) {
                    all[place].time += *time;
                    all[place].games += batch.size;
                }
            }
        }
        all
    }

    pub fn snapshot(&self, is_settled: bool) -> Snapshot {
        Snapshot {
            board: self.board.clone(),
            versions: self.versions.iter().map(|version| version.id).collect(),
            summaries: self.done.values().cloned().collect(),
            is_settled,
        }
    }
}

impl BatchSummary {
    fn new(batch: DoneBatch, games: &[BatchGame]) -> BatchSummary {
        let counted_games = games
            .iter()
            .filter(|game| game.void.as_ref().is_none_or(|void| !void.cause.blames_the_seat()))
            .count() as u64;
        BatchSummary { counted_games, meetings: meetings_in(games, batch.members.len()), batch }
    }
}

fn meetings_in(games: &[BatchGame], members: usize) -> Vec<Meeting> {
    let mut scores = BTreeMap::<_, Score>::new();
    for game in games {
        // Any odd multiple spreads the deals of consecutive batches over different clusters.
        let cluster = stats::cluster_of(
            game.batch.0 as u64 * 101 + game.number / stats::games_per_deal(members),
        );
        let member_in = |seat| Batch::member_at(members, game.number, seat);
        for (pair, comparison) in game.result.pairwise(member_in) {
            scores.entry((pair, cluster)).or_default().add(comparison);
        }
    }
    scores
        .into_iter()
        .map(|((players, cluster), score)| Meeting { players, cluster, score })
        .collect()
}
