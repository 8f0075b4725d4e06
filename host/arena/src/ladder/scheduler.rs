//! Keeps ratings fresh and the queue a little ahead of the workers.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sutda_league::CpuBudget;
use sutda_rules::{Catalogue, StoredConditions};
use tokio::sync::watch;

use super::capacity::{Capacity, LiveWorkers, Load};
use super::dispatch::Dispatch;
use super::ledger::Spending;
use super::matchmaking::{Contender, Goal, Matchmaker, Pace};
use super::rating::Snapshot;
use super::{Board, Ledger, PendingSubmissions, PublishedStandings, Queue};
use crate::error::{Error, Result};
use crate::ids::BatchId;
use crate::store::{NewBatch, OpenBatch, Policy, Store, Version};

const PAUSE: Duration = Duration::from_millis(100);
/// While the players have a full backlog. A step takes CPU time from their games.
const LONG_PAUSE: Duration = Duration::from_millis(300);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// It bounds one statement. The rest are planned at the next step.
const MAX_NEW_BATCHES: usize = 400;

pub struct Scheduler {
    pub store: Store,
    pub queue: Queue,
    pub ladders: Vec<StoredConditions>,
    pub games_for_each_bot: u64,
    pub budget: CpuBudget,
    /// The server's own threads for ladder games.
    pub jobs: usize,
    pub pending_submissions: PendingSubmissions,
    pub published: PublishedStandings,
}

/// One game's board, and the task that rates it.
struct TrackedBoard {
    ledger: Ledger,
    rater: watch::Sender<Option<Arc<Snapshot>>>,
    /// What the rater was last told, unless the ledger has changed since.
    rated_as_settled: Option<bool>,
}

/// All that can call for a new plan.
#[derive(Clone, Copy, PartialEq)]
struct Situation {
    revision: i64,
    is_past_deadline: bool,
    /// A submission that was in time is still being admitted.
    is_field_incomplete: bool,
    capacity: Capacity,
}

/// What the scheduler keeps from one step to the next.
#[derive(Default)]
struct SchedulerState {
    boards: Vec<TrackedBoard>,
    planned_for: Option<Situation>,
    workers: LiveWorkers,
    dispatch: Dispatch,
    /// Open batches that are some bot's first.
    trials: HashSet<BatchId>,
    /// Open batches that must wait for older slow ones to end.
    held_back: HashSet<BatchId>,
    is_well_ahead: bool,
}

