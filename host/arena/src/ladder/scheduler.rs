//! Keeps ratings fresh and the queue a little ahead of the workers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sutda_league::Conditions;
use sutda_rules::GameInfo;

use super::matchmaking::{Goal, Matchmaker};
use super::{Board, Queue, Standings};
use crate::error::{Error, Result};
use crate::locked;
use crate::store::{BatchState, Policy, Store};

const PAUSE: Duration = Duration::from_millis(200);
/// Few enough that a new bot's games are soon at the front.
const LEAST_BACKLOG: usize = 6;
/// The queue may lose anything, so whatever still waits is offered again this often.
const OFFER_AGAIN: Duration = Duration::from_secs(10);

pub struct Scheduler {
    pub store: Store,
    pub queue: Queue,
    pub ladders: Vec<Conditions>,
    pub games_for_each_bot: u64,
    /// By game.
    pub standings: Arc<Mutex<HashMap<String, Standings>>>,
}

#[derive(Default)]
struct Memory {
    boards: HashMap<String, Board>,
    /// The revision, and whether the deadline had passed, at the last look.
    seen: Option<(i64, bool)>,
    offered: HashMap<i64, Instant>,
}

impl Scheduler {
    pub async fn run(self) {
        let mut memory = Memory::default();
        loop {
            let began = Instant::now();
            if let Err(error) = self.step(&mut memory).await {
                tracing::warn!(%error, "cannot schedule games; trying again");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            // However large the ladder, rating it takes only a small share of a core.
            tokio::time::sleep((began.elapsed() * 4).clamp(PAUSE, Duration::from_secs(3))).await;
        }
    }

    async fn step(&self, memory: &mut Memory) -> Result<()> {
        let (revision, policy) = (self.store.revision().await?, self.store.policy().await?);
        let now = Some((revision, policy.passed_deadline().is_some()));
        if memory.seen != now {
            for conditions in &self.ladders {
                let current = Board::current(conditions, &policy);
                let kept =
                    memory.boards.remove(&conditions.game).filter(|board| board.key == current.key);
                let board =
                    memory.boards.entry(conditions.game.clone()).or_insert(kept.unwrap_or(current));
                self.tend(board, &policy).await?;
            }
            memory.seen = now;
        }

        let waiting = self.store.waiting_batches().await?;
        memory
            .offered
            .retain(|batch, when| waiting.contains(batch) && when.elapsed() < OFFER_AGAIN);
        for batch in waiting {
            if let std::collections::hash_map::Entry::Vacant(entry) = memory.offered.entry(batch) {
                self.queue.offer(batch).await?;
                entry.insert(Instant::now());
            }
        }
        Ok(())
    }

    async fn tend(&self, board: &mut Board, policy: &Policy) -> Result<()> {
        let game = GameInfo::named(&board.conditions.game).map_err(Error::internal)?;
        let versions = self.store.active_versions(game.name).await?;
        let batches = self.store.batches_of(&board.key).await?;
        let mut standings = board.rate(&self.store, &versions, &batches).await?;

        let count = |state| batches.iter().filter(|batch| batch.state == state).count();
        let (waiting, begun) = (count(BatchState::Waiting), count(BatchState::Begun));
        let goal = if board.is_final {
            Goal::EachPair(policy.final_games.into())
        } else {
            Goal::EachBot(self.games_for_each_bot)
        };
        let ids: Vec<_> = versions.iter().map(|version| version.id).collect();
        let matchmaker = Matchmaker::new(&ids, &batches, &standings, *game.seats.end(), goal);
        let new: Vec<_> =
            matchmaker.take(LEAST_BACKLOG.max(3 * begun).saturating_sub(waiting)).collect();
        standings.is_settled = waiting + begun + new.len() == 0;
        locked(&self.standings).insert(game.name.to_owned(), standings);
        for batch in &new {
            self.store.add_batch(&board.key, &board.conditions, batch).await?;
        }
        Ok(())
    }
}