impl Scheduler {
    pub async fn run(self) {
        let mut state = SchedulerState::default();
        loop {
            let began = Instant::now();
            if let Err(error) = self.step(&mut state).await {
                tracing::warn!(%error, "cannot schedule games; trying again");
                state.boards.iter_mut().for_each(|board| board.ledger.invalidate());
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
            let pause = if state.is_well_ahead {
                LONG_PAUSE
            } else {
                began.elapsed().clamp(PAUSE, LONG_PAUSE)
            };
            tokio::time::sleep(pause).await;
        }
    }

    async fn step(&self, state: &mut SchedulerState) -> Result<()> {
        let revision = self.store.revision().await?;
        let policy = self.store.policy().await?;
        let deadline = policy.passed_deadline();
        let worker_jobs = state.workers.jobs(&self.store).await?;
        let situation = Situation {
            revision,
            is_past_deadline: deadline.is_some(),
            is_field_incomplete: deadline
                .is_some_and(|at| self.pending_submissions.has_any_before(at)),
            capacity: Capacity::of(worker_jobs.iter().copied().chain([self.jobs])),
        };
        if state.planned_for.take() != Some(situation) {
            // The deadline may pass during this step, which must see it one way throughout.
            let policy = Policy { deadline, ..policy };
            let mut open = self.store.open_batches().await?;
            self.read_boards(&mut state.boards, &policy, &open).await?;
            open.extend(self.plan(state, situation).await?);
            state.dispatch.track(&open);
        }
        state.planned_for = Some(situation);

        for batch in state.dispatch.due().into_iter().filter(|id| !state.held_back.contains(id)) {
            self.queue.offer(batch, state.trials.contains(&batch)).await?;
            state.dispatch.note_offered(batch);
        }
        Ok(())
    }

    async fn read_boards(
        &self,
        boards: &mut Vec<TrackedBoard>,
        policy: &Policy,
        open: &[OpenBatch],
    ) -> Result<()> {
        for conditions in &self.ladders {
            let board = Board::current(conditions, policy);
            let is_this_game =
                |tracked: &TrackedBoard| tracked.ledger.board.conditions.game == conditions.game;
            let place = boards.iter().position(is_this_game).unwrap_or_else(|| {
                let ledger = Ledger::new(board.clone());
                let rater = self.published.rater();
                boards.push(TrackedBoard { ledger, rater, rated_as_settled: None });
                boards.len() - 1
            });
            let tracked = &mut boards[place];
            if tracked.ledger.board != board {
                tracked.ledger = Ledger::new(board);
            }
            if tracked.ledger.update(&self.store, open).await? {
                tracked.rated_as_settled = None;
            }
        }
        // Each game in turn is the first to be offered a thread that has come free.
        boards.rotate_left(1);
        Ok(())
    }

    /// Returns the batches that it added.
    async fn plan(
        &self,
        state: &mut SchedulerState,
        situation: Situation,
    ) -> Result<Vec<OpenBatch>> {
        let mut load = Load::default();
        let mut matchmakers = Vec::new();
        for TrackedBoard { ledger, .. } in &state.boards {
            matchmakers.push(self.matchmaker(ledger, situation.capacity, &mut load).await?);
        }
        let plans = match situation.is_field_incomplete {
            true => matchmakers.iter().map(|_| Vec::new()).collect(),
            false => plan_by_turns(&mut matchmakers, &mut load),
        };

        state.is_well_ahead = !load.wants_more(situation.capacity);
        let mut added = Vec::new();
        let mut slow = Vec::new();
        state.trials.clear();
        for ((tracked, matchmaker), new) in state.boards.iter_mut().zip(matchmakers).zip(plans) {
            let ledger = &mut tracked.ledger;
            if !new.is_empty() {
                let Board { key, conditions, .. } = &ledger.board;
                let new = self.store.add_batches(key, conditions, &new).await?;
                added.extend_from_slice(&new);
                ledger.open.extend(new);
            }
            for (table, batch) in ledger.planned() {
                match matchmaker.pace_of_batch(&table, batch) {
                    Pace::Untried => _ = state.trials.insert(batch.id),
                    Pace::Slow if batch.failures == 0 => slow.push(batch.id),
                    _ => {}
                }
            }

            let is_settled = !situation.is_field_incomplete
                && ledger.planned().next().is_none()
                && matchmaker.is_all_planned();
            if tracked.rated_as_settled.replace(is_settled) != Some(is_settled) {
                tracked.rater.send_replace(Some(Arc::new(ledger.snapshot(is_settled))));
            }
        }
        slow.sort_unstable();
        state.held_back = slow.into_iter().skip(situation.capacity.threads).collect();
        Ok(added)
    }

    /// It also withdraws any bot that has used up its budget before it has had its games.
    async fn matchmaker(
        &self,
        ledger: &Ledger,
        capacity: Capacity,
        load: &mut Load,
    ) -> Result<Matchmaker> {
        let game =
            Catalogue::built_in().named(&ledger.board.conditions.game).map_err(Error::internal)?;
        let standings = self.published.of(&game.name);
        let charges = ledger.charges();
        let contender = |((version, spending), charge): ((&Version, Spending), &Spending)| {
            let rating =
                standings.as_ref().and_then(|standings| standings.ratings.get(&version.id));
            Contender {
                version: version.id,
                account: version.account_id,
                elo: rating.map_or(0.0, |(rating, _)| rating.elo),
                spending,
                is_over_budget: self.budget.is_exceeded(charge.time, charge.games),
            }
        };
        let contenders: Vec<_> =
            ledger.versions.iter().zip(ledger.spending()).zip(&charges).map(contender).collect();
        let goal = match ledger.board.final_games {
            Some(games) => Goal::EachPair(games.into()),
            None => Goal::EachBot(self.games_for_each_bot),
        };
        let mut matchmaker = Matchmaker::new(contenders.clone(), *game.seats.end(), goal, capacity);
        ledger.played().for_each(|(table, games)| matchmaker.note_played(&table, games));
        for (table, batch) in ledger.planned() {
            matchmaker.note_open(&table, batch, load);
        }
        for (place, bot) in contenders.iter().enumerate() {
            if bot.is_over_budget && matchmaker.lacks_games(place) {
                let complaint = self.budget.complaint(charges[place].time, charges[place].games);
                tracing::warn!(bot = ledger.versions[place].bot_id.0, "withdrawn for {complaint}");
                self.store.withdraw(bot.version, &complaint).await?;
            }
        }
        Ok(matchmaker)
    }
}

/// One batch from each board in turn, until none can add another.
fn plan_by_turns(matchmakers: &mut [Matchmaker], load: &mut Load) -> Vec<Vec<NewBatch>> {
    let mut plans: Vec<_> = matchmakers.iter().map(|_| Vec::new()).collect();
    for round in 1..=MAX_NEW_BATCHES {
        for (matchmaker, plan) in matchmakers.iter_mut().zip(&mut plans) {
            plan.extend(matchmaker.next(load));
        }
        if plans.iter().all(|plan| plan.len() < round) {
            break;
        }
    }
    plans
}
